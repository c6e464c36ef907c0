//! A flame graph: each call is as wide as its share, with the calls that it makes under it.

use super::figure::{CHARACTER, Figure, FigureShape, Item, TOP};
use super::legend::LegendEntry;
use crate::document::filter::Filter;
use crate::document::settings::table::NodeKey;
use crate::view::format;
use crate::view::sheet::{CallSheet, Sheet};

const LEVEL_HEIGHT: f64 = 22.0;
/// In pixels. A narrower call is not drawn until it is zoomed into.
const NARROWEST: f64 = 1.5;
const USUAL_OPACITY: f64 = 0.4;
const MATCH_OPACITY: f64 = 0.65;
/// Of the calls that a search does not match, and of those above the one that is zoomed into.
const FADED_OPACITY: f64 = 0.13;

/// `sheet` is top-down. The calls that `filter` finds stand out.
pub fn figure(sheet: &CallSheet, zoom: Option<&NodeKey>, filter: &str, width: f64) -> Figure {
    let outline = sheet.outline();
    let zoom = zoom.and_then(|key| sheet.node(key));
    let is_match = Filter::parse(filter)
        .apply(outline, |term| sheet.matches(term))
        .is_match;
    let mut flame = Flame {
        figure: Figure::new(title(sheet, zoom, is_match.as_deref()), width),
        pixels_per_percent: width / zoom.map_or(100.0, |node| sheet.call(node).total),
        sheet,
        is_match,
    };
    if let Some(node) = zoom {
        for above in outline.ancestors(node) {
            flame.draw(above, 0.0, width, FADED_OPACITY);
        }
    }
    let mut pending = match zoom {
        Some(node) => vec![(node, 0.0)],
        None => flame.place_children(None, 0.0),
    };
    while let Some((node, x)) = pending.pop() {
        flame.draw(node, x, flame.width_of(node), flame.opacity_of(node));
        pending.extend(flame.place_children(Some(node), x));
    }
    let mut figure = flame.figure;
    figure.height += 6.0;
    let large = (0..outline.len())
        .filter(|&node| sheet.call(node).total * flame.pixels_per_percent >= NARROWEST);
    figure.legend(&LegendEntry::of_categories(
        large.filter_map(|node| sheet.category(node)),
    ));
    figure
}

fn title(sheet: &CallSheet, zoom: Option<usize>, is_match: Option<&[bool]>) -> String {
    let scope = match zoom {
        Some(node) => format!(
            "{}: {} of the run",
            sheet.title(node).text,
            format::percent(sheet.call(node).total)
        ),
        None => "All calls, by their share of the run".to_owned(),
    };
    let found = is_match.map(|is_match| {
        // A match under another is part of that one's share.
        let is_outermost = |&node: &usize| {
            is_match[node] && !sheet.outline().ancestors(node).any(|above| is_match[above])
        };
        let share: f64 = (0..is_match.len())
            .filter(is_outermost)
            .map(|node| sheet.call(node).total)
            .sum();
        format!("{} matches the filter", format::percent(share))
    });
    format::dotted([Some(scope), found])
}

struct Flame<'a> {
    sheet: &'a CallSheet,
    figure: Figure,
    pixels_per_percent: f64,
    /// `None` unless the filter searches for something.
    is_match: Option<Vec<bool>>,
}

impl Flame<'_> {
    fn width_of(&self, node: usize) -> f64 {
        self.sheet.call(node).total * self.pixels_per_percent
    }

    fn opacity_of(&self, node: usize) -> f64 {
        match &self.is_match {
            None => USUAL_OPACITY,
            Some(is_match) if is_match[node] => MATCH_OPACITY,
            Some(_) => FADED_OPACITY,
        }
    }

    /// The children that are wide enough, each with its left edge, the rightmost first.
    fn place_children(&self, parent: Option<usize>, mut x: f64) -> Vec<(usize, f64)> {
        let mut placed = Vec::new();
        for child in self
            .sheet
            .outline()
            .children(parent)
            .take_while(|&child| self.width_of(child) >= NARROWEST)
        {
            placed.push((child, x));
            x += self.width_of(child);
        }
        placed.reverse();
        placed
    }

    fn draw(&mut self, node: usize, x: f64, width: f64, opacity: f64) {
        let y = TOP + LEVEL_HEIGHT * self.sheet.outline().depth(node) as f64;
        let (call, name) = (self.sheet.call(node), self.sheet.title(node).plain());
        let mut shapes = vec![FigureShape::rectangle(
            [x, y, width - 1.0, LEVEL_HEIGHT - 1.0],
            self.sheet.colour(node),
            opacity,
        )];
        if width > 5.0 * CHARACTER {
            shapes.push(FigureShape::name(
                x + 4.0,
                y + 15.0,
                &name,
                width - 8.0,
                "start",
            ));
        }
        self.figure.height = self.figure.height.max(y + LEVEL_HEIGHT);
        self.figure.items.push(Item {
            key: Some(self.sheet.key(node)),
            tooltip: format!(
                "{name}: total {}, self {}",
                format::percent(call.total),
                format::percent(call.own)
            ),
            shapes,
            ..Item::default()
        });
    }
}
