//! The tokens of C and C++.

use super::TokenKind;
use super::scanner::{Scanner, is_listed};

const KEYWORDS: &str = "alignas alignof asm break case catch class concept const const_cast \
    consteval constexpr constinit continue decltype default delete do dynamic_cast else enum \
    explicit extern false final for friend goto if inline mutable namespace new noexcept nullptr \
    operator override private protected public register reinterpret_cast requires restrict return \
    sizeof static static_assert static_cast struct switch template this thread_local throw true \
    try typedef typename union using virtual volatile while NULL _Alignas _Atomic __attribute__ \
    __device__ __global__ __host__ __restrict __restrict__";
const TYPES: &str =
    "auto bool char double float int long short signed unsigned void _Bool _Complex FILE";

pub fn scan(scanner: &mut Scanner, is_in_comment: &mut bool) {
    let is_directive = !*is_in_comment && scanner.rest().trim_start().starts_with('#');
    while let Some(next) = scanner.peek() {
        let (rest, word) = (scanner.rest(), scanner.word());
        if *is_in_comment {
            let end = rest.find("*/");
            *is_in_comment = end.is_none();
            scanner.take(TokenKind::Comment, end.map_or(rest.len(), |end| end + 2));
        } else if rest.starts_with("/*") {
            *is_in_comment = true;
            scanner.take(TokenKind::Comment, 2);
        } else if rest.starts_with("//") {
            scanner.take_rest(TokenKind::Comment);
        } else if matches!(next, '"' | '\'') {
            scanner.take_string(true);
        } else if is_directive {
            scanner.take(TokenKind::Directive, next.len_utf8());
        } else if scanner.is_at_number() {
            scanner.take_number();
        } else if is_listed(KEYWORDS, word) {
            scanner.take(TokenKind::Keyword, word.len());
        } else if is_listed(TYPES, word) || word.ends_with("_t") || is_vector_type(word) {
            scanner.take(TokenKind::Type, word.len());
        } else {
            scanner.take_plain();
        }
    }
}

fn is_vector_type(word: &str) -> bool {
    ["__m128", "__m256", "__m512"]
        .iter()
        .any(|start| word.starts_with(start))
}

/// Whether a comment ends in these lines before one begins.
pub fn starts_in_comment(lines: &[&str]) -> bool {
    let first_mark = lines.iter().find_map(|line| {
        let code = line.split('"').next()?.split("//").next()?;
        match (code.find("/*"), code.find("*/")) {
            (None, None) => None,
            (Some(start), end) => Some(end.is_some_and(|end| end + 1 < start)),
            (None, Some(_)) => Some(true),
        }
    });
    first_mark.unwrap_or(false)
}
