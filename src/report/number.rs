//! Numbers as reports write them.

/// A finite number. `str::parse` alone would also accept `inf` and `NaN`.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

#[test]
fn only_finite_numbers_are_parsed() {
    assert_eq!(parse_number("-1.5e3"), Some(-1500.0));
    assert_eq!(
        ["inf", "NaN", "1e999", "0x10", ""].map(parse_number),
        [None; 5]
    );
}
