//! A snapshot's charts. Colours, lengths and paths are checked as they are read, since they end up
//! in attributes of the page.

use serde::{Deserialize, Serialize};

const LARGEST_FIGURE: f64 = 100_000.0;

/// `#rrggbb`, `#rrggbbaa`, or empty for the colour of the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(String);

impl Colour {
    /// Anything that is not hexadecimal gives the colour of the text.
    pub fn new(css: &str) -> Self {
        Self::try_from(css.to_owned()).unwrap_or_default()
    }

    pub fn css(&self) -> String {
        match &*self.0 {
            "" => "currentColor".to_owned(),
            hexadecimal => hexadecimal.to_owned(),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hexadecimal = text.strip_prefix('#').is_some_and(|digits| {
            [6, 8].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        });
        (is_hexadecimal || text.is_empty())
            .then_some(Self(text))
            .ok_or("not a colour")
    }
}

/// Thousandths of the room that a bar has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i16")]
pub struct Length(i16);

impl Length {
    pub fn new(fraction: f64) -> Self {
        Self((fraction.clamp(-1.0, 1.0) * 1000.0).round() as i16)
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl TryFrom<i16> for Length {
    type Error = &'static str;

    fn try_from(thousandths: i16) -> Result<Self, Self::Error> {
        (-1000..=1000)
            .contains(&thousandths)
            .then_some(Self(thousandths))
            .ok_or("longer than its room")
    }
}

/// One bar made of parts, with a legend of those that have a label.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stack {
    pub label: String,
    pub parts: Vec<StackPart>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StackPart {
    pub label: String,
    pub colour: Colour,
    pub length: Length,
}

/// A chart of horizontal bars, which the receiver lays out at any width.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bars {
    pub title: String,
    pub rows: Vec<BarRow>,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BarRow {
    pub name: String,
    /// One above the other, each with its parts from left to right.
    pub bars: Vec<Vec<(Colour, Length)>>,
    pub figure: String,
    pub note: String,
}

/// An entry of a legend.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Key {
    pub label: String,
    pub colour: Colour,
}

/// Any other chart, as shapes in pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SnapshotFigure {
    pub title: String,
    pub width: f64,
    pub height: f64,
    pub items: Vec<FigureItem>,
}

impl SnapshotFigure {
    pub(super) fn has_sane_size(&self) -> bool {
        let sizes = 1.0..=LARGEST_FIGURE;
        sizes.contains(&self.width) && sizes.contains(&self.height)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FigureItem {
    pub tooltip: String,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// An outline, its colour and its opacity.
    Area(Path, Colour, f64),
    Line(Stroke),
    Text(Label),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stroke {
    pub path: Path,
    pub colour: Colour,
    pub opacity: f64,
    pub width: f64,
    /// The lengths of the dashes and of the gaps between them, in turn.
    pub dashes: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub x: f64,
    pub y: f64,
    pub text: String,
    /// `None` where `x` is the start of the text.
    pub anchor: Option<Anchor>,
    pub is_name: bool,
    pub is_strong: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    Middle,
    End,
}

/// In SVG's path syntax.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Path(String);

impl From<Path> for String {
    fn from(path: Path) -> Self {
        path.0
    }
}

impl TryFrom<String> for Path {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_allowed = |c: char| "MLHVCSQTAZE0123456789 ,.-".contains(c.to_ascii_uppercase());
        text.chars()
            .all(is_allowed)
            .then_some(Self(text))
            .ok_or("not a path")
    }
}
