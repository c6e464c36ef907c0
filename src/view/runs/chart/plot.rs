//! The two ways to lay out runs: named bars, or for very many, thin columns.

use super::layers::{LayerSegment, Layers};
use super::{LINE, write_line};
use crate::view::chart::{Axis, CHARACTER, Figure, FigureShape, INK, Item, TEXT_CHARACTER};
use crate::view::format;
use crate::view::runs::StudyMember;

/// More bars than this are set closer.
const FEW_BARS: usize = 10;
const TICK: f64 = 6.0;
const NARROW: f64 = 520.0;
const COLUMN_HEIGHT: f64 = 150.0;
/// Space for the ticks of a vertical axis.
const LEFT: f64 = 44.0;

/// Where the parts of one bar's line are, from its top.
struct Spacing {
    pitch: f64,
    text: f64,
    bar: f64,
    thickness: f64,
}

const ROOMY: Spacing = Spacing {
    pitch: 26.0,
    text: 17.0,
    bar: 4.0,
    thickness: 18.0,
};
const CLOSE: Spacing = Spacing {
    pitch: 17.0,
    text: 12.5,
    bar: 2.5,
    thickness: 12.0,
};
/// On a phone the name and the figures stand above the bar, and leave it the whole width.
const TEXT_ABOVE: Spacing = Spacing {
    pitch: 32.0,
    text: 13.0,
    bar: 17.0,
    thickness: 12.0,
};

/// A bar for each run, from the bottom of the figure down, with its name and its figures.
pub fn bars(figure: &mut Figure, layers: &Layers, members: &[StudyMember], unit: &str) {
    let is_narrow = figure.width < NARROW;
    let spacing = match members.len() {
        _ if is_narrow => TEXT_ABOVE,
        ..=FEW_BARS => ROOMY,
        _ => CLOSE,
    };
    let figures_room = most_characters(members, figures) * TEXT_CHARACTER + 6.0;
    let (name_room, left, right) = if is_narrow {
        (figure.width - figures_room, 4.0, figure.width - 12.0)
    } else {
        let longest = most_characters(members, |member| member.short_name().to_owned());
        let room = (longest * CHARACTER + 4.0).min(figure.width * 0.36);
        (room, room + 10.0, figure.width - figures_room)
    };
    let axis = Axis::exact(longest_time(members), left, right);
    let top = figure.height;
    axis.draw_below(
        figure,
        (top, top + spacing.pitch * members.len() as f64),
        unit,
    );

    for (index, &member) in members.iter().enumerate() {
        let y = top + spacing.pitch * index as f64;
        let (figures_x, anchor) = if is_narrow {
            (figure.width - 2.0, "end")
        } else {
            (axis.at(end_of(member)) + 6.0, "start")
        };
        let shapes = vec![
            FigureShape::rectangle([0.0, y, figure.width, spacing.pitch], INK, 0.0),
            FigureShape::name(
                4.0,
                y + spacing.text,
                member.short_name(),
                name_room,
                "start",
            ),
            FigureShape::text(figures_x, y + spacing.text, figures(member), anchor),
        ];
        figure.items.push(item_of(member, shapes));
        for part in layers.parts(member) {
            let item = segment(member, &part, &axis, (y + spacing.bar, spacing.thickness));
            figure.items.push(item);
        }
        if let Some(range) = member.range().filter(|range| range.count > 1) {
            let y = y + spacing.bar + spacing.thickness / 2.0;
            let ([low, high], [top, bottom]) = (
                [range.min, range.max].map(|it| axis.at(it)),
                [y - 3.0, y + 3.0],
            );
            let points = [
                (low, top),
                (low, bottom),
                (low, y),
                (high, y),
                (high, top),
                (high, bottom),
            ];
            let error_bar = FigureShape::line(&points, INK, 1.0, "");
            figure.items.push(item_of(member, vec![error_bar]));
        }
    }
}

fn most_characters(members: &[StudyMember], text: fn(StudyMember) -> String) -> f64 {
    let lengths = members.iter().map(|&member| text(member).chars().count());
    lengths.max().unwrap_or(0) as f64
}

fn segment(
    member: StudyMember,
    part: &LayerSegment,
    axis: &Axis,
    (y, thickness): (f64, f64),
) -> Item {
    let (from, to) = (axis.at(part.start), axis.at(part.start + part.seconds));
    let (name, time) = (member.name(), format::seconds(part.seconds));
    Item {
        row: part.row,
        tooltip: format!("{}: {time} in {name}", part.layer.label),
        ..item_of(
            member,
            part.layer.shapes([from, y, less_gap(to - from), thickness]),
        )
    }
}

/// Leaves a gap between neighbouring segments, if there is space for one.
fn less_gap(length: f64) -> f64 {
    if length > 3.0 { length - 1.0 } else { length }
}

/// A column for each run. Only the baseline and the fastest are named.
pub fn columns(figure: &mut Figure, layers: &Layers, members: &[StudyMember], unit: &str) {
    write_line(figure, unit.to_owned());
    let top = figure.height + 8.0;
    let bottom = top + COLUMN_HEIGHT;
    let axis = Axis::new(longest_time(members), bottom, top);
    axis.draw_beside(figure, (LEFT, figure.width));
    figure.height = bottom + 2.0;

    let pitch = (figure.width - LEFT) / members.len() as f64;
    let thickness = less_gap(pitch);
    for (index, &member) in members.iter().enumerate() {
        let x = LEFT + pitch * index as f64;
        let mut shapes = vec![FigureShape::rectangle(
            [x, top, pitch, COLUMN_HEIGHT],
            INK,
            0.0,
        )];
        for part in layers.parts(member) {
            let (from, to) = (axis.at(part.start), axis.at(part.start + part.seconds));
            // A thousand runs have many parts that no screen can show.
            if from - to >= 0.5 || part.seconds > time_of(member) / 4.0 {
                shapes.extend(part.layer.shapes([x, to, thickness, from - to]));
            }
        }
        figure.items.push(item_of(member, shapes));
        if let Some(role) = member.role() {
            point_out(figure, member, role, (x + thickness / 2.0, bottom));
        }
    }
    figure.height += 4.0;
    write_line(
        figure,
        "Runs in the table's order. Filter or select runs to see their names.".to_owned(),
    );
}

/// Names a column on a new line under the plot, on the side of it that has more room.
fn point_out(figure: &mut Figure, member: StudyMember, role: &str, (x, bottom): (f64, f64)) {
    figure.height += LINE - 3.0;
    let (anchor, text_x, room) = if x < figure.width / 2.0 {
        ("start", x + 5.0, figure.width - x)
    } else {
        ("end", x - 5.0, x)
    };
    let time = format::seconds(time_of(member));
    let label = format!("{role}: {}, {time}", member.name());
    let label = format::clipped(&label, (room / TEXT_CHARACTER) as usize);
    // Two ticks rather than one line, which would cross the other name.
    for top in [bottom, figure.height - TICK] {
        figure.draw(FigureShape::line(
            &[(x, top), (x, top + TICK)],
            INK,
            1.5,
            "",
        ));
    }
    figure.draw(FigureShape::text(text_x, figure.height, label, anchor));
}

/// The item is for the pointer only. Keyboard users have the table's line.
pub fn item_of(member: StudyMember, shapes: Vec<FigureShape>) -> Item {
    Item {
        run: Some(member.named().id),
        is_for_pointer: true,
        tooltip: format!("{}: {}", member.name(), figures(member)),
        shapes,
        ..Item::default()
    }
}

/// `12.00 s · 3.43×`. A run that may do other work than the baseline gets no speed-up.
pub fn figures(member: StudyMember) -> String {
    let against_baseline = match member.role() {
        Some(role) if member.is_baseline() => Some(role.to_owned()),
        _ => member.speedup().map(|speedup| match speedup {
            ..0.1 => format!("{} slower", format::times(1.0 / speedup)),
            _ => format::times(speedup),
        }),
    };
    format::dotted([Some(member.time()), against_baseline])
}

fn time_of(member: StudyMember) -> f64 {
    member.seconds().unwrap_or(0.0)
}

/// The time of its slowest repeat.
fn end_of(member: StudyMember) -> f64 {
    member.range().map_or(0.0, |range| range.max)
}

pub fn longest_time(members: &[StudyMember]) -> f64 {
    members.iter().copied().map(end_of).fold(0.0, f64::max)
}
