//! Function names as release 0.1.0 took them apart, which its groups and pairs followed from.

mod clone;
mod demangle;
mod fortran;
mod shorten;

/// What MAQAO appends to a text that it cut at 256 characters.
pub const CUT_MARK: &str = "...";

/// A function's name, taken apart for display.
pub struct LegacySymbol {
    /// The name without return type, parameters, template arguments or clone suffix.
    pub short: String,
    /// The compiler's clone suffix, such as `extracted.7` or `omp 33`.
    pub badge: String,
    /// The signature, where the name was mangled.
    pub demangled: Option<String>,
    /// The name was cut before its parameters, so `short` may be only a return type.
    pub cut_early: bool,
}

impl LegacySymbol {
    /// The name does not say which function this is: it was cut early, or the compiler made it up.
    pub fn is_nameless(&self) -> bool {
        self.cut_early || self.short.starts_with(".omp")
    }

    pub fn parse(name: &str) -> Self {
        // No C, C++ or Fortran name starts so, and folding would leave nothing of it.
        if name.starts_with(['<', '(']) && !name.starts_with("(anonymous") {
            return Self {
                short: name.to_owned(),
                badge: String::new(),
                demangled: None,
                cut_early: false,
            };
        }
        let uncut = name.strip_suffix(CUT_MARK);
        let (base, suffix) = clone::split(uncut.unwrap_or(name));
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
}

/// The name without its clone suffix.
pub fn without_clone_suffix(name: &str) -> &str {
    clone::split(name).0
}
