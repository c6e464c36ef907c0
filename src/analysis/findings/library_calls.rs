//! Names time in libraries by the call that the program makes. A library's own function names say
//! little, and nothing if it is stripped.

use std::collections::BTreeMap;

use super::RuleContext;
use super::evidence::{is_library, is_misnamed};
use crate::analysis::assembly::{Body, Work};
use crate::report::samples::{Function, Location, Samples};
use crate::report::{Category, Metric, RowId, largest, largest_first};
use crate::symbol::{Symbol, file_name};

/// What a library does for the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LibraryWork {
    /// `pow`, `exp` and the like, one element at a time.
    Math,
    /// The same on whole vectors.
    VectorMath,
    /// BLAS, LAPACK or an FFT, which are tuned already.
    Numerics,
    Allocation,
    /// Copying and clearing memory.
    Copying,
    Strings,
    Sorting,
    RandomNumbers,
    /// Turning numbers into text, and back.
    TextConversion,
    InputOutput,
    /// The kernel, entered from the program's own code without a call.
    PageFaults,
    /// The kernel, and code that has no telling name.
    Unknown,
}

/// Parts of function names. The first that fits counts.
const BY_NAME: [(LibraryWork, &[&str]); 9] = [
    (
        LibraryWork::VectorMath,
        &["_zgv", "__svml_", "mkl_vml", "amd_vr", "armpl_v"],
    ),
    (
        LibraryWork::Numerics,
        &[
            "blas", "blis", "lapack", "gemm", "gemv", "fft", "mkl", "armpl",
        ],
    ),
    (LibraryWork::Sorting, &["qsort", "msort"]),
    (
        LibraryWork::TextConversion,
        &[
            "scanf", "printf", "strtod", "strtof", "strtol", "atof", "atoi", "num_put", "num_get",
        ],
    ),
    (
        LibraryWork::Allocation,
        &[
            "alloc",
            "free",
            "operator new",
            "operator delete",
            "_znw",
            "_zna",
            "_zdl",
            "_zda",
        ],
    ),
    (LibraryWork::Copying, &["memcpy", "memmove", "memset"]),
    (LibraryWork::RandomNumbers, &["rand"]),
    (
        LibraryWork::InputOutput,
        &[
            "fread",
            "fwrite",
            "fgets",
            "fputs",
            "getline",
            "libc_read",
            "libc_write",
        ],
    ),
    (
        LibraryWork::Strings,
        &[
            "strcmp",
            "strlen",
            "strcpy",
            "strcat",
            "strcasecmp",
            "strstr",
            "strchr",
            "memcmp",
        ],
    ),
];

const KERNEL: &str = "kernel";

impl LibraryWork {
    /// By the frame directly under the program's.
    fn of_entry(name: &str) -> Option<Self> {
        (name == KERNEL)
            .then_some(Self::PageFaults)
            .or_else(|| Self::of_name(name))
    }

    pub fn of_name(name: &str) -> Option<Self> {
        let lowered = name.to_ascii_lowercase();
        let listed = BY_NAME
            .iter()
            .find(|(_, parts)| parts.iter().any(|part| lowered.contains(part)));
        match listed {
            _ if is_misnamed(name) => None,
            Some(&(work, _)) => Some(work),
            None if ["read", "write", "pread", "pwrite"].contains(&name) => Some(Self::InputOutput),
            None => is_scalar_math(name).then_some(Self::Math),
        }
    }
}

pub fn is_scalar_math(name: &str) -> bool {
    math_function(name).is_some()
}

/// `pow` for `pow`, and `logf` for `__logf_fma`. `None` for a name that is not of the maths library.
pub fn math_function(name: &str) -> Option<&str> {
    const FUNCTIONS: [&str; 24] = [
        "pow", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "sin", "cos", "sincos",
        "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "sqrt", "cbrt", "hypot",
        "erf", "erfc",
    ];
    let stem = name
        .trim_start_matches('_')
        .trim_start_matches("ieee754_")
        .trim_start_matches("libm_")
        .split(['_', '@'])
        .next()
        .unwrap_or_default();
    let is_known = FUNCTIONS.contains(&stem)
        || stem
            .strip_suffix('f')
            .is_some_and(|stem| FUNCTIONS.contains(&stem));
    is_known.then_some(stem)
}

/// The time under one library function, as called from the program.
#[derive(Clone, Debug, PartialEq)]
pub struct ProgramCall {
    pub name: String,
    pub work: LibraryWork,
    pub percent: f64,
    /// The program's function that most of it is reached from. Chains can skip a function below it.
    pub caller: String,
    pub caller_row: Option<RowId>,
    pub line: Option<(String, u32)>,
    /// The caller's assembly has the very call.
    pub is_direct: bool,
    /// The table's rows in which that time is, each with its share of the run.
    pub rows: Vec<(RowId, f64)>,
}

#[derive(Default)]
struct CallTotals<'a> {
    by_caller: Vec<(&'a Location, f64)>,
    by_row: BTreeMap<RowId, f64>,
}

/// The largest first. Time in a parallel runtime, and time without callers, is in none of them.
pub fn program_calls(context: &RuleContext) -> Vec<ProgramCall> {
    let Some(samples) = context.samples() else {
        return Vec::new();
    };
    let whole = samples.total_weight() as f64;
    let mut totals: BTreeMap<&str, CallTotals> = BTreeMap::new();
    for stack in &samples.stacks {
        let frames = || stack.frames.iter().map(|&frame| samples.location(frame));
        let is_own = |location: &Location| is_program(samples.function_at(location));
        let Some(depth @ 1..) = frames().position(is_own) else {
            continue;
        };
        let [leaf, entry, caller] =
            [0, depth - 1, depth].map(|depth| samples.location(stack.frames[depth]));
        let Some(row) = samples.function_at(leaf).row else {
            continue;
        };
        let (entry, percent) = (
            samples.function_at(entry),
            100.0 * stack.weight as f64 / whole,
        );
        let name = if entry.module == KERNEL {
            KERNEL
        } else {
            &entry.name
        };
        if LibraryWork::of_entry(name).is_none() || context.run.category(row).is_parallel_runtime()
        {
            continue;
        }
        let total = totals.entry(name).or_default();
        *total.by_row.entry(row).or_default() += percent;
        match total
            .by_caller
            .iter_mut()
            .find(|(known, _)| *known == caller)
        {
            Some((_, share)) => *share += percent,
            None => total.by_caller.push((caller, percent)),
        }
    }
    let calls = totals
        .into_iter()
        .filter_map(|(name, total)| total.into_call(name, samples));
    largest_first(calls, |call| call.percent)
}

fn is_program(function: &Function) -> bool {
    !is_library(&function.module) && !function.name.is_empty() && !function.name.starts_with(".plt")
}

impl CallTotals<'_> {
    fn into_call(self, name: &str, samples: &Samples) -> Option<ProgramCall> {
        let &(caller, _) = largest(self.by_caller.iter(), |(_, percent)| *percent)?;
        Some(ProgramCall {
            name: public_name(name),
            work: LibraryWork::of_entry(name)?,
            percent: self.by_row.values().sum(),
            caller: Symbol::parse(&samples.function_at(caller).name).short,
            caller_row: samples.row_at(caller),
            line: caller
                .place
                .map(|place| (file_name(&samples.files[place.file]).to_owned(), place.line)),
            is_direct: false,
            rows: largest_first(self.by_row, |&(_, percent)| percent),
        })
    }
}

/// `sscanf` for glibc's `__isoc99_sscanf`, and `fprintf` for `__fprintf_chk`.
fn public_name(name: &str) -> String {
    let short = Symbol::parse(name).short;
    let mut name = short.trim_start_matches('_');
    for prefix in ["GI_", "_", "_", "isoc99_", "isoc23_", "libc_", "IO_"] {
        name = name.strip_prefix(prefix).unwrap_or(name);
    }
    name.trim_end_matches("_chk").to_owned()
}

/// The call of the hottest maths function, in the hottest loop that has one. The maths library keeps no frame
/// pointers, so call chains skip that loop, but its assembly names the function.
pub fn math_call_in_hot_loop(context: &RuleContext) -> Option<ProgramCall> {
    let report = context.run.report;
    let mut functions = context.hottest_functions(Category::MATH).into_iter();
    let sampled = functions.find_map(|(row, _)| math_function(report.name(row)));
    let loops = context
        .details
        .iter()
        .map(|(row, _)| row)
        .filter(|&row| !report.is_function(row));
    let loops = largest_first(loops, |&row| context.run.amount(row, Metric::SelfCoverage));
    loops.into_iter().find_map(|row| {
        let body = Body::of(context.run, context.details, row)?;
        let is_the_callee = |name: &str| {
            let is_for_errno = name.starts_with("sqrt") && body.errno_call().is_some();
            math_function(name).is_some_and(|name| sampled.is_none_or(|sampled| sampled == name))
                && !is_for_errno
        };
        let mut calls = body
            .doing(&[Work::Call])
            .into_iter()
            .filter(|call| !body.is_sampled || call.has_run);
        let call = calls.find(|call| call.callee.as_deref().is_some_and(is_the_callee))?;
        Some(ProgramCall {
            name: call.callee.clone()?,
            work: LibraryWork::Math,
            percent: context.category_percent(Category::MATH),
            caller: report.label(report.function_of(row)),
            caller_row: Some(row),
            line: call.spot.line.clone(),
            is_direct: true,
            rows: Vec::new(),
        })
    })
}
