//! MAQAO's name for a loop: `Loop 775 - file.cpp:88-97 - exec [...]`.

/// First and last source line.
pub type LineRange = (u32, u32);

/// A loop's name, taken apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoopName<'a> {
    pub id: u32,
    /// Empty without debug information, and sometimes even with lines.
    pub file: &'a str,
    pub lines: Option<LineRange>,
    pub module: &'a str,
    pub several_ranges: bool,
}

impl<'a> LoopName<'a> {
    /// `None` for a name that is not a loop's.
    pub fn parse(name: &'a str) -> Option<Self> {
        let (word, rest) = name.split_at_checked("Loop ".len())?;
        if !word.eq_ignore_ascii_case("Loop ") {
            return None;
        }
        let (id, rest) = leading_number(rest)?;
        let without_mark = rest.strip_suffix("[...]");
        let place = match without_mark.unwrap_or(rest).trim_ascii() {
            "" => "",
            rest => rest.strip_prefix('-')?,
        };
        let (source, module) = split_module(place);
        let source = source.trim_ascii();
        let (file, lines) = match split_location(source) {
            Some((file, lines)) => (file, Some(lines)),
            None => (source, None),
        };
        Some(Self {
            id,
            file,
            lines,
            module: module.trim_ascii(),
            several_ranges: without_mark.is_some(),
        })
    }
}

/// Splits at the last ` - `. A dash without spaces may be part of either name.
fn split_module(text: &str) -> (&str, &str) {
    // `str::rsplit_once` would set up a substring search anew for each of a report's loops.
    match text
        .as_bytes()
        .windows(3)
        .rposition(|three| three == b" - ")
    {
        Some(at) => (&text[..at], &text[at + 3..]),
        None => (text.trim_end_matches('-'), ""),
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    Some((number.parse().ok()?, rest))
}

/// `file.c:3-9` as its file and lines.
pub fn split_location(source: &str) -> Option<(&str, LineRange)> {
    let (file, lines) = source.rsplit_once(':')?;
    let (first, rest) = leading_number(lines.trim_ascii_start())?;
    let (last, rest) = match rest.trim_ascii_start().strip_prefix('-') {
        Some(last) => leading_number(last)?,
        None => (first, rest),
    };
    rest.is_empty().then_some((file, (first, last)))
}

/// `file.c:3-9`, or `file.c:3` for one line.
pub fn location(file: &str, (first, last): LineRange) -> String {
    match (file, first == last) {
        ("", true) => format!("line {first}"),
        ("", false) => format!("lines {first}-{last}"),
        (_, true) => format!("{file}:{first}"),
        (_, false) => format!("{file}:{first}-{last}"),
    }
}
