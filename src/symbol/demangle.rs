//! C++ demangling, and the bounds on any demangling.

use std::fmt;

use cpp_demangle::{DemangleOptions, Symbol};

/// Back-references let a short name expand exponentially. Past these it is shown raw.
const MAX_MANGLED_BYTES: usize = 4096;
const MAX_DEMANGLED_BYTES: usize = 16 * 1024;

/// The signature that an Itanium C++ name stands for.
pub fn cpp(name: &str) -> Option<String> {
    // Without the prefix, a function named `a` would be read as the type `signed char`.
    if !name.starts_with("_Z") || name.len() > MAX_MANGLED_BYTES {
        return None;
    }
    let mut out = Bounded(String::new());
    let symbol = Symbol::new(name.as_bytes()).ok()?;
    symbol
        .structured_demangle(&mut out, &DemangleOptions::new())
        .ok()?;
    Some(out.0)
}

/// Writes a demangled name, unless it expands too far.
pub fn bounded(name: fmt::Arguments) -> Option<String> {
    let mut out = Bounded(String::new());
    fmt::write(&mut out, name).ok()?;
    Some(out.0)
}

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

/// Splits `4RAJA8internal` into `RAJA` and the rest.
fn length_prefixed(text: &str) -> Option<(&str, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    text[digits..].split_at_checked(text[..digits].parse().ok()?)
}

/// A text that refuses to grow past [`MAX_DEMANGLED_BYTES`].
struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_DEMANGLED_BYTES {
            return Err(fmt::Error);
        }
        self.0.push_str(text);
        Ok(())
    }
}
