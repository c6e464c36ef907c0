//! What kind of code a function is.

use crate::report::parse_number;
use crate::symbol::file_name;

/// One of MAQAO's categories, or a library that the user made a category of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Category<'a>(pub &'a str);

/// MAQAO's name and ours, in the order of the `cats` field of its CSV files.
const KNOWN: [(&str, &str); 10] = [
    ("Exe", "Application"),
    ("MPI", "MPI"),
    ("OMP", "OpenMP"),
    ("Math", "Math"),
    ("System", "System"),
    ("Pthread", "Pthread"),
    ("IO", "I/O"),
    ("String", "String"),
    ("Memory", "Memory"),
    ("Others", "Others"),
];

/// The first prefix that fits a shared library's name gives its category.
const BY_MODULE: [(&str, &[&str]); 7] = [
    ("OMP", &["libomp", "libiomp", "libgomp", "libnvomp"]),
    (
        "MPI",
        &[
            "libmpi",
            "libopen-pal",
            "mca_",
            "libfabric",
            "libuc",
            "libpsm",
        ],
    ),
    (
        "Math",
        &[
            "libm.",
            "libm-",
            "libmvec",
            "libimf",
            "libsvml",
            "liblapack",
            "libblis",
            "libmkl",
            "libopenblas",
            "libblas",
            "libfftw",
            "libarmpl",
        ],
    ),
    ("TBB", &["libtbb.", "libtbb_"]),
    ("Pthread", &["libpthread"]),
    ("System", &["ld-"]),
    ("Others", &["lib"]),
];

impl<'a> Category<'a> {
    pub const APPLICATION: Self = Self("Exe");
    pub const OPENMP: Self = Self("OMP");
    pub const MPI: Self = Self("MPI");
    pub const MATH: Self = Self("Math");
    pub const SYSTEM: Self = Self("System");
    pub const PTHREAD: Self = Self("Pthread");
    pub const TBB: Self = Self("TBB");
    pub const IO: Self = Self("IO");
    pub const STRING: Self = Self("String");
    pub const MEMORY: Self = Self("Memory");
    pub const OTHERS: Self = Self("Others");
    /// The libraries that run threads and ranks, and in which those wait.
    pub const RUNTIMES: [Self; 4] = [Self::OPENMP, Self::MPI, Self::TBB, Self::PTHREAD];

    /// MAQAO's names of the categories that it always has.
    pub fn standard_names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|(name, _)| *name)
    }

    /// An estimate for tables without a Categories column.
    pub fn of_module(module: &str) -> Self {
        match module {
            "Unknown module" | "[unknown]" => Self::OTHERS,
            _ if module == "[vdso]" || Self::is_kernel(module) => Self::SYSTEM,
            _ if is_shared_library(module) => BY_MODULE
                .iter()
                .find(|(_, prefixes)| prefixes.iter().any(|prefix| module.starts_with(prefix)))
                .map_or(Self::APPLICATION, |(name, _)| Self(name)),
            _ => Self::APPLICATION,
        }
    }

    /// Whether a module is the kernel or one of its drivers, which perf writes in brackets.
    pub fn is_kernel(module: &str) -> bool {
        const MAPPINGS: [&str; 6] = ["[unknown]", "[vdso]", "[heap]", "[stack", "[anon", "[JIT]"];
        let is_mapping = MAPPINGS.iter().any(|start| module.starts_with(start));
        module == "kernel"
            || module.starts_with("vmlinux")
            || module.ends_with(".ko")
            || module.contains(".ko.")
            || (module.starts_with('[') && !is_mapping)
    }

    /// Reads `System (%): 99.58 OMP (%): 0.41` as categories with their percentages.
    pub fn shares(cell: &'a str) -> impl Iterator<Item = (Self, f64)> {
        let mut rest = cell;
        std::iter::from_fn(move || {
            let (label, after) = rest.split_once(':')?;
            let after = after.trim_start();
            let (figure, after) = after.split_once(' ').unwrap_or((after, ""));
            rest = after;
            Some((Self::labelled(label), percentage(figure)?))
        })
    }

    /// Reads `OMP (%)`. MAQAO 2.15.0 also puts a dash before it.
    fn labelled(label: &'a str) -> Self {
        let name = label
            .trim_end_matches(['(', '%', ')', ' '])
            .trim_start_matches([' ', '-', ',', ';', '|']);
        let known = Self::standard_names().find(|known| known.eq_ignore_ascii_case(name));
        Self(known.unwrap_or(name))
    }

    /// Its name on the page. A library's category is named by its path, of which that is the end.
    pub fn title(self) -> &'a str {
        KNOWN
            .iter()
            .find(|(name, _)| *name == self.0)
            .map_or(file_name(self.0), |(_, title)| title)
    }

    /// Its index in the palette. All custom categories share the last one.
    pub fn hue(self) -> usize {
        Self::standard_names()
            .position(|name| name == self.0)
            .unwrap_or(KNOWN.len())
    }

    /// Whether it is the executable, or a library that the user asked MAQAO to single out.
    pub fn is_own_code(self) -> bool {
        let is_custom = !Self::standard_names().any(|name| name == self.0);
        self == Self::APPLICATION || is_custom && self != Self::TBB
    }

    /// Whether it is one of [`Self::RUNTIMES`].
    pub fn is_parallel_runtime(self) -> bool {
        Self::RUNTIMES.contains(&self)
    }
}

/// An executable's name may start with `lib` too, but has no `.so`.
fn is_shared_library(module: &str) -> bool {
    module.ends_with(".so") || module.contains(".so.")
}

fn percentage(figure: &str) -> Option<f64> {
    let figure = figure.trim_end_matches([',', ';']).replace(',', ".");
    let percent = parse_number(&figure)?;
    (0.0..=100.5).contains(&percent).then_some(percent)
}
