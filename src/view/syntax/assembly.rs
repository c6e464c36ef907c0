//! The tokens of an instruction's operands: AT&T syntax for x86, and Arm's own.

use super::TokenKind;
use super::scanner::{Scanner, is_listed, leading_word};

pub fn scan(scanner: &mut Scanner) {
    while let Some(next) = scanner.peek() {
        let (rest, word) = (scanner.rest(), scanner.word());
        if next == '<' {
            // The symbol of a jump's target, which may be a template.
            scanner.take_rest(TokenKind::Comment);
        } else if next == '%' {
            scanner.take(TokenKind::Register, 1 + leading_word(&rest[1..]).len());
        } else if matches!(next, '$' | '#' | '-') {
            scanner.take(TokenKind::Number, 1);
        } else if next.is_ascii_digit() {
            scanner.take_number();
        } else if is_arm_register(word) {
            let lanes = rest[word.len()..].strip_prefix('.').map(leading_word);
            let length = word.len() + lanes.map_or(0, |lanes| 1 + lanes.len());
            scanner.take(TokenKind::Register, length);
        } else {
            scanner.take_plain();
        }
    }
}

fn is_arm_register(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let number = word.strip_prefix(['x', 'w', 'v', 'q', 'd', 's', 'h', 'b', 'z', 'p']);
    number.is_some_and(|number| number.parse::<u8>().is_ok_and(|number| number < 32))
        || is_listed("sp xzr wzr lr", &word)
}
