//! The legend under a chart.

use super::figure::{Figure, FigureShape, INK, TEXT_CHARACTER};
use crate::analysis::summary;
use crate::report::{Category, Run};
use crate::view::{format, palette};

const LINE_HEIGHT: f64 = 18.0;
const LONGEST_LABEL: usize = 48;
/// The space between two entries. Their widths are estimates, which a word in capitals exceeds.
const GAP: f64 = 20.0;

/// What one colour, shade or kind of line stands for.
#[derive(Clone, PartialEq)]
pub struct LegendEntry {
    pub label: String,
    pub swatch: Swatch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Swatch {
    Area { colour: &'static str, opacity: f64 },
    Line(LineStyle),
}

/// How a line and its points are drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct LineStyle {
    pub colour: &'static str,
    /// Zero leaves only the points.
    pub width: f64,
    pub dashes: &'static str,
    pub marker: PointMarker,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PointMarker {
    None,
    Dot,
    /// Its corners, from its centre.
    Polygon(&'static [(f64, f64)]),
}

impl LegendEntry {
    fn area(label: &str, colour: &'static str, opacity: f64) -> Self {
        Self {
            label: label.to_owned(),
            swatch: Swatch::Area { colour, opacity },
        }
    }

    /// What the pale shade of a colour stands for, and what the solid one.
    pub fn shades([pale, solid]: [&str; 2], opacity: f64) -> [Self; 2] {
        [
            Self::area(&format!("pale: {pale}"), INK, 0.6 * opacity),
            Self::area(&format!("solid: {solid}"), INK, 0.8),
        ]
    }

    /// An entry for each of the run's categories that has one of these colours.
    pub fn of_colours(run: Run, colours: impl Iterator<Item = &'static str>) -> Vec<Self> {
        let colours: Vec<&str> = colours.collect();
        let categories = summary::categories(run)
            .into_iter()
            .map(|(category, _)| category);
        Self::of_categories(categories.filter(|&own| colours.contains(&palette::colour(own))))
    }

    /// One for each category, in the order in which they first occur.
    pub fn of_categories<'a>(categories: impl Iterator<Item = Category<'a>>) -> Vec<Self> {
        let mut keys = Vec::new();
        for category in categories {
            let key = Self::area(category.title(), palette::colour(category), 1.0);
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }
}

impl LineStyle {
    /// The line through the points, and a marker on each.
    pub fn through(self, points: &[(f64, f64)]) -> Vec<FigureShape> {
        let mut shapes = Vec::from_iter(self.line(points));
        shapes.extend(points.iter().filter_map(|&point| self.marker_at(point)));
        shapes
    }

    fn line(self, points: &[(f64, f64)]) -> Option<FigureShape> {
        let is_seen = self.width > 0.0 && points.len() > 1;
        is_seen.then(|| FigureShape::line(points, self.colour, self.width, self.dashes))
    }

    fn marker_at(self, (x, y): (f64, f64)) -> Option<FigureShape> {
        match self.marker {
            PointMarker::None => None,
            PointMarker::Dot => Some(FigureShape::dot(x, y, 3.0, self.colour, 1.0)),
            PointMarker::Polygon(corners) => Some(FigureShape::marker(x, y, corners, self.colour)),
        }
    }
}

impl Swatch {
    fn width(self) -> f64 {
        match self {
            Self::Area { .. } => 10.0,
            Self::Line(_) => 26.0,
        }
    }

    /// From its left end, on the middle of a line of text.
    fn shapes(self, x: f64, y: f64) -> Vec<FigureShape> {
        match self {
            Self::Area { colour, opacity } => {
                vec![FigureShape::rectangle(
                    [x, y - 5.0, 10.0, 10.0],
                    colour,
                    opacity,
                )]
            }
            Self::Line(stroke) => {
                let line = stroke.line(&[(x, y), (x + self.width(), y)]);
                let marker = stroke.marker_at((x + self.width() / 2.0, y));
                line.into_iter().chain(marker).collect()
            }
        }
    }
}

impl Figure {
    /// Adds a legend under the figure, on as many lines as it needs.
    pub fn legend(&mut self, keys: &[LegendEntry]) {
        let mut x = self.width;
        for key in keys {
            let indent = key.swatch.width() + 5.0;
            let fitting = ((self.width - indent) / TEXT_CHARACTER) as usize;
            let label = format::clipped(&key.label, fitting.min(LONGEST_LABEL));
            let width = indent + label.chars().count() as f64 * TEXT_CHARACTER;
            if x + width > self.width {
                x = 0.0;
                self.height += LINE_HEIGHT;
            }
            let middle = self.height - LINE_HEIGHT / 2.0;
            for shape in key.swatch.shapes(x, middle) {
                self.draw(shape);
            }
            self.draw(FigureShape::text(x + indent, middle + 4.0, label, "start"));
            x += width + GAP;
        }
    }
}
