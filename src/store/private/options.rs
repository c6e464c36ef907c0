//! Of a compiler's record, its description and its optimisation flags are sent.

use super::stand_ins::{Hidden, StandIns};
use crate::report::{Compiler, OptionWord};
use crate::symbol::CUT_MARK;

/// How the switches of code generation start. A compiler refuses one that it does not know, so
/// their names are its own words and not the user's.
const SWITCHES: &[&str] = &[
    "-O",
    "-f",
    "-m",
    "-g",
    "-q",
    "-x",
    "-W",
    "-M",
    "-K",
    "-h",
    "-acc",
    "-armpl",
    "-ax",
    "-ip",
    "-no",
    "-parallel",
    "-pg",
    "-pipe",
    "-pthread",
    "-shared",
    "-simd",
    "-static",
    "-std",
    "-tp",
    "-unroll",
    "-vec",
    "--intel",
    "--param",
];

/// The switches whose value is one of the compiler's own words. Others may only have a number.
const WITH_KEYWORD: &[&str] = &[
    "--param",
    "-Mvect",
    "-armpl",
    "-fcf-protection",
    "-fexcess-precision",
    "-ffp-contract",
    "-ffp-model",
    "-flto",
    "-flto-partition",
    "-fopenmp",
    "-fopenmp-targets",
    "-fp-model",
    "-fsanitize",
    "-fveclib",
    "-fvect-cost-model",
    "-mabi",
    "-march",
    "-mcmodel",
    "-mcpu",
    "-mfloat-abi",
    "-mfpmath",
    "-mfpu",
    "-mprefer-vector-width",
    "-mrecip",
    "-msve-vector-bits",
    "-mtune",
    "-mveclibabi",
    "-qmkl",
    "-qopt-streaming-stores",
    "-qopt-zmm-usage",
    "-std",
    "-tp",
    "-x",
];

/// Any other macro is the user's, and its name alone may tell of a site or a customer.
const STANDARD_MACROS: [&str; 4] = ["NDEBUG", "_FORTIFY_SOURCE", "_GNU_SOURCE", "_OPENMP"];

/// The words of `-O2, -O3 or -Ofast is missing.`, which old reports have in place of the options.
const REMARK_WORDS: [&str; 3] = ["or", "is", "missing."];

/// The result parses to the same compiler, with each flag itself or a stand-in.
pub fn clear(options: &str, stand_ins: &mut StandIns) -> String {
    let is_remark = |word| REMARK_WORDS.contains(&word) || is_safe_switch(word);
    if options.split(' ').all(is_remark) {
        return options.to_owned();
    }
    let mut words = vec![Compiler::description(options)];
    let mut previous_flag = "";
    for word in OptionWord::split(options) {
        words.push(match word {
            OptionWord::Flag(flag) => clear_flag(flag, stand_ins),
            OptionWord::WithArgument(flag @ ("-D" | "-U"), name) => {
                format!("{flag} {}", clear_macro(name, stand_ins))
            }
            OptionWord::WithArgument(flag, passed_on) if is_internal_switch(passed_on) => {
                format!("{flag} {passed_on}")
            }
            OptionWord::WithArgument(flag, passed_on) => {
                format!("{flag} {}", clear_flag(passed_on, stand_ins))
            }
            OptionWord::Other(value) if is_safe_value(previous_flag, value) => value.to_owned(),
            OptionWord::Other(_) => String::new(),
        });
        previous_flag = match word {
            OptionWord::Flag(flag) if WITH_KEYWORD.contains(&flag) => flag,
            _ => "",
        };
    }
    let is_truncated = options.ends_with(CUT_MARK);
    if is_truncated {
        words.push(CUT_MARK.to_owned());
    }
    // One stand-in for all that was dropped keeps different records apart, and in their order.
    let kept = words.iter().flat_map(|word| word.split_whitespace());
    let is_whole = kept.count() == options.split_whitespace().count();
    if is_truncated || !is_whole || !options.starts_with(&words[0]) {
        words.insert(1, stand_ins.of(Hidden::Options, options));
    }
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

fn clear_flag(flag: &str, stand_ins: &mut StandIns) -> String {
    match (flag.split_at_checked(2), flag.split_once('=')) {
        _ if is_safe_switch(flag) => flag.to_owned(),
        (Some((start @ ("-D" | "-U"), name)), _) => {
            format!("{start}{}", clear_macro(name, stand_ins))
        }
        (_, Some((switch, value))) if is_safe_switch(switch) => {
            format!("{switch}={}", stand_ins.of(Hidden::Text, value))
        }
        _ => format!("-{}", stand_ins.of(Hidden::Flag, flag)),
    }
}

fn clear_macro(definition: &str, stand_ins: &mut StandIns) -> String {
    let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
    if STANDARD_MACROS.contains(&name) && is_number(value) {
        return definition.to_owned();
    }
    stand_ins.of(Hidden::Macro, definition)
}

fn is_safe_switch(flag: &str) -> bool {
    // Flang puts its whole command in quotes.
    let flag = flag.trim_end_matches(['\'', ',']);
    let (switch, value) = flag.split_once('=').unwrap_or((flag, ""));
    SWITCHES.iter().any(|start| switch.starts_with(start))
        && is_made_of(switch, "-_.+")
        && (value.is_empty() || is_safe_value(switch, value))
}

/// LLVM's own switches, such as the `-inline-threshold=900` after `-mllvm`, start in any way.
fn is_internal_switch(flag: &str) -> bool {
    let (switch, value) = flag.split_once('=').unwrap_or((flag, "1"));
    let is_lower_case = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    switch.starts_with('-') && switch.chars().all(is_lower_case) && is_number(value)
}

fn is_safe_value(switch: &str, value: &str) -> bool {
    if WITH_KEYWORD.contains(&switch) {
        is_made_of(value, "-_.+,=()")
    } else {
        !switch.is_empty() && is_number(value)
    }
}

/// A longer one may be a seed or an id.
fn is_number(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}

fn is_made_of(text: &str, signs: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
}
