//! The story: what was changed at each step, and what came of it.

use crate::advice::{self, Analysis};

/// The threads of every step.
pub const THREADS: usize = 8;

/// One build of the program.
pub struct Step {
    pub name: &'static str,
    pub date: &'static str,
    pub options: &'static str,
    /// Texts of `heat.c`, and what replaces them.
    pub edits: &'static [(&'static str, &'static str)],
    pub diffuse: Kernel,
    pub residual: Kernel,
}

/// A function as one build compiled it.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// Its name in `assembly.txt`.
    pub listing: &'static str,
    /// Of its innermost loop.
    pub analysis: &'static Analysis,
    /// The time of a thread in its innermost loop.
    pub seconds: f64,
}

const SWAP_LOOPS: (&str, &str) = (
    "int i = 1; i < nx - 1; i++) {\n        for (int j = 1; j < ny - 1; j++",
    "int j = 1; j < ny - 1; j++) {\n        for (int i = 1; i < nx - 1; i++",
);
const NO_ATOMIC: (&str, &str) = ("        #pragma omp atomic\n", "");
const REDUCTION: (&str, &str) = (
    "0;\n\n    #pragma omp parallel for",
    "0;\n\n    #pragma omp parallel for simd reduction(+:sum)",
);

const fn kernel(listing: &'static str, analysis: &'static Analysis, seconds: f64) -> Kernel {
    Kernel {
        listing,
        analysis,
        seconds,
    }
}

pub const TORCH: Kernel = kernel("add_torch", &advice::TORCH, 0.8);
pub const OUTPUT: Kernel = kernel("write_frame", &advice::OUTPUT, 0.2);
const ATOMIC_SUM: Kernel = kernel("residual atomic", &advice::ATOMIC, 6.8);
const PACKED_STENCIL: Kernel = kernel("diffuse packed", &advice::PACKED, 6.4);

pub static STEPS: [Step; 6] = [
    Step {
        name: "01-baseline",
        date: "2025-03-03 09:12:40",
        options: "-O0 -g -fopenmp",
        edits: &[],
        diffuse: kernel("diffuse O0", &advice::UNOPTIMIZED, 104.0),
        residual: Kernel {
            seconds: 14.0,
            ..ATOMIC_SUM
        },
    },
    Step {
        name: "02-O2",
        date: "2025-03-03 09:41:05",
        options: "-O2 -g -fopenmp",
        edits: &[],
        diffuse: kernel("diffuse strided", &advice::STRIDED, 29.6),
        residual: ATOMIC_SUM,
    },
    Step {
        name: "03-swap-loops",
        date: "2025-03-03 14:26:18",
        options: "-O2 -g -fopenmp",
        edits: &[SWAP_LOOPS],
        diffuse: kernel("diffuse contiguous", &advice::CONTIGUOUS, 12.4),
        residual: ATOMIC_SUM,
    },
    Step {
        name: "04-native",
        date: "2025-03-04 10:03:52",
        options: "-O3 -march=haswell -g -fopenmp",
        edits: &[SWAP_LOOPS],
        diffuse: PACKED_STENCIL,
        residual: ATOMIC_SUM,
    },
    Step {
        name: "05-prefetch",
        date: "2025-03-04 11:15:27",
        options: "-O3 -march=haswell -fprefetch-loop-arrays -g -fopenmp",
        edits: &[SWAP_LOOPS],
        diffuse: kernel("diffuse prefetched", &advice::PACKED, 7.6),
        residual: ATOMIC_SUM,
    },
    Step {
        name: "06-reduction",
        date: "2025-03-05 16:48:09",
        options: "-O3 -march=haswell -g -fopenmp",
        edits: &[SWAP_LOOPS, NO_ATOMIC, REDUCTION],
        diffuse: PACKED_STENCIL,
        residual: kernel("residual reduction", &advice::REDUCTION, 1.2),
    },
];

/// A source file's name and text.
pub type Source = (&'static str, String);

impl Step {
    pub fn sources(&self) -> [Source; 3] {
        let mut heat = include_str!("program/heat.c").to_owned();
        for (old, new) in self.edits {
            assert!(heat.contains(old), "heat.c lacks {old}");
            heat = heat.replace(old, new);
        }
        [
            ("heat.c", heat),
            ("main.c", include_str!("program/main.c").to_owned()),
            ("grid.h", include_str!("program/grid.h").to_owned()),
        ]
    }
}
