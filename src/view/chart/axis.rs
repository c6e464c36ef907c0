//! Linear axes from zero, with round ticks.

use super::figure::{Figure, INK, Shape};
use crate::view::format;
use crate::view::sheet::fraction;

pub struct Axis {
    /// The pixel positions of zero and of `top`.
    pub from: f64,
    pub to: f64,
    step: f64,
    top: f64,
}

impl Axis {
    pub fn new(largest: f64, from: f64, to: f64) -> Self {
        let largest = if largest.is_finite() && largest > 1e-6 {
            largest
        } else {
            1.0
        };
        let rough = largest / ((to - from).abs() / 60.0).clamp(4.0, 8.0);
        let mut unit = 1e-8;
        while unit * 10.0 <= rough {
            unit *= 10.0;
        }
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|times| times * unit)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * unit);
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

    pub fn at(&self, value: f64) -> f64 {
        self.from + (self.to - self.from) * fraction(value, self.top)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let values =
            (0..=(self.top / self.step + 1e-6) as usize).map(|tick| tick as f64 * self.step);
        values.map(|value| {
            (
                self.at(value),
                if value < 1e6 {
                    format::exact(value)
                } else {
                    format!("{value:.0e}")
                },
            )
        })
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
