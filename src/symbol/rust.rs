//! Rust names, without the hashes that change with each build.

use super::demangle;

const HASH_DIGITS: usize = 16;

/// The path that a Rust name stands for, whether it is mangled or only has a hash.
/// `None` for any other name.
pub fn demangle(name: &str) -> Option<String> {
    if name.starts_with("_R") || is_legacy(name) {
        let path = rustc_demangle::try_demangle(name).ok()?;
        return demangle::bounded(format_args!("{path:#}"));
    }
    let (path, ending) =
        name.split_at_checked(name.len().checked_sub("::h".len() + HASH_DIGITS)?)?;
    is_hash(ending.strip_prefix("::")?).then(|| unescaped(path))
}

/// The older scheme looks like C++'s, but ends in a hash: `_ZN5comet4main17h3f9a1c27d04be815E`.
fn is_legacy(name: &str) -> bool {
    let path = name
        .strip_prefix("_ZN")
        .and_then(|rest| rest.strip_suffix('E'));
    let ending = path.and_then(|path| path.rsplit_once("17h"));
    ending.is_some_and(|(_, digits)| is_hexadecimal(digits))
}

fn is_hash(segment: &str) -> bool {
    segment.strip_prefix('h').is_some_and(is_hexadecimal)
}

fn is_hexadecimal(digits: &str) -> bool {
    digits.len() == HASH_DIGITS && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether it has the older scheme's escapes, such as `$LT$` for `<`, and with them `..` for `::`.
pub fn has_escapes(name: &str) -> bool {
    name.contains('$') && (name.contains("$LT$") || name.contains("$u7b$"))
}

/// A C++ demangler leaves the escapes in a path. Mangled again, it can be read properly.
pub fn unescaped(path: &str) -> String {
    if !has_escapes(path) {
        return path.to_owned();
    }
    let mut mangled = "_ZN".to_owned();
    for segment in path.split("::") {
        mangled += &format!("{}{segment}", segment.len());
    }
    format!("{:#}", rustc_demangle::demangle(&(mangled + "E")))
}

/// Folds generic arguments, and drops the modules in `<a::Type as b::Trait>::method`.
pub fn shorten(path: &str) -> String {
    let Some(inner) = path.strip_prefix('<') else {
        return fold_generics(path).0;
    };
    let (owner, method) = fold_generics(inner);
    match method {
        Some(method) => format!("<{}>{}", without_modules(&owner), fold_generics(method).0),
        None => format!("<{}", without_modules(&owner)),
    }
}

/// Folds each `<…>`, up to a `>` that closes nothing. It also gives what follows that.
fn fold_generics(text: &str) -> (String, Option<&str>) {
    let mut folded = String::new();
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        let closes = character == '>' && !text[..at].ends_with('-');
        match (character, depth) {
            ('<', 0) => folded += "<…>",
            (_, 0) if closes => return (folded, Some(&text[at + 1..])),
            (_, 0) => folded.push(character),
            _ => {}
        }
        depth = depth + usize::from(character == '<') - usize::from(closes);
    }
    (folded, None)
}

/// `&a::Grid as b::Field` is `&Grid as Field`.
fn without_modules(text: &str) -> String {
    let (modules, last) = text.rsplit_once("::").unwrap_or(("", text));
    let kept = modules
        .split("::")
        .map(|piece| piece.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_'));
    kept.chain([last]).collect()
}
