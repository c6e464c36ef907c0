//! C++ demangling, within bounds.

// cpp_demangle is compiled anew for each kind of output, so today's call of it serves here too.
// The frozen fixtures fail if what it gives ever changes.
pub use crate::symbol::demangle_cpp as cpp;

/// The identifiers that open a mangled name which was cut and so cannot be demangled.
pub fn leading_names(name: &str) -> Option<String> {
    let mut rest = name
        .strip_prefix("_Z")?
        .trim_start_matches(['Z', 'N', 'K', 'L']);
    let mut names = Vec::new();
    while let Some((identifier, after)) = length_prefixed(rest) {
        names.push(identifier);
        rest = after;
    }
    let template = if rest.starts_with('I') { "<" } else { "" };
    (!names.is_empty()).then(|| names.join("::") + template)
}

fn length_prefixed(text: &str) -> Option<(&str, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    text[digits..].split_at_checked(text[..digits].parse().ok()?)
}
