//! How much runs vary, and how that is known.

use crate::analysis::comparison::{Durations, NoiseTest, RUN_TO_RUN, TimeRange};
use crate::analysis::pairing::Both;
use crate::view::format;

/// `17.50 to 21.00`
pub fn span(range: TimeRange) -> String {
    let [min, max] = [range.min, range.max].map(|time| format::fixed(time, 2));
    format!("{min} to {max}")
}

/// The ranges of the repeats, and how they were compared. `None` without repeats.
pub fn measured(durations: Durations, names: Both<&str>) -> Option<String> {
    let sides = durations.ranges.iter().zip(names);
    let spans = sides
        .filter(|(range, _)| range.count > 1)
        .map(|(range, name)| format!("{} repeats of {name} span {} s", range.count, span(*range)));
    let spans: Vec<String> = spans.collect();
    let method = method(durations);
    (!spans.is_empty()).then(|| format!("{}. {method}", format::listed(spans)))
}

pub fn method(durations: Durations) -> String {
    let overlap = match durations.do_ranges_overlap() {
        true => "they overlap",
        false => "they do not overlap",
    };
    match durations.test {
        NoiseTest::Assumed => {
            let percent = format::exact(100.0 * RUN_TO_RUN);
            format!("Without repeats, noise is assumed to be {percent}%.")
        }
        NoiseTest::Ranges => {
            format!("Too few single times are known for a test, so ranges are compared: {overlap}.")
        }
        NoiseTest::MannWhitney { p } if p < 0.001 => {
            "A Mann-Whitney test gives p < 0.001.".to_owned()
        }
        NoiseTest::MannWhitney { p } => format!("A Mann-Whitney test gives p = {p:.3}."),
    }
}
