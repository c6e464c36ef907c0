//! The tokens of Fortran, in free and in fixed form.

use super::TokenKind;
use super::scanner::{Scanner, is_listed, leading_word};

const KEYWORDS: &str = "allocatable allocate associate block call case common concurrent contains \
    contiguous continue cycle data deallocate default dimension do elemental else elseif elsewhere \
    end enddo endif exit external forall function go goto if implicit include intent interface \
    module none only optional parameter pointer print private procedure program public pure read \
    recursive result return save select stop subroutine target then use where while write";
const TYPES: &str = "character class complex double integer logical precision real type";
/// They stand between dots.
const OPERATORS: &str = "and eq eqv false ge gt le lt ne neqv not or true";
/// After the comment mark, these begin a directive.
const SENTINELS: [&str; 5] = ["$", "dir$", "dec$", "gcc$", "ocl "];

pub fn scan(scanner: &mut Scanner, is_fixed_form: bool) {
    if scanner.rest().trim_start().starts_with('#') {
        return scanner.take_rest(TokenKind::Directive);
    }
    if is_fixed_form && scanner.rest().starts_with(['c', 'C', '*']) {
        return take_comment(scanner);
    }
    while let Some(next) = scanner.peek() {
        let (rest, word) = (scanner.rest(), scanner.word().to_ascii_lowercase());
        // Fortran reserves no word: `data = 1` assigns to a variable.
        let is_variable = rest[word.len()..].trim_start().starts_with(['=', '%']);
        if next == '!' {
            take_comment(scanner);
        } else if matches!(next, '"' | '\'') {
            scanner.take_string(false);
        } else if scanner.is_at_number() {
            scanner.take_number();
        } else if let Some(length) = operator_length(rest) {
            scanner.take(TokenKind::Keyword, length);
        } else if next == '%' {
            scanner.take(TokenKind::Plain, 1 + leading_word(&rest[1..]).len());
        } else if !is_variable && is_listed(KEYWORDS, &word) {
            scanner.take(TokenKind::Keyword, word.len());
        } else if !is_variable && is_listed(TYPES, &word) {
            scanner.take(TokenKind::Type, word.len());
        } else {
            scanner.take_plain();
        }
    }
}

fn take_comment(scanner: &mut Scanner) {
    let text = scanner.rest()[1..].to_ascii_lowercase();
    let is_directive = SENTINELS.iter().any(|start| text.starts_with(start));
    scanner.take_rest(if is_directive {
        TokenKind::Directive
    } else {
        TokenKind::Comment
    });
}

fn operator_length(text: &str) -> Option<usize> {
    let (name, _) = text.strip_prefix('.')?.split_once('.')?;
    is_listed(OPERATORS, &name.to_ascii_lowercase()).then_some(name.len() + 2)
}
