//! MAQAO's name for a loop: `Loop 775 - file.cpp:88-97 - exec [...]`.

/// First and last source line.
pub type Lines = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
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
        let [b'L' | b'l', b'o' | b'O', b'o' | b'O', b'p' | b'P', b' ', ..] = name.as_bytes() else {
            return None;
        };
        let (id, rest) = leading_number(&name["Loop ".len()..])?;
        let several_ranges = matches!(rest.as_bytes(), [.., b'[', b'.', b'.', b'.', b']']);
        let rest = rest[..rest.len() - if several_ranges { "[...]".len() } else { 0 }].trim_ascii();
        let rest = match rest.as_bytes() {
            [] => rest,
            [b'-', ..] => &rest[1..],
            _ => return None,
        };
        let (source, module) = split_module(rest);
        let source = source.trim_ascii();
        let (file, lines) = split_location(source).map_or((source, None), |(f, l)| (f, Some(l)));
        Some(Self {
            id,
            file,
            lines,
            module: module.trim_ascii(),
            several_ranges,
        })
    }
}

fn split_module(text: &str) -> (&str, &str) {
    let mut before = text.as_bytes();
    while let [shorter @ .., _] = before {
        if let [source @ .., b' ', b'-', b' '] = before {
            return (&text[..source.len()], &text[before.len()..]);
        }
        before = shorter;
    }
    (text.trim_end_matches('-'), "")
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (mut number, mut rest) = (0_u32, text.as_bytes());
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (number, rest) = (
            number
                .checked_mul(10)?
                .checked_add(u32::from(digit - b'0'))?,
            after,
        );
    }
    (rest.len() < text.len()).then_some((number, &text[text.len() - rest.len()..]))
}

/// `file.c:3-9` as its file and lines.
pub fn split_location(source: &str) -> Option<(&str, Lines)> {
    let colon = memchr::memrchr(b':', source.as_bytes())?;
    let (first, rest) = leading_number(source[colon + 1..].trim_ascii_start())?;
    let (last, rest) = match rest.trim_ascii_start().strip_prefix('-') {
        Some(last) => leading_number(last)?,
        None => (first, rest),
    };
    rest.is_empty().then_some((&source[..colon], (first, last)))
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
