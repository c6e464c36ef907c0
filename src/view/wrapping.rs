//! Where a line of text may not break.

#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Free(&'a str),
    /// A compiler flag, a template's name, or a figure with its unit. It has the space after it.
    Whole(&'a str),
}

/// Splits a text into pieces that may and may not wrap. Together they are the whole text.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut free_from, mut start) = (Vec::new(), 0, 0);
    let mut words = text.split_inclusive(' ').peekable();
    while let Some(word) = words.next() {
        let unit = words.next_if(|next| is_figure(word) && is_seconds(next));
        let end = start + word.len() + unit.map_or(0, str::len);
        if unit.is_some() || word.starts_with('-') || word.contains("<…>") {
            pieces.extend(free(&text[free_from..start]));
            pieces.push(Piece::Whole(&text[start..end]));
            free_from = end;
        }
        start = end;
    }
    pieces.extend(free(&text[free_from..]));
    pieces
}

/// As opposed to a negative number.
pub fn is_flag(term: &str) -> bool {
    matches!(term.as_bytes(), [b'-', next, ..] if next.is_ascii_alphabetic())
}

fn free(text: &str) -> Option<Piece<'_>> {
    (!text.is_empty()).then_some(Piece::Free(text))
}

fn is_figure(word: &str) -> bool {
    matches!(word.as_bytes(), [.., b'0'..=b'9', b' '])
}

fn is_seconds(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b's'] | [b's', b' ' | b')' | b',' | b'.' | b':' | b';', ..]
    )
}

#[cfg(test)]
mod tests {
    use super::Piece::{Free, Whole};
    use super::*;

    #[test]
    fn flags_templates_and_figures_with_their_units_stay_whole() {
        assert_eq!(
            pieces("With -O3, f<…> (-7.80 s, only before) in 2 steps by 1.20 s"),
            [
                Free("With "),
                Whole("-O3, "),
                Whole("f<…> "),
                Whole("(-7.80 s, "),
                Free("only before) in 2 steps by "),
                Whole("1.20 s")
            ]
        );
        assert_eq!(pieces("no such s"), [Free("no such s")]);
        assert_eq!(pieces(""), []);
    }
}
