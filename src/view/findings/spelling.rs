//! Flags and directives as each compiler and language spells them. GCC's stand for an unknown one.

use crate::report::CompilerFamily::{Gcc, Intel, IntelLlvm, Llvm, Nvhpc};
use crate::report::{Compiler, CompilerFamily, Details, Metric, RowId, Run, largest};

/// What advice is spelled for.
#[derive(Clone, Copy)]
pub struct Toolchain {
    pub compiler: Option<CompilerFamily>,
    pub is_fortran: bool,
}

impl Toolchain {
    /// That of a row of the program. A library's row has that of the program's hottest loop.
    pub fn of(run: Run, details: &Details, row: Option<RowId>) -> Self {
        let report = run.report;
        let with_source = |&row: &RowId| report.site(row).is_some_and(|site| site.lines.is_some());
        let hottest_loop = || {
            largest(report.loops().filter(with_source), |&row| {
                run.amount(row, Metric::SelfCoverage)
            })
        };
        let row = row.filter(with_source).or_else(hottest_loop);
        let compiler = row
            .and_then(|row| Compiler::of_row(run, row))
            .or_else(|| run.info().compiler.clone());
        let of_remarks = || Some(details.remarks().first()?.compiler);
        let file = row
            .and_then(|row| report.site(row))
            .map_or("", |site| report.text(site.file));
        Self {
            compiler: compiler
                .as_ref()
                .and_then(Compiler::family)
                .or_else(of_remarks),
            is_fortran: file
                .rsplit_once('.')
                .is_some_and(|(_, extension)| extension.starts_with(['f', 'F'])),
        }
    }
}

pub fn simd_directive(toolchain: Toolchain, clause: &str) -> String {
    let sentinel = if toolchain.is_fortran {
        "!$omp"
    } else {
        "#pragma omp"
    };
    let flag = match toolchain.compiler {
        Some(Intel | IntelLlvm) => "-qopenmp-simd",
        Some(Nvhpc) => "-mp",
        // Classic Flang and AOCC's know the directive only with all of OpenMP.
        Some(Llvm) if toolchain.is_fortran => "-fopenmp",
        Some(Gcc | Llvm) | None => "-fopenmp-simd",
    };
    format!("{sentinel} simd{clause} (with {flag})")
}

pub fn native_target(toolchain: Toolchain) -> &'static str {
    match toolchain.compiler {
        Some(Intel | IntelLlvm) => "-xHost",
        Some(Nvhpc) => "-tp=native",
        Some(Gcc | Llvm) | None => "-march=native",
    }
}

pub fn wide_vectors(toolchain: Toolchain) -> &'static str {
    match toolchain.compiler {
        Some(Intel) => "-qopt-zmm-usage=high",
        Some(Nvhpc) => "-Mvect=simd:512",
        Some(Gcc | Llvm | IntelLlvm) | None => "-mprefer-vector-width=512",
    }
}

pub fn vector_math(toolchain: Toolchain) -> &'static str {
    match toolchain.compiler {
        Some(Intel | IntelLlvm) => "-O3 -fp-model=fast",
        Some(Nvhpc) => "-fast",
        Some(Llvm) => "-O3 -ffast-math -fveclib=libmvec",
        Some(Gcc) | None => "-O3 -ffast-math",
    }
}

pub fn remarks(toolchain: Toolchain) -> &'static str {
    match toolchain.compiler {
        Some(Gcc) => "-g -fopt-info-vec-all=build.opt",
        Some(Llvm) => "-g -fsave-optimization-record",
        Some(Intel | IntelLlvm) => "-g -qopt-report=2",
        Some(Nvhpc) => "-gopt -Minfo=vect",
        None => "its report on (-fopt-info-vec-all for GCC, -fsave-optimization-record for Clang)",
    }
}

pub fn one_precision(toolchain: Toolchain) -> &'static str {
    if toolchain.is_fortran {
        "with one kind for its variables and constants"
    } else {
        "with one type for its variables, and 0.5f and sqrtf beside floats"
    }
}
