//! What the Compilation Options say of the compiler.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Metric, RowId, Run};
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
    /// Reads a cell of Compilation Options. `None` where it names neither compiler nor flag.
    pub fn parse(options: &str) -> Option<Self> {
        let cut = options.ends_with(CUT_MARK);
        // The last word of a cut text may be the start of another flag.
        let whole_words = if cut {
            options.rsplit_once(' ').map_or("", |(whole, _)| whole)
        } else {
            options
        };
        let (name, flags) = (name_in(whole_words), flags_in(whole_words));
        (!name.is_empty() || !flags.is_empty()).then_some(Self { name, flags, cut })
    }

    /// What a function, or the function of a loop, was built with.
    pub fn of_row(run: Run, row: RowId) -> Option<Self> {
        Self::parse(run.text(run.report.function_of(row), Metric::Options))
    }

    /// What most of the run's time was built with, by the options of each function.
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
        !self.cut && !self.flags.is_empty() && !self.flags.iter().any(|flag| names_processor(flag))
    }

    /// Whether the flags are all there and leave the optimiser off.
    pub fn is_unoptimised(&self) -> bool {
        if self.cut || self.flags.is_empty() {
            return false;
        }
        let mut flags = self.flags.iter().rev();
        match flags.find(|flag| flag.starts_with("-O") || *flag == "-fast") {
            Some(level) => level == "-O0",
            // Intel's compilers optimise unless they are given -g alone. Others always do.
            None if self.name.starts_with("Intel") => self.flags.iter().any(|flag| flag == "-g"),
            None => ["GCC", "GNU", "Clang", "Flang"]
                .iter()
                .any(|name| self.name.starts_with(name)),
        }
    }

    /// The flags seen here and not in `other`.
    pub fn flags_not_in(&self, other: &Self) -> Vec<&str> {
        let others: FxHashSet<&str> = other.flags.iter().map(String::as_str).collect();
        self.flags
            .iter()
            .map(String::as_str)
            .filter(|flag| !others.contains(flag))
            .collect()
    }
}

/// The compiler describes itself before the first flag.
fn name_in(options: &str) -> String {
    let producer = options.split(" -").next().unwrap_or(options);
    for (sign, name) in PRODUCERS {
        if let Some((_, after)) = producer.split_once(sign) {
            return match version_in(after) {
                Some(version) => format!("{name} {version}"),
                None => name.to_owned(),
            };
        }
    }
    let words: Vec<&str> = producer
        .split(' ')
        .take_while(|word| !word.starts_with(['/', '-']))
        .take(4)
        .collect();
    words.join(" ")
}

fn flags_in(options: &str) -> Vec<String> {
    let mut flags = Vec::new();
    let mut words = options.split_whitespace();
    while let Some(word) = words.next() {
        if WITH_ARGUMENT.contains(&word) {
            flags.extend(words.next().map(|argument| format!("{word} {argument}")));
        } else if word.len() > 1 && word.starts_with('-') && !names_file(word) {
            flags.push(word.to_owned());
        }
    }
    flags.dedup();
    flags
}

fn names_file(flag: &str) -> bool {
    ["-c", "-o"].contains(&flag) || FILE_OPTIONS.iter().any(|option| flag.starts_with(option))
}

fn names_processor(flag: &str) -> bool {
    const TARGETS: [&str; 7] = ["-march=", "-mcpu=", "-x", "-ax", "-tp", "-mavx", "-fast"];
    flag != "-march=x86-64" && TARGETS.iter().any(|start| flag.starts_with(start))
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
