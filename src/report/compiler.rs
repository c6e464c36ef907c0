//! The compiler and its flags, from the text that it records in the binary.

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
    /// The text is truncated, so a flag that is not listed may still have been used.
    pub cut: bool,
}

/// Compilers that spell their flags and their remarks alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompilerFamily {
    Gcc,
    /// Clang, Flang, AOCC and Arm's compilers.
    Llvm,
    /// icc and ifort.
    Intel,
    /// icx and ifx.
    IntelLlvm,
    Nvhpc,
}

impl CompilerFamily {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gcc => "GCC",
            Self::Llvm => "LLVM",
            Self::Intel | Self::IntelLlvm => "Intel",
            Self::Nvhpc => "NVHPC",
        }
    }
}

impl Compiler {
    /// `None` for a compiler that is not named, or not known.
    pub fn family(&self) -> Option<CompilerFamily> {
        let has = |signs: &[&str]| signs.iter().any(|sign| self.name.contains(sign));
        let families = [
            (
                CompilerFamily::IntelLlvm,
                has(&["oneAPI"]) || self.has_flag("--intel"),
            ),
            (CompilerFamily::Intel, has(&["Intel"])),
            (CompilerFamily::Gcc, has(&["GCC", "GNU"])),
            (
                CompilerFamily::Llvm,
                has(&["Clang", "Flang", "AOCC", "Arm "]),
            ),
            (CompilerFamily::Nvhpc, has(&["NVIDIA"])),
        ];
        families
            .into_iter()
            .find_map(|(family, fits)| fits.then_some(family))
    }

    /// Whether a flag that starts like this was seen.
    pub fn has_flag(&self, start: &str) -> bool {
        self.flags.iter().any(|flag| flag.starts_with(start))
    }

    /// The optimisation level that counts, such as `-O2`, if one was seen.
    pub fn level(&self) -> Option<&str> {
        let mut flags = self.flags.iter().map(String::as_str);
        flags.rfind(|flag| flag.starts_with("-O") || *flag == "-fast")
    }

    /// `None` where the text names neither compiler nor flag.
    pub fn parse(options: &str) -> Option<Self> {
        let cut = options.ends_with(CUT_MARK);
        let name = Producer::of(options).name();
        let mut flags: Vec<String> = OptionWord::split(options)
            .filter_map(|word| match word {
                OptionWord::Flag(flag) => Some(flag.to_owned()),
                OptionWord::WithArgument(flag, argument) => Some(format!("{flag} {argument}")),
                OptionWord::Other(_) => None,
            })
            .collect();
        // Flang puts its whole command in quotes.
        if let Some(last) = flags
            .last_mut()
            .filter(|last| last.matches('\'').count() == 1)
        {
            last.truncate(last.trim_end_matches('\'').len());
        }
        flags.dedup();
        (!name.is_empty() || !flags.is_empty()).then_some(Self { name, flags, cut })
    }

    /// The start of the text, up to the compiler's version. It parses to the same name, and holds
    /// no path.
    pub fn description(options: &str) -> String {
        Producer::of(options).description()
    }

    /// What a function, or the function of a loop, was built with.
    pub fn of_row(run: Run, row: RowId) -> Option<Self> {
        Self::parse(run.text(run.report.function_of(row), Metric::Options))
    }

    /// What most of the run's time was built with, by the options of each function.
    pub fn of_most_time(run: Run) -> Option<Self> {
        let mut coverages: FxHashMap<&str, f64> = FxHashMap::default();
        let mut leading = ("", -1.0);
        // Runs that share a column of options are of one binary, so they are weighed together.
        let column = run.report.raw.column(Metric::Options, run.index)?;
        let of_binary = || run.report.runs().filter(|other| column.is_of(other.index));
        for row in run.report.functions() {
            let options = run.text(row, Metric::Options);
            if !options.is_empty() {
                let coverage = coverages.entry(options).or_default();
                *coverage +=
                    (of_binary().map(|run| run.amount(row, Metric::Coverage))).sum::<f64>();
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
        match (self.level(), self.family()) {
            (Some(level), _) => level == "-O0",
            // Intel's compilers optimise unless they are given -g alone.
            (None, Some(CompilerFamily::Intel | CompilerFamily::IntelLlvm)) => {
                self.flags.iter().any(|flag| flag == "-g")
            }
            // AOCC's Clang optimises by default.
            (None, family) => {
                matches!(family, Some(CompilerFamily::Gcc | CompilerFamily::Llvm))
                    && !self.name.starts_with("AOCC")
            }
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

/// A part of the recorded text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptionWord<'a> {
    Flag(&'a str),
    /// A flag and the next word, as in `-D N=4`.
    WithArgument(&'a str, &'a str),
    /// The compiler's description, a file, or an option that only names one.
    Other(&'a str),
}

impl<'a> OptionWord<'a> {
    pub fn split(options: &'a str) -> impl Iterator<Item = Self> {
        let mut words = whole_words(options).split_whitespace();
        std::iter::from_fn(move || {
            let word = words.next()?;
            Some(if WITH_ARGUMENT.contains(&word) {
                Self::WithArgument(word, words.next()?)
            } else if word.len() > 1 && word.starts_with('-') && !names_file(word) {
                Self::Flag(word)
            } else {
                Self::Other(word)
            })
        })
    }
}

/// The last word of a truncated text may be the start of another flag.
fn whole_words(options: &str) -> &str {
    if !options.ends_with(CUT_MARK) {
        return options;
    }
    options.rsplit_once(' ').map_or("", |(whole, _)| whole)
}

/// How a compiler describes itself, before the first flag.
enum Producer<'a> {
    Known {
        name: &'static str,
        /// The text that it was recognised by.
        sign: &'static str,
        before_sign: &'a str,
        /// From the sign to the version, and the version.
        version: Option<(&'a str, &'a str)>,
    },
    /// Its first few words.
    Unknown(Vec<&'a str>),
}

impl<'a> Producer<'a> {
    fn of(options: &'a str) -> Self {
        let text = whole_words(options).split(" -").next().unwrap_or_default();
        for (sign, name) in PRODUCERS {
            if let Some((before_sign, after)) = text.split_once(sign) {
                let version = version_in(after)
                    .and_then(|version| Some((after.split_once(version)?.0, version)));
                return Self::Known {
                    name,
                    sign,
                    before_sign,
                    version,
                };
            }
        }
        let is_name = |word: &&str| !word.starts_with(['-', '<']) && !has_path_or_address(word);
        Self::Unknown(text.split(' ').take_while(is_name).take(4).collect())
    }

    fn name(&self) -> String {
        match self {
            Self::Known { name, version, .. } => match version {
                Some((_, version)) => format!("{name} {version}"),
                None => (*name).to_owned(),
            },
            Self::Unknown(words) => words.join(" "),
        }
    }

    fn description(&self) -> String {
        let Self::Known {
            sign,
            before_sign,
            version,
            ..
        } = *self
        else {
            return self.name();
        };
        let (before_version, version) = version.unwrap_or_default();
        if has_path_or_address(before_sign) || has_path_or_address(before_version) {
            format!("{sign} {version}")
        } else {
            [before_sign, sign, before_version, version].concat()
        }
    }
}

fn has_path_or_address(text: &str) -> bool {
    text.contains(['/', '\\', '@'])
}

fn names_file(flag: &str) -> bool {
    ["-c", "-o"].contains(&flag) || FILE_OPTIONS.iter().any(|option| flag.starts_with(option))
}

fn names_processor(flag: &str) -> bool {
    const TARGETS: [&str; 7] = ["-march=", "-mcpu=", "-x", "-ax", "-tp", "-mavx", "-fast"];
    // What distributions and conda build for, so that the code runs anywhere.
    const DEFAULTS: [&str; 5] = ["x86-64", "x86-64-v2", "nocona", "armv8-a", "generic"];
    let is_default = flag
        .split_once('=')
        .is_some_and(|(_, target)| DEFAULTS.contains(&target));
    !is_default && TARGETS.iter().any(|start| flag.starts_with(start))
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
