//! What the Compilation Options say of the compiler.

use rustc_hash::FxHashMap;

use super::{Metric, Run};
use crate::symbol::CUT_MARK;

/// The first text found gives the name, and the version follows it.
const PRODUCERS: [(&str, &str); 13] = [
    ("AOCC_", "AOCC"),
    ("Arm Toolchain for Linux", "Arm Toolchain"),
    ("Arm C/C++/Fortran Compiler", "Arm Compiler"),
    ("oneAPI DPC++/C++ Compiler", "Intel oneAPI"),
    ("Intel(R) Fortran", "Intel Fortran"),
    ("Intel(R) C", "Intel C/C++"),
    ("GNU Fortran", "GNU Fortran"),
    ("GNU ", "GCC"),
    ("Cray", "Cray"),
    ("NVIDIA", "NVIDIA HPC"),
    ("flang", "Flang"),
    ("rustc version", "rustc"),
    ("clang version", "Clang"),
];

/// Options whose argument is the next word.
const WITH_ARGUMENT: [&str; 4] = ["-D", "-U", "-mllvm", "-Xclang"];

/// Options that only name files, and so differ between any two builds.
const FILE_OPTIONS: [&str; 11] = [
    "-I",
    "-L",
    "-J",
    "-MD",
    "-MT",
    "-MF",
    "-isystem",
    "-dumpdir",
    "-module",
    "--driver-mode",
    "-ffile-prefix",
];

/// A compiler and the flags that it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Compiler {
    /// With its version, such as `AOCC 5.1.0`.
    pub name: String,
    pub flags: Vec<String>,
    /// MAQAO cut the text, so a flag that is not listed may still have been used.
    pub cut: bool,
}

impl Compiler {
    pub fn parse(options: &str) -> Option<Self> {
        let cut = options.ends_with(CUT_MARK);
        // The last word of a cut text may be the start of another flag.
        let whole = if cut {
            options.rsplit_once(' ').map_or("", |(whole, _)| whole)
        } else {
            options
        };
        let producer = whole.split(" -").next().unwrap_or(whole);
        let known = PRODUCERS
            .iter()
            .find_map(|(sign, name)| Some((name, producer.split_once(sign)?.1)));
        let name = match known {
            Some((name, after)) => {
                version_in(after).map_or((*name).to_owned(), |version| format!("{name} {version}"))
            }
            None => producer
                .split(' ')
                .take_while(|word| !word.starts_with(['/', '-']))
                .take(4)
                .collect::<Vec<_>>()
                .join(" "),
        };
        let mut flags = Vec::new();
        let mut words = whole.split_whitespace();
        while let Some(word) = words.next() {
            let names_file = ["-c", "-o"].contains(&word)
                || FILE_OPTIONS.iter().any(|option| word.starts_with(option));
            if WITH_ARGUMENT.contains(&word) {
                flags.extend(words.next().map(|argument| format!("{word} {argument}")));
            } else if word.len() > 1 && word.starts_with('-') && !names_file {
                flags.push(word.to_owned());
            }
        }
        flags.dedup();
        (!name.is_empty() || !flags.is_empty()).then_some(Self { name, flags, cut })
    }

    /// What most of the run's time was built with, by the options that the table gives each function.
    pub fn of_most_time(run: Run) -> Option<Self> {
        let mut coverages: FxHashMap<&str, f64> = FxHashMap::default();
        let mut leading = ("", -1.0);
        for row in run.report.functions() {
            let options = run.text(row, Metric::Options);
            if !options.is_empty() {
                let coverage = coverages.entry(options).or_default();
                *coverage += run.amount(row, Metric::Coverage);
                if *coverage > leading.1 {
                    leading = (options, *coverage);
                }
            }
        }
        Self::parse(leading.0)
    }

    /// Whether the flags are all there and none names a processor or instruction set.
    pub fn targets_no_processor(&self) -> bool {
        const TARGETS: [&str; 7] = ["-march=", "-mcpu=", "-x", "-ax", "-tp", "-mavx", "-fast"];
        let is_generic = |flag: &str| {
            flag == "-march=x86-64" || !TARGETS.iter().any(|start| flag.starts_with(start))
        };
        !self.cut && !self.flags.is_empty() && self.flags.iter().all(|flag| is_generic(flag))
    }

    /// The flags seen here and not in `other`.
    pub fn flags_not_in(&self, other: &Self) -> Vec<&str> {
        let others: rustc_hash::FxHashSet<&str> = other.flags.iter().map(String::as_str).collect();
        self.flags
            .iter()
            .map(String::as_str)
            .filter(|flag| !others.contains(flag))
            .collect()
    }
}

fn version_in(text: &str) -> Option<&str> {
    let mut words = text.split([' ', '-', '(', ')', ',']);
    words.find(|word| {
        word.contains('.')
            && word
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.')
    })
}
