//! Axes with round ticks: linear from zero, or logarithmic.

use std::iter::successors;

use super::figure::{Figure, FigureShape, INK, TEXT_CHARACTER};
use crate::view::format;
use crate::view::sheet::fraction;

const PIXELS_PER_TICK: f64 = 60.0;
/// The space above a vertical axis, for its title.
pub const TITLE_ROOM: f64 = 16.0;

/// Maps values to pixels, horizontally or vertically.
pub struct Axis {
    /// The pixel positions of its ends.
    pub from: f64,
    pub to: f64,
    /// The value at `from`. An axis that does not start at zero is logarithmic.
    bottom: f64,
    top: f64,
    ticks: Vec<f64>,
}

impl Axis {
    /// A linear axis that ends at the first tick from `largest` on.
    pub fn new(largest: f64, from: f64, to: f64) -> Self {
        let is_drawable = largest.is_finite() && largest > 1e-6;
        let largest = if is_drawable { largest } else { 1.0 };
        let rough_count = ((to - from).abs() / PIXELS_PER_TICK).clamp(4.0, 8.0);
        let step = round_step(largest / rough_count);
        let steps = (largest / step - 1e-9).ceil();
        Self {
            from,
            to,
            bottom: 0.0,
            top: steps * step,
            ticks: (0..=steps as usize)
                .map(|tick| tick as f64 * step)
                .collect(),
        }
    }

    /// A linear axis that ends at `largest` rather than at a tick.
    pub fn exact(largest: f64, from: f64, to: f64) -> Self {
        let mut axis = Self::new(largest, from, to);
        axis.top = largest;
        axis.ticks.retain(|&tick| tick <= largest * (1.0 + 1e-9));
        axis
    }

    /// A logarithmic axis between two positive values, with ticks at the powers of `base`.
    pub fn logarithmic([least, largest]: [f64; 2], base: f64, from: f64, to: f64) -> Self {
        let powers = successors(Some(base.powi(least.log(base).floor() as i32)), |tick| {
            Some(tick * base).filter(|&next| next <= largest)
        });
        Self {
            from,
            to,
            bottom: least,
            top: largest,
            ticks: powers.filter(|&tick| tick >= least).collect(),
        }
    }

    /// The same axis with ticks at these values, in rising order.
    pub fn with_ticks(self, ticks: Vec<f64>) -> Self {
        Self { ticks, ..self }
    }

    /// The pixel position of a value.
    pub fn at(&self, value: f64) -> f64 {
        let share = if self.bottom > 0.0 {
            fraction((value / self.bottom).ln(), (self.top / self.bottom).ln())
        } else {
            fraction(value, self.top)
        };
        self.from + (self.to - self.from) * share
    }

    /// The position and label of each tick, without those whose labels would run into the next.
    fn ticks(&self, room: fn(&str) -> f64) -> Vec<(f64, String)> {
        let mut ticks: Vec<(f64, String)> = Vec::new();
        for &value in self.ticks.iter().rev() {
            let (at, label) = (self.at(value), tick_label(value));
            let is_clear = |(next, text): &(f64, String)| {
                (next - at).abs() >= (room(text) + room(&label)) / 2.0
            };
            if ticks.last().is_none_or(is_clear) {
                ticks.push((at, label));
            }
        }
        ticks.reverse();
        ticks
    }

    fn titled(&self, title: &str) -> String {
        if self.bottom > 0.0 {
            format!("{title} (log scale)")
        } else {
            title.to_owned()
        }
    }

    /// Draws it along the bottom of a plot that spans `top` to `bottom`.
    pub fn draw_below(&self, figure: &mut Figure, (top, bottom): (f64, f64), title: &str) {
        for (x, label) in self.ticks(|label| label.len() as f64 * TEXT_CHARACTER + 7.0) {
            figure.draw(FigureShape::line(&[(x, top), (x, bottom)], INK, 0.6, ""));
            figure.draw(FigureShape::text(x, bottom + 15.0, label, "middle"));
        }
        let middle = (self.from + self.to) / 2.0;
        figure.draw(FigureShape::text(
            middle,
            bottom + 33.0,
            self.titled(title),
            "middle",
        ));
        figure.height = bottom + 40.0;
    }

    /// Draws it left of a plot that spans `left` to `right`.
    pub fn draw_beside(&self, figure: &mut Figure, (left, right): (f64, f64)) {
        for (y, label) in self.ticks(|_| 15.0) {
            figure.draw(FigureShape::line(&[(left, y), (right, y)], INK, 0.6, ""));
            figure.draw(FigureShape::text(left - 6.0, y + 4.0, label, "end"));
        }
    }

    /// Draws the title of a vertical axis above it, in [`TITLE_ROOM`].
    pub fn draw_title(&self, figure: &mut Figure, title: &str) {
        figure.draw(FigureShape::text(
            0.0,
            self.to - 13.0,
            self.titled(title),
            "start",
        ));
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
