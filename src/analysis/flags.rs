//! Which compiler flags matter. GCC records a hundred of them, and few explain a change in time.

use crate::report::{Compiler, Run};

/// How the flags of each kind start, the most important kind first.
#[rustfmt::skip]
const KINDS: [&[&str]; 7] = [
    &["-O", "-fast"],
    &["-march=", "-mcpu=", "-x", "-ax", "-tp", "-mprefer-vector-width", "-qopt-zmm", "-msve-vector"],
    &[
        "-ffast-math", "-fno-math-errno", "-funsafe-math", "-fassociative-math", "-ffinite-math",
        "-freciprocal-math", "-fno-trapping-math", "-ffp-", "-fp-model", "-fveclib", "-mveclib",
        "-mrecip", "-qmkl", "-armpl",
    ],
    &["-fopenmp", "-fiopenmp", "-qopenmp", "-fopenacc", "-acc"],
    &["-flto", "-ipo", "-fwhole-program", "-fprofile-use"],
    &["-D", "-U"],
    &[
        "-funroll", "-fno-unroll", "-unroll", "-ftree-", "-fno-tree-", "-fvectorize", "-fno-vectorize",
        "-fvect-", "-no-vec", "-finline", "-fno-inline", "-fprefetch", "-floop-", "-fsanitize",
    ],
];
const TARGET: usize = 1;
/// These name a target only without `-march`, which GCC records as all that it implies.
const INSTRUCTION_SETS: [&str; 3] = ["-mavx", "-mfma", "-msse4"];
/// Defaults, and `-x` without its argument.
const MEANINGLESS: [&str; 3] = ["-march=x86-64", "-march=armv8-a", "-x"];

/// The place of a flag's kind in [`KINDS`]. `None` for a flag that seldom matters.
fn kind(flag: &str) -> Option<usize> {
    let is_of = |starts: &&[&str]| {
        let is_start = |start: &&str| match *start {
            "-fast" => flag == "-fast",
            start => flag.starts_with(start),
        };
        starts.iter().any(is_start)
    };
    KINDS
        .iter()
        .position(is_of)
        .filter(|_| !MEANINGLESS.contains(&flag))
}

/// Those of a build's flags that matter, the most important first.
pub fn notable(compiler: &Compiler) -> Vec<&str> {
    let flags = || compiler.flags.iter().map(String::as_str);
    let has_target = flags().any(|flag| kind(flag) == Some(TARGET));
    let level = flags().rfind(|flag| flag.starts_with("-O"));
    let mut ranked: Vec<(usize, &str)> = Vec::new();
    for flag in flags().filter(|&flag| !flag.starts_with("-O") || Some(flag) == level) {
        let is_target = !has_target && INSTRUCTION_SETS.iter().any(|set| flag.starts_with(set));
        if let Some(kind) = kind(flag).or(is_target.then_some(TARGET))
            && !ranked.contains(&(kind, flag))
        {
            ranked.push((kind, flag));
        }
    }
    ranked.sort_by_key(|&(kind, _)| kind);
    ranked.into_iter().map(|(_, flag)| flag).collect()
}

/// The flags that matter in a run's build. `None` if it records no flags.
pub fn of_run(run: Run<'_>) -> Option<Vec<&str>> {
    let compiler = run.info().compiler.as_ref()?;
    (!compiler.flags.is_empty()).then(|| notable(compiler))
}

/// The flags that matter in `run` and that `other` is known to lack.
pub fn added<'a>(other: Run, run: Run<'a>) -> Option<Vec<&'a str>> {
    other.info().compiler.as_ref().filter(|known| !known.cut)?;
    let (others, mut flags) = (of_run(other)?, of_run(run)?);
    flags.retain(|flag| !others.contains(flag));
    Some(flags)
}

/// The flags of `own` that `other` lacks, those that matter first. Those that the compiler added
/// by itself are left out.
pub fn only_in<'a>(own: &'a Compiler, other: &Compiler) -> Vec<&'a str> {
    const ADDED_BY_DRIVER: [&str; 3] = ["--param", "-fpre-include", "-fintrinsic-modules-path"];
    let (notable, mut flags) = (notable(own), own.flags_not_in(other));
    // For -march=native, GCC records each instruction set as on or off.
    let is_target_expanded = own.flags.iter().any(|flag| flag == "-mmmx");
    flags.retain(|flag| {
        let is_added = is_target_expanded && flag.starts_with("-m")
            || ADDED_BY_DRIVER.iter().any(|start| flag.starts_with(start));
        notable.contains(flag) || !is_added
    });
    flags.sort_by_key(|flag| {
        notable
            .iter()
            .position(|notable| notable == flag)
            .unwrap_or(usize::MAX)
    });
    flags
}
