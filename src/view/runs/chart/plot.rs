//! The two ways to lay out runs: named bars, or for very many, thin columns.

use super::layers::Layers;
use super::{LINE, write_line};
use crate::view::chart::{Axis, CHARACTER, Figure, INK, Item, Shape, TEXT_CHARACTER};
use crate::view::format;
use crate::view::runs::Member;

/// More bars than this are set closer.
const FEW_BARS: usize = 10;
const COLUMN_HEIGHT: f64 = 170.0;
/// Room for the ticks of an upright axis.
const LEFT: f64 = 44.0;

/// A bar for each run, from the bottom of the figure down, with its name and its figures.
pub fn bars(figure: &mut Figure, layers: &Layers, members: &[Member], unit: &str) {
    let (pitch, thickness) = if members.len() <= FEW_BARS {
        (26.0, 18.0)
    } else {
        (17.0, 12.0)
    };
    let longest = |text: fn(Member) -> String| {
        let lengths = members.iter().map(|&member| text(member).chars().count());
        lengths.max().unwrap_or(0) as f64
    };
    let name_room = longest(|member| member.name().to_owned()) * CHARACTER + 4.0;
    let name_room = name_room.min(figure.width * 0.36);
    let right = figure.width - longest(figures) * TEXT_CHARACTER - 6.0;
    let axis = Axis::exact(longest_time(members), name_room + 10.0, right);
    let top = figure.height;
    axis.draw_below(figure, (top, top + pitch * members.len() as f64), unit);

    for (index, &member) in members.iter().enumerate() {
        let y = top + pitch * index as f64;
        let (text_y, end) = (y + pitch / 2.0 + 4.0, axis.at(time_of(member)));
        let shapes = vec![
            Shape::rectangle([0.0, y, figure.width, pitch], INK, 0.0),
            Shape::name(2.0, text_y, member.name(), name_room, "start"),
            Shape::text(end + 6.0, text_y, figures(member), "start"),
        ];
        figure.items.push(item_of(member, shapes));
        for part in layers.parts(member) {
            let (from, to) = (axis.at(part.start), axis.at(part.start + part.seconds));
            // The gap tells neighbours apart where their colours do not.
            let length = if to - from > 3.0 {
                to - from - 1.0
            } else {
                to - from
            };
            let area = [from, y + (pitch - thickness) / 2.0, length, thickness];
            let (name, time) = (member.name(), format::seconds(part.seconds));
            figure.items.push(Item {
                row: part.row,
                tooltip: format!("{}: {time} in {name}", part.layer.label),
                ..item_of(member, part.layer.shapes(area))
            });
        }
    }
}

/// A column for each run. Only the baseline and the fastest are named.
pub fn columns(figure: &mut Figure, layers: &Layers, members: &[Member], unit: &str) {
    write_line(figure, unit.to_owned());
    let top = figure.height + 8.0;
    let bottom = top + COLUMN_HEIGHT;
    let axis = Axis::new(longest_time(members), bottom, top);
    axis.draw_beside(figure, (LEFT, figure.width));
    figure.height = bottom;

    let pitch = (figure.width - LEFT) / members.len() as f64;
    let thickness = if pitch > 3.0 { pitch - 1.0 } else { pitch };
    for (index, &member) in members.iter().enumerate() {
        let x = LEFT + pitch * index as f64;
        let mut shapes = vec![Shape::rectangle([x, top, pitch, COLUMN_HEIGHT], INK, 0.0)];
        for part in layers.parts(member) {
            let (from, to) = (axis.at(part.start), axis.at(part.start + part.seconds));
            if from - to >= 0.5 {
                shapes.extend(part.layer.shapes([x, to, thickness, from - to]));
            }
        }
        figure.items.push(item_of(member, shapes));
        if let Some(role) = member.role() {
            point_out(figure, member, role, (x + thickness / 2.0, bottom));
        }
    }
    write_line(
        figure,
        "Runs in the table's order. Filter or tick for names.".to_owned(),
    );
}

/// Names a column on a new line under the plot, on the side of it that has more room.
fn point_out(figure: &mut Figure, member: Member, role: &str, (x, bottom): (f64, f64)) {
    figure.height += LINE - 4.0;
    let (anchor, text_x, room) = if x < figure.width / 2.0 {
        ("start", x + 5.0, figure.width - x)
    } else {
        ("end", x - 5.0, x)
    };
    let time = format::seconds(time_of(member));
    let label = format!("{role}: {}, {time}", member.name());
    let label = format::clipped(&label, (room / TEXT_CHARACTER) as usize);
    figure.draw(Shape::line(
        &[(x, bottom), (x, figure.height)],
        INK,
        1.0,
        "",
    ));
    figure.draw(Shape::text(text_x, figure.height, label, anchor));
}

/// The table's line does for the keyboard what this does for the pointer.
fn item_of(member: Member, shapes: Vec<Shape>) -> Item {
    Item {
        run: Some(member.named().id),
        is_for_pointer: true,
        tooltip: format!("{}: {}", member.name(), figures(member)),
        shapes,
        ..Item::default()
    }
}

/// `12.00 s · 3.43×`. A run that may do other work than the baseline gets no speed-up.
fn figures(member: Member) -> String {
    let standing = member.standing();
    let against_baseline = match member.role() {
        Some("baseline") => Some("baseline".to_owned()),
        _ if member.group.len() == 1 || !standing.is_ranked => None,
        _ => standing.speedup.map(format::factor),
    };
    format::dotted([standing.seconds.map(format::seconds), against_baseline])
}

fn time_of(member: Member) -> f64 {
    member.standing().seconds.unwrap_or(0.0)
}

fn longest_time(members: &[Member]) -> f64 {
    members.iter().copied().map(time_of).fold(0.0, f64::max)
}
