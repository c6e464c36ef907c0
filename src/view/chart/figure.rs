//! The shapes that charts are made of. Text and axes take the colour of the text around them.

use crate::document::RunId;
use crate::document::settings::table::NodeKey;
use crate::report::RowId;
use crate::view::format;

pub const FONT: &str = "system-ui, sans-serif";
pub const MONOSPACE: &str = "ui-monospace, Menlo, Consolas, monospace";
pub const INK: &str = "currentColor";
/// The width of a character of a monospace label.
pub const CHARACTER: f64 = 7.3;
/// The mean width of a character of other text.
pub const TEXT_CHARACTER: f64 = 6.6;
/// Room for the title.
pub const TOP: f64 = 34.0;

/// A finished chart, in pixels. The page and the SVG export draw its items in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub title: String,
    pub width: f64,
    pub height: f64,
    /// The first is the backdrop: title, axes and grid.
    pub items: Vec<Item>,
}

/// Shapes that share a tooltip and a click target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// The row of the active report that a click selects.
    pub row: Option<RowId>,
    /// In the chart of the runs: the run that it leads to, and whose row `row` is.
    pub run: Option<RunId>,
    /// It is not a tab stop, because the keyboard has another way to the same action.
    pub is_for_pointer: bool,
    /// What a click selects if that is not a row of the active report, such as a pair or a group.
    pub key: Option<NodeKey>,
    pub tooltip: String,
    pub shapes: Vec<FigureShape>,
}

/// One element of SVG.
#[derive(Clone, Debug, PartialEq)]
pub enum FigureShape {
    /// An outline in SVG's path syntax, filled.
    Area {
        path: String,
        colour: &'static str,
        opacity: f64,
    },
    Line {
        path: String,
        colour: &'static str,
        opacity: f64,
        width: f64,
        dashes: &'static str,
    },
    Text {
        x: f64,
        y: f64,
        text: String,
        anchor: &'static str,
        font: &'static str,
        weight: u16,
    },
}

impl Figure {
    /// A figure with only its title.
    pub fn new(title: String, width: f64) -> Self {
        let text = format::clipped(&title, (width / TEXT_CHARACTER) as usize);
        let heading = FigureShape::Text {
            x: 0.0,
            y: 16.0,
            text,
            anchor: "start",
            font: FONT,
            weight: 600,
        };
        Self {
            title,
            width,
            height: TOP,
            items: vec![Item {
                shapes: vec![heading],
                ..Item::default()
            }],
        }
    }

    /// Adds a shape that is part of the backdrop.
    pub fn draw(&mut self, shape: FigureShape) {
        self.items[0].shapes.push(shape);
    }
}

/// More digits would only lengthen the SVG.
fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn path_through(points: impl Iterator<Item = (f64, f64)>) -> String {
    let points: Vec<String> = points
        .map(|(x, y)| format!("{} {}", tenths(x), tenths(y)))
        .collect();
    format!("M{}", points.join("L"))
}

impl FigureShape {
    pub fn rectangle([x, y, width, height]: [f64; 4], colour: &'static str, opacity: f64) -> Self {
        let [x, y, width, height] = [x, y, width, height].map(tenths);
        Self::Area {
            path: format!("M{x} {y}h{width}v{height}H{x}z"),
            colour,
            opacity,
        }
    }

    pub fn dot(x: f64, y: f64, radius: f64, colour: &'static str, opacity: f64) -> Self {
        let (left, y, across) = (tenths(x - radius), tenths(y), 2.0 * radius);
        let arc = format!("a{radius} {radius} 0 1 0");
        Self::Area {
            path: format!("M{left} {y}{arc} {across} 0{arc} -{across} 0z"),
            colour,
            opacity,
        }
    }

    /// A polygon whose corners are given from its centre.
    pub fn marker(x: f64, y: f64, corners: &[(f64, f64)], colour: &'static str) -> Self {
        let path = path_through(corners.iter().map(|(dx, dy)| (x + dx, y + dy))) + "z";
        Self::Area {
            path,
            colour,
            opacity: 1.0,
        }
    }

    /// A line thinner than a pixel is part of the grid, and is drawn faint.
    pub fn line(
        points: &[(f64, f64)],
        colour: &'static str,
        width: f64,
        dashes: &'static str,
    ) -> Self {
        let is_grid = width < 1.0;
        Self::Line {
            path: path_through(points.iter().copied()),
            colour,
            opacity: if is_grid { 0.25 } else { 1.0 },
            width,
            dashes,
        }
    }

    pub fn text(x: f64, y: f64, text: String, anchor: &'static str) -> Self {
        Self::Text {
            x: tenths(x),
            y: tenths(y),
            text,
            anchor,
            font: FONT,
            weight: 400,
        }
    }

    /// Text becomes bold. Other shapes stay as they are.
    pub fn bold(mut self) -> Self {
        if let Self::Text { weight, .. } = &mut self {
            *weight = 600;
        }
        self
    }

    /// A name, cut to fit `room` pixels.
    pub fn name(x: f64, y: f64, name: &str, room: f64, anchor: &'static str) -> Self {
        let text = format::clipped(name, (room / CHARACTER) as usize);
        Self::Text {
            x: tenths(x),
            y: tenths(y),
            text,
            anchor,
            font: MONOSPACE,
            weight: 400,
        }
    }
}
