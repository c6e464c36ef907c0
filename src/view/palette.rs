//! One colour per category. They are mid-tones that work on light and dark backgrounds.

use crate::report::Category;

/// In the order of [`Category::hue`].
const COLOURS: [&str; 11] = [
    "#3d6fe0", "#9a5cd8", "#e08a1e", "#3a9e4e", "#7b8496", "#c9a514", "#a9714b", "#23a094",
    "#d9558f", "#a3a9b5", "#2ea3d6",
];

/// For anything without a single category.
pub const NEUTRAL: &str = "#8b93a3";

/// The opacity of a bar that stands beside or behind a solid one.
pub const PALE: f64 = 0.48;

pub fn colour(category: Category) -> &'static str {
    COLOURS[category.hue()]
}

/// A `#rrggbb` colour, moved this fraction of the way to another.
pub fn mixed(colour: &str, other: &str, fraction: f64) -> String {
    let levels = |colour: &str| {
        let rgb = u32::from_str_radix(colour.trim_start_matches('#'), 16);
        rgb.unwrap_or(0).to_be_bytes().map(f64::from)
    };
    let (from, to) = (levels(colour), levels(other));
    let [red, green, blue] =
        [1, 2, 3].map(|at| (from[at] + (to[at] - from[at]) * fraction).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A `#rrggbb` colour as `#rrggbbaa`.
pub fn with_opacity(colour: &str, opacity: f64) -> String {
    format!("{colour}{:02x}", (opacity * 255.0).round() as u8)
}
