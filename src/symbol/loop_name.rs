//! MAQAO's name for a loop: `Loop 775 - file.cpp:88-97 - exec [...]`.

/// First and last source line.
pub type Lines = (u32, u32);

#[derive(Debug, PartialEq)]
pub struct LoopName<'a> {
    pub id: u32,
    /// Empty without debug information, and sometimes even with lines.
    pub file: &'a str,
    pub lines: Option<Lines>,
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
        let (id, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let uncut = rest.strip_suffix("[...]");
        let rest = uncut.unwrap_or(rest).trim_ascii();
        let rest = if rest.is_empty() { rest } else { rest.strip_prefix('-')? };
        let (source, module) =
            match rest.as_bytes().windows(3).rposition(|bytes| matches!(bytes, [b' ', b'-', b' '])) {
                Some(at) => (&rest[..at], &rest[at + 3..]),
                None => (rest.trim_end_matches('-'), ""),
            };
        let source = source.trim_ascii();
        let (file, lines) = split_location(source).map_or((source, None), |(f, l)| (f, Some(l)));
        Some(Self {
            id: id.parse().ok()?,
            file,
            lines,
            module: module.trim_ascii(),
            several_ranges: uncut.is_some(),
        })
    }
}

/// `file.c:3-9` as its file and lines.
pub fn split_location(source: &str) -> Option<(&str, Lines)> {
    let (file, lines) = source.split_at(source.bytes().rposition(|byte| byte == b':')?);
    let lines = &lines[1..];
    let dash = lines.bytes().position(|byte| byte == b'-');
    let (first, last) = dash.map_or((lines, lines), |at| (&lines[..at], &lines[at + 1..]));
    Some((file, (first.trim_ascii().parse().ok()?, last.parse().ok()?)))
}

/// `file.c:3-9`, or `file.c:3` for one line.
pub fn location(file: &str, (first, last): Lines) -> String {
    match (file, first == last) {
        ("", true) => format!("line {first}"),
        ("", false) => format!("lines {first}-{last}"),
        (_, true) => format!("{file}:{first}"),
        (_, false) => format!("{file}:{first}-{last}"),
    }
}
