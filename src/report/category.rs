//! What kind of code a function is.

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

/// The first prefix that fits a module's name gives its category.
const BY_MODULE: [(&str, &[&str]); 6] = [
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
            "libmkl",
            "libopenblas",
            "libblas",
            "libfftw",
            "libarmpl",
        ],
    ),
    ("Pthread", &["libpthread"]),
    ("System", &["ld-", "[vdso]"]),
    ("Others", &["lib"]),
];

impl<'a> Category<'a> {
    pub const APPLICATION: Self = Self("Exe");
    pub const OPENMP: Self = Self("OMP");
    pub const MPI: Self = Self("MPI");
    pub const SYSTEM: Self = Self("System");

    pub fn standard_names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|(name, _)| *name)
    }

    /// An estimate for tables without a Categories column.
    pub fn of_module(module: &str) -> Self {
        let fits = |prefixes: &[&str]| prefixes.iter().any(|prefix| module.starts_with(prefix));
        match BY_MODULE.iter().find(|(_, prefixes)| fits(prefixes)) {
            Some((name, _)) => Self(name),
            None if module == "kernel" => Self::SYSTEM,
            None => Self::APPLICATION,
        }
    }

    /// Reads `System (%): 99.58 OMP (%): 0.41` as categories with their percentages.
    pub fn shares(cell: &'a str) -> impl Iterator<Item = (Self, f64)> {
        let mut rest = cell;
        std::iter::from_fn(move || {
            let (name, after) = rest.split_at(memchr::memchr(b':', rest.as_bytes())?);
            let after = after[1..].trim_start();
            let (share, after) = after.split_once(' ').unwrap_or((after, ""));
            rest = after;
            // MAQAO 2.15.0 puts a dash between the categories.
            let name = name
                .trim_end_matches(['(', '%', ')', ' '])
                .trim_start_matches([' ', '-', ',', ';', '|']);
            let known = Self::standard_names().find(|known| known.eq_ignore_ascii_case(name));
            let share = share
                .trim_end_matches([',', ';'])
                .replace(',', ".")
                .parse()
                .ok()?;
            (0.0..=100.5)
                .contains(&share)
                .then_some((Self(known.unwrap_or(name)), share))
        })
    }

    pub fn title(self) -> &'a str {
        KNOWN
            .iter()
            .find(|(name, _)| *name == self.0)
            .map_or(self.0, |(_, title)| title)
    }

    pub fn titled(title: &'a str) -> Self {
        Self(
            KNOWN
                .iter()
                .find(|(_, known)| *known == title)
                .map_or(title, |(name, _)| name),
        )
    }

    /// Its place in the palette. All libraries share the last one.
    pub fn hue(self) -> usize {
        Self::standard_names()
            .position(|name| name == self.0)
            .unwrap_or(KNOWN.len())
    }

    pub fn is_parallel_runtime(self) -> bool {
        self == Self::OPENMP || self == Self::MPI
    }
}
