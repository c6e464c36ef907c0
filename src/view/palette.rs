//! Colour means category. These are mid-tones that hold on both light and dark.

use crate::report::Category;

/// In the order of [`Category::hue`].
const COLOURS: [&str; 11] = [
    "#3d6fe0", "#9a5cd8", "#e08a1e", "#3a9e4e", "#7b8496", "#c9a514", "#a9714b", "#23a094",
    "#d9558f", "#a3a9b5", "#2ea3d6",
];

/// For what has no one category.
pub const NEUTRAL: &str = "#8b93a3";

/// The opacity of a bar that stands beside or behind a solid one.
pub const PALE: f64 = 0.48;

pub fn colour(category: Category) -> &'static str {
    COLOURS[category.hue()]
}
