//! A study of two factors as groups of bars, each with the range of its repeats.

use super::{LINE, plot};
use crate::view::chart::{Axis, Figure, FigureShape, INK, Item, TEXT_CHARACTER};
use crate::view::format;
use crate::view::runs::group::{StudyMember, StudyRuns};
use crate::view::runs::pivot::{self, MOST_ACROSS, Pivot};

const COLOURS: [&str; MOST_ACROSS] = [
    "#3d6fe0", "#23a094", "#9a5cd8", "#e08a1e", "#d9558f", "#3a9e4e", "#a9714b", "#7b8496",
];
const LEFT: f64 = 36.0;
const HEIGHT: f64 = 190.0;
const KEY: f64 = 10.0;
const WIDEST_BAR: f64 = 44.0;
const THINNEST_BAR: f64 = 8.0;
/// The share of a group's room that its bars take.
const FILL: f64 = 0.82;

/// `None` unless the study has two factors, and its bars fit.
pub fn figure(group: &StudyRuns, width: f64) -> Option<Figure> {
    let pivot = Pivot::of(group).filter(|_| group.followed_code.is_none())?;
    let drawn = |members: &[Option<StudyMember>]| members.iter().flatten().count() as f64;
    // A group with few bars still needs room for its name.
    let slots = |members: &[Option<StudyMember>]| drawn(members).max(3.0);
    let all_slots: f64 = pivot.lines.iter().map(|(_, members)| slots(members)).sum();
    let slot = (width - LEFT) / all_slots;
    let bar = (FILL * slot).min(WIDEST_BAR);
    let ranges = group.members().filter_map(StudyMember::range);
    let longest = ranges.map(|range| range.max).reduce(f64::max)?;
    if bar < THINNEST_BAR {
        return None;
    }

    let mut figure = Figure::new(pivot::title(group), width);
    draw_legend(&mut figure, &pivot.across);
    let bottom = figure.height + LINE + HEIGHT;
    let axis = Axis::exact(longest, bottom, bottom - HEIGHT);
    axis.draw_beside(&mut figure, (LEFT, width));
    let mut left = LEFT;
    for (level, members) in &pivot.lines {
        let room = slot * slots(members);
        let middle = left + room / 2.0;
        let mut x = middle - bar * drawn(members) / 2.0;
        for (member, colour) in members.iter().zip(COLOURS) {
            if let Some(member) = *member {
                figure.items.extend(column(member, colour, &axis, (x, bar)));
                x += bar;
            }
        }
        let label = format::clipped(level, (room / TEXT_CHARACTER) as usize);
        figure.draw(FigureShape::text(middle, bottom + 16.0, label, "middle"));
        left += room;
    }
    figure.height = bottom + LINE + 4.0;
    Some(figure)
}

fn draw_legend(figure: &mut Figure, levels: &[String]) {
    let (mut x, mut y) = (0.0, LINE + 8.0);
    for (level, colour) in levels.iter().zip(COLOURS) {
        let label = format::clipped(level, 28);
        let width = KEY + 20.0 + label.chars().count() as f64 * TEXT_CHARACTER;
        if x > 0.0 && x + width > figure.width {
            (x, y) = (0.0, y + LINE);
        }
        figure.draw(FigureShape::rectangle([x, y, KEY, KEY], colour, 1.0));
        figure.draw(FigureShape::text(
            x + KEY + 5.0,
            y + KEY - 1.0,
            label,
            "start",
        ));
        x += width;
    }
    figure.height = y + KEY;
}

fn column(
    member: StudyMember,
    colour: &'static str,
    axis: &Axis,
    (x, width): (f64, f64),
) -> Option<Item> {
    let range = member.range()?;
    let (top, middle) = (axis.at(range.median), x + width / 2.0);
    let area = [x + 1.0, top, width - 2.0, axis.from - top];
    let mut shapes = vec![FigureShape::rectangle(area, colour, 1.0)];
    let [low, high] = [range.min, range.max].map(|time| axis.at(time));
    if range.count > 1 {
        let [left, right] = [middle - 3.0, middle + 3.0];
        let points = [
            (left, low),
            (right, low),
            (middle, low),
            (middle, high),
            (left, high),
            (right, high),
        ];
        shapes.push(FigureShape::line(&points, INK, 1.0, ""));
    }
    let label = format::fixed(
        range.median,
        usize::from(range.median < 100.0) + usize::from(range.median < 2.0),
    );
    if label.len() as f64 * TEXT_CHARACTER <= width + 2.0 {
        shapes.push(FigureShape::text(middle, high - 5.0, label, "middle"));
    }
    Some(plot::item_of(member, shapes))
}
