//! Demangling and short labels: text in, text out.

mod clone;
mod demangle;
mod fortran;
mod loop_name;
mod rust;
mod shorten;

pub use demangle::cpp as demangle_cpp;
pub use loop_name::{LineRange, LoopName, location, split_location};

/// What MAQAO appends to a text that it cut at 256 characters.
pub const CUT_MARK: &str = "...";

/// A function's name, taken apart for display.
#[derive(Debug, PartialEq)]
pub struct Symbol {
    /// The name without return type, parameters, template arguments or clone suffix.
    pub short: String,
    /// The compiler's clone suffix, such as `extracted.7` or `omp 33`.
    pub badge: String,
    /// The signature, where the name was mangled. A Rust path comes without its hashes.
    pub demangled: Option<String>,
    /// The name was cut before its parameters, so `short` may be only a return type.
    pub cut_early: bool,
}

impl Symbol {
    pub fn parse(name: &str) -> Self {
        if let Some((procedure, number)) = fortran::outlined_region(name)
            && fortran::outlined_region(procedure).is_none()
        {
            return Self {
                badge: format!("omp {number}"),
                ..Self::parse(procedure)
            };
        }
        let uncut = name.strip_suffix(CUT_MARK);
        let (base, suffix) = clone::split(uncut.unwrap_or(name));
        if let Some(symbol) = Self::of_rust(base, suffix) {
            return symbol;
        }
        // No C, C++ or Fortran name starts like this, and shortening would leave nothing of it.
        if name.starts_with(['<', '(']) && !name.starts_with("(anonymous") {
            return Self {
                short: name.to_owned(),
                badge: String::new(),
                demangled: None,
                cut_early: false,
            };
        }
        let demangled = match uncut {
            Some(_) if suffix.is_empty() => demangle::leading_names(base),
            _ => demangle::cpp(base).or_else(|| fortran::demangle(base)),
        };
        let shortened = shorten::shorten(demangled.as_deref().unwrap_or(base));
        Self {
            cut_early: uncut.is_some() && suffix.is_empty() && !shortened.has_parameters,
            short: if shortened.text.is_empty() {
                name.to_owned()
            } else {
                shortened.text
            },
            badge: clone::badge(suffix),
            demangled: demangled.filter(|_| uncut.is_none() || !suffix.is_empty()),
        }
    }

    /// `None` for a name that shows no sign of being Rust's.
    fn of_rust(base: &str, suffix: &str) -> Option<Self> {
        let demangled = rust::demangle(base);
        let is_cut = demangled.is_none() && rust::has_escapes(base);
        let path = match &demangled {
            Some(path) => path.clone(),
            None if is_cut => rust::unescaped(&demangle::leading_names(base)?),
            None if base.starts_with('<') && base.contains(">::") => base.to_owned(),
            None => return None,
        };
        let short = Some(rust::shorten(&path)).filter(|short| !short.is_empty())?;
        Some(Self {
            short,
            badge: clone::badge(suffix),
            demangled,
            cut_early: is_cut,
        })
    }
}

/// A path without its folders.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The name without its clone suffix.
pub fn without_clone_suffix(name: &str) -> &str {
    clone::split(name).0
}

#[cfg(test)]
mod tests;
