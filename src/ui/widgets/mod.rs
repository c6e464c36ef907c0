//! Small components that several views use.

mod button;
mod category_bar;
mod chart;
mod code;
mod fields;
mod headline;
mod tabs;
mod text;

pub use button::{FilePicker, LabelledButton};
pub use category_bar::{CategoryBar, Legend};
pub use chart::Charts;
pub use code::Coloured;
pub use fields::{Checkbox, Select, options_of, options_of_paths};
pub use headline::Headline;
pub use tabs::Tabs;
pub use text::{Entries, Paragraph, Paragraphs, Span, WholeTerms};

/// A fraction as a CSS length.
pub fn percent(fraction: f64) -> String {
    format!("{:.2}%", 100.0 * fraction)
}

pub fn pixels(length: f64) -> String {
    format!("{length}px")
}
