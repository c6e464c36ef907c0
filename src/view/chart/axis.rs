//! Linear axes from zero, with round ticks.

use super::figure::{Figure, INK, Shape};
use crate::view::format;
use crate::view::sheet::fraction;

const PIXELS_PER_TICK: f64 = 60.0;

/// Maps values from zero to `top` onto pixels, across or up.
pub struct Axis {
    /// The pixel positions of zero and of `top`.
    pub from: f64,
    pub to: f64,
    step: f64,
    top: f64,
}

impl Axis {
    /// An axis that ends at the first tick from `largest` on.
    pub fn new(largest: f64, from: f64, to: f64) -> Self {
        let is_drawable = largest.is_finite() && largest > 1e-6;
        let largest = if is_drawable { largest } else { 1.0 };
        let ticks = ((to - from).abs() / PIXELS_PER_TICK).clamp(4.0, 8.0);
        let step = round_step(largest / ticks);
        Self {
            from,
            to,
            step,
            top: (largest / step - 1e-9).ceil() * step,
        }
    }

    /// An axis that ends at `largest` rather than at a tick.
    pub fn exact(largest: f64, from: f64, to: f64) -> Self {
        Self {
            top: largest,
            ..Self::new(largest, from, to)
        }
    }

    /// The pixel position of a value.
    pub fn at(&self, value: f64) -> f64 {
        self.from + (self.to - self.from) * fraction(value, self.top)
    }

    /// The position and label of each tick.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let last = (self.top / self.step + 1e-6) as usize;
        let values = (0..=last).map(|tick| tick as f64 * self.step);
        values.map(|value| (self.at(value), tick_label(value)))
    }

    /// Draws it along the bottom of a plot that spans `top` to `bottom`.
    pub fn draw_below(&self, figure: &mut Figure, (top, bottom): (f64, f64), title: &str) {
        for (x, label) in self.ticks() {
            figure.draw(Shape::line(&[(x, top), (x, bottom)], INK, 0.6, ""));
            figure.draw(Shape::text(x, bottom + 15.0, label, "middle"));
        }
        figure.draw(Shape::text(
            (self.from + self.to) / 2.0,
            bottom + 33.0,
            title.to_owned(),
            "middle",
        ));
        figure.height = bottom + 40.0;
    }

    /// Draws it left of a plot that spans `left` to `right`.
    pub fn draw_beside(&self, figure: &mut Figure, (left, right): (f64, f64)) {
        for (y, label) in self.ticks() {
            figure.draw(Shape::line(&[(left, y), (right, y)], INK, 0.6, ""));
            figure.draw(Shape::text(left - 6.0, y + 4.0, label, "end"));
        }
    }
}

/// The first of 1, 2, 5, 10, 20 and so on, at any scale, that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let mut unit = 1e-8;
    while unit * 10.0 <= rough {
        unit *= 10.0;
    }
    let mut steps = [unit, 2.0 * unit, 5.0 * unit].into_iter();
    steps.find(|&step| step >= rough).unwrap_or(10.0 * unit)
}

fn tick_label(value: f64) -> String {
    if value < 1e6 {
        format::exact(value)
    } else {
        format!("{value:.0e}")
    }
}
