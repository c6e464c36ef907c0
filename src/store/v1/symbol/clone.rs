//! The suffixes that compilers give to copies and outlined parts of a function.

/// Splits a name into the function and its suffix, which is empty where there is none.
pub fn split(name: &str) -> (&str, &str) {
    if name.ends_with(']')
        && let Some(at) = name.find(" [clone ")
    {
        return name.split_at(at);
    }
    // A dot inside a signature (`...`, a lambda's file name) starts no suffix.
    let bytes = name.as_bytes();
    let tail = memchr::memrchr3(b')', b'>', b' ', bytes).map_or(0, |at| at + 1);
    match memchr::memchr2(b'.', b'@', &bytes[tail..]) {
        Some(at) if tail + at > 0 => name.split_at(tail + at),
        _ => (name, ""),
    }
}

/// A suffix as the page shows it: `._omp_fn.1` is `omp 1`.
pub fn badge(suffix: &str) -> String {
    if suffix.is_empty() {
        return String::new();
    }
    let plain = suffix.replace(" [clone ", "").replace(']', "");
    let plain = plain.trim_matches(['.', '@']);
    for outlined in ["_omp_fn", "omp_outlined"] {
        match plain.strip_prefix(outlined) {
            Some("") => return "omp".to_owned(),
            Some(rest) if rest.starts_with('.') => return format!("omp {}", &rest[1..]),
            _ => {}
        }
    }
    plain.to_owned()
}
