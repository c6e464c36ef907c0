//! For each problem of a loop: its cause in a sentence, one thing to try with its risk, and how to
//! see that it worked. `docs/findings.md` has the gain that was measured for each.

use super::spelling::Toolchain;
use super::{FindingWords, spelling};
use crate::analysis::findings::diagnosis::{MissingEvidence, Problem};

const CAUSE_NOT_KNOWN: &str = "The cause is not known.";
const SHOWS_PACKED: &str = "Its assembly should then have packed instructions.";
const MUST_BE_INDEPENDENT: &str =
    "Results are wrong if an iteration reads what an earlier one wrote.";

pub struct Remedy {
    /// Its tag in the JSON export: never change one. `None` where the cause is not known.
    pub cause: Option<&'static str>,
    pub badge: &'static str,
    pub explanation: String,
    pub next_step: String,
    pub check: String,
}

impl Remedy {
    pub fn new(
        cause: &'static str,
        badge: &'static str,
        explanation: &str,
        next_step: &str,
        check: &str,
    ) -> Self {
        Self {
            cause: Some(cause),
            badge,
            explanation: explanation.to_owned(),
            next_step: next_step.to_owned(),
            check: check.to_owned(),
        }
    }

    /// `next_step` says what would show the cause.
    pub fn unknown(badge: &'static str, next_step: &str) -> Self {
        Self {
            cause: None,
            ..Self::new("", badge, CAUSE_NOT_KNOWN, next_step, "")
        }
    }
}

impl From<Remedy> for FindingWords {
    fn from(remedy: Remedy) -> Self {
        Self {
            badge: remedy.badge,
            cause: remedy.cause,
            explanation: remedy.explanation,
            next_step: remedy.next_step,
            check: remedy.check,
            ..Self::default()
        }
    }
}

pub fn remedy(problem: &Problem, toolchain: Toolchain) -> Remedy {
    let simd = |clause| spelling::simd_directive(toolchain, clause);
    match problem {
        Problem::NoOptimization => no_optimization("it"),
        Problem::MathErrno => Remedy::new(
            "math_errno",
            "errno",
            "sqrt must set errno, which needs a branch and a call that keep the loop from being vectorised.",
            "Add -fno-math-errno, unless the program reads errno after maths calls. Results do not change.",
            "The call to sqrt should be gone, and the square root packed. If the loop also sums, it stays scalar until the sum may be reordered.",
        ),
        Problem::AliasCheck => Remedy::new(
            "alias_check",
            "alias check",
            "A run-time test for overlapping arrays fails, so the fallback runs instead of the vectorised loop.",
            &format!("Put {} on the loop. {MUST_BE_INDEPENDENT}", simd("")),
            "Only the vectorised copy should be left, and have the time.",
        ),
        Problem::Remainder => Remedy::new(
            "remainder_loop",
            "remainder",
            "The loop runs too few iterations for its vectors, so the time is in its remainder.",
            "Make its trip count a compile-time constant, so that the compiler unrolls it whole. That fixes the size at build time, and the compiler may then vectorise the loop around it, which can be slower.",
            "The remainder loop should be gone.",
        ),
        Problem::ScalarCopy => Remedy {
            cause: Some("scalar_copy"),
            explanation: "The compiler vectorised this loop, but the copy that runs is scalar. Why is not known.".to_owned(),
            ..Remedy::unknown("scalar copy", "Count its iterations in a test run. With few, it never reaches its vectors; with many, a run-time test sends it here.")
        },
        Problem::MathCall(name) => math_call(name, toolchain),
        Problem::Atomics => atomics(toolchain),
        Problem::Divisions => Remedy::new(
            "divisions",
            "divisions",
            "The time goes to divisions and square roots.",
            "Do fewer: compute a reciprocal or a root once, outside the loop if it does not change, and multiply by it. The last bit of results can change.",
            "Fewer of its samples should follow a division or a square root.",
        ),
        Problem::IntegerDivisions => Remedy::new(
            "integer_divisions",
            "divisions",
            "The time goes to integer divisions or remainders.",
            "Replace them by a counter that wraps around, or by nested loops. Results do not change.",
            "Its assembly should have no division left.",
        ),
        Problem::MixedPrecision => Remedy::new(
            "mixed_precision",
            "conversions",
            "It mixes single and double precision, and pays for the conversions between them.",
            &format!("Keep its expressions in one precision, {}. Rounding changes.", spelling::one_precision(toolchain)),
            "Its assembly should have no conversion left.",
        ),
        Problem::Gathers => Remedy::new(
            "gathers",
            "gathers",
            "It fetches the elements of its vectors one by one, with gathers or scatters.",
            "Store what it reads contiguously and in the order of use, one array for each field. All other code that uses the data must follow.",
            "Plain vector loads should replace the gathers.",
        ),
        Problem::InterleavedData => Remedy::new(
            "interleaved_data",
            "shuffles",
            "Its data is interleaved, so each vector is put together with shuffles.",
            "Use one array for each field instead of an array of structures. All other code that uses the data must follow.",
            "Most shuffles should be gone from its assembly.",
        ),
        Problem::Strides => Remedy::new(
            "strided_access",
            "strides",
            "It walks across an array's rows, and uses one element of each cache line.",
            &format!("Swap it with the loop around it, so that the {} index varies fastest. That needs iterations that can run in either order.", if toolchain.is_fortran { "first" } else { "last" }),
            "Its addresses should then advance by one element or one vector.",
        ),
        Problem::SerialSum => Remedy::new(
            "serial_sum",
            "serial sum",
            "The compiler must keep the order of a floating-point sum, so each addition waits for the one before.",
            &format!("Put {} on the loop. The sum is then rounded in another order.", simd(" reduction(+:sum)")),
            SHOWS_PACKED,
        ),
        Problem::Memory => Remedy::new(
            "memory",
            "memory",
            "It waits for its loads and stores, so it is probably limited by memory. Wider vectors would gain little.",
            "Move less data: fuse it with the loop that makes or uses the same arrays, or work in blocks that fit the cache. The dependences must allow that order.",
            "The loops together should take less time. If it is no faster per element on a small input, memory is not the limit.",
        ),
        Problem::AssumedDependence => Remedy::new(
            "assumed_dependence",
            "dependence",
            "The compiler cannot prove that the iterations are independent, so the loop is not vectorised.",
            &format!("Put {} on the loop. {MUST_BE_INDEPENDENT}", simd("")),
            SHOWS_PACKED,
        ),
        Problem::VectoriserOff => Remedy::new(
            "vectoriser_off",
            "needs -O3",
            "GCC does not vectorise such a loop below -O3.",
            "Build with -O3. Results do not change, and the code grows.",
            SHOWS_PACKED,
        ),
        Problem::GenericTarget => Remedy::new(
            "generic_target",
            "generic build",
            "It is built for a generic x86 processor, and uses only 128-bit vectors.",
            &format!("Add {}, and build on the machine that runs it. The program may then not run on older processors.", spelling::native_target(toolchain)),
            "Its assembly should use YMM or ZMM registers.",
        ),
        Problem::NarrowVectors => Remedy::new(
            "narrow_vectors",
            "narrow vectors",
            "It uses 256-bit vectors on a processor that has 512 bits.",
            &format!("Add {}. Some processors lower their clock for that, so measure the whole run.", spelling::wide_vectors(toolchain)),
            "Its assembly should use ZMM registers.",
        ),
        Problem::Unknown(missing) => Remedy::unknown("hot loop", &what_would_show(*missing, toolchain)),
    }
}

pub fn no_optimization(module: &str) -> Remedy {
    Remedy::new(
        "no_optimization",
        "not optimised",
        "The compiler's optimiser is off, which hides any other cause.",
        &format!("Build {module} with -O2, and profile again. Results do not change."),
        "Its loops should keep their variables in registers.",
    )
}

pub fn atomics(toolchain: Toolchain) -> Remedy {
    Remedy::new(
        "atomics",
        "atomics",
        "Threads update shared data atomically, which is work and not waiting.",
        &format!(
            "Replace the atomics by a {} clause. Each thread then needs its own copy, and sums are rounded in another order.",
            if toolchain.is_fortran {
                "REDUCTION(+:x)"
            } else {
                "reduction(+:x)"
            }
        ),
        "The atomic updates should be gone from the profile.",
    )
}

pub fn math_call(name: &str, toolchain: Toolchain) -> Remedy {
    let explanation = format!("It calls {name} for one element at a time.");
    let check = format!("{name} should be gone from the profile.");
    match spelling::vector_math(toolchain) {
        _ if name.starts_with("pow") => Remedy::new(
            "pow_call",
            "calls pow",
            &explanation,
            "If the exponent is a constant, write the power as products, with sqrt for a half: x * sqrt(x) for 1.5. The last bit of results can change.",
            &check,
        ),
        flags => Remedy::new(
            "scalar_math_call",
            "maths calls",
            &explanation,
            &format!(
                "Let the compiler call a vector version: {flags}. Results change in their last bits, and infinities and NaN are no longer handled."
            ),
            &check,
        ),
    }
}

fn what_would_show(missing: MissingEvidence, toolchain: Toolchain) -> String {
    match missing {
        MissingEvidence::Folder => "Open the whole experiment folder, or a link that includes its code: the loop's assembly and samples can show it.".to_owned(),
        MissingEvidence::DebugInformation => "Build with -g and profile again, so that the time and the compiler's remarks can be put on source lines.".to_owned(),
        MissingEvidence::Remarks => format!("The compiler can say whether it is vectorised, and why not. Build with {}, and add what it writes to this report.", spelling::remarks(toolchain)),
        MissingEvidence::TripCounts => "The time on its source lines shows whether that is work of its own. If it is the start and end of its inner loops, count their iterations.".to_owned(),
        MissingEvidence::HardwareCounters => "Hardware counters would show whether it waits for memory or for branches: run it under perf stat -d.".to_owned(),
    }
}
