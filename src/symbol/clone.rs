//! The suffixes that compilers give to copies and outlined parts of a function.
//!
//! Go, Java and others have dots in their names, so only a known suffix is split off.

use super::rust;

/// Words that are a suffix on their own, as in `step.cold`.
const WORDS: [&str; 12] = [
    "cold",
    "extracted",
    "omp_outlined",
    "omp_outlined_debug__",
    "omp_par",
    "localalias",
    "ifunc",
    // Copies for one instruction set.
    "avx",
    "avx2",
    "avx512f",
    "sse4_2",
    "arch_x86_64_v3",
];

/// Words that make a suffix only before a number: `step.part.0`, but not Go's `runtime.clone`.
const NUMBERED_WORDS: [&str; 14] = [
    "_omp_fn",
    "_omp_cpyfn",
    "_loopfn",
    "constprop",
    "isra",
    "part",
    "__part",
    "lto_priv",
    "clone",
    "simdclone",
    "specialized",
    "default",
    "llvm",
    "__uniq",
];

/// How Intel's compilers start the suffix of an outlined region: `.DIR.OMP.PARALLEL.LOOP.2`.
const INTEL_REGION: &str = ".DIR.OMP.";

/// More dots than this in one suffix do not occur, and looking further would take quadratic time.
const MOST_PARTS: usize = 16;

/// Splits a name into the function and its suffix, which is empty where there is none.
pub fn split(name: &str) -> (&str, &str) {
    name.split_at(suffix_start(name).unwrap_or(name.len()))
}

fn suffix_start(name: &str) -> Option<usize> {
    if name.ends_with(']')
        && let Some(at) = name.find(" [clone ")
    {
        return Some(at);
    }
    // Most names have neither character, which saves the searches below.
    memchr::memchr2(b'.', b'@', name.as_bytes())?;
    // These names are entirely compiler-generated: `.omp_outlined..1`, `.plt.sec@start`,
    // `@plt_start@`.
    if name.starts_with(['.', '@']) {
        return None;
    }
    // C++ mangling uses no dots, so in a mangled name any dot starts a suffix.
    if name.starts_with("_Z") && !rust::has_escapes(name) {
        return name.find(['.', '@']);
    }
    let linker_start = name.find('@').filter(|&at| is_from_linker(&name[at..]));
    let compiled = &name[..linker_start.unwrap_or(name.len())];
    let last_dots = compiled.rmatch_indices('.').take(MOST_PARTS);
    let known = last_dots.filter(|&(at, _)| is_from_compiler(&compiled[at..]));
    let compiler_start = known.last().map(|(at, _)| at);
    compiled
        .find(INTEL_REGION)
        .or(compiler_start)
        .or_else(|| processor_letter(compiled))
        .or(linker_start)
}

/// Intel's compilers mark the copy for one processor with a letter: `_intel_fast_memcpy.V`.
fn processor_letter(name: &str) -> Option<usize> {
    let (function, letter) = name.split_once('.')?;
    // Go's `main.F` has no underscore.
    (letter.len() == 1 && function.contains('_')).then_some(function.len())
}

/// `@plt`, or a symbol's version: `@@GLIBC_2.14`.
fn is_from_linker(suffix: &str) -> bool {
    let word = suffix.trim_start_matches('@');
    let is_version = word.starts_with(|c: char| c.is_ascii_uppercase()) && !word.contains(' ');
    word == "plt" || is_version
}

/// Whether a text is nothing but dots, numbers and known words.
fn is_from_compiler(suffix: &str) -> bool {
    let mut parts = suffix.split('.').filter(|part| !part.is_empty()).peekable();
    let has_parts = parts.peek().is_some();
    while let Some(part) = parts.next() {
        let is_numbered = parts.peek().is_some_and(|next| is_number(next));
        let is_known = WORDS.contains(&part) || (is_numbered && NUMBERED_WORDS.contains(&part));
        if !is_known && !is_number(part) {
            return false;
        }
    }
    has_parts
}

fn is_number(part: &str) -> bool {
    part.bytes().all(|byte| byte.is_ascii_digit())
}

/// A suffix as the page shows it: `._omp_fn.1` is `omp 1`.
pub fn badge(suffix: &str) -> String {
    if suffix.is_empty() {
        return String::new();
    }
    let plain = suffix.replace(" [clone ", "").replace(']', "");
    let plain = plain.trim_matches(['.', '@']);
    match plain.split_once('.').unwrap_or((plain, "")) {
        ("_omp_fn" | "omp_outlined", "") => "omp".to_owned(),
        ("_omp_fn" | "omp_outlined", number) => format!("omp {number}"),
        // Their number is a hash, which changes with each build.
        (word @ ("llvm" | "__uniq"), hash) if is_number(hash) => word.to_owned(),
        _ => plain.to_owned(),
    }
}
