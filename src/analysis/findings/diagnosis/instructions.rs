//! The tests that read a loop's instructions and their samples.

use super::{Conclusion, Problem, Suspect};
use crate::analysis::assembly::{Body, Step, Work};
use crate::analysis::findings::evidence::{Evidence, SlowWork};
use crate::analysis::findings::library_calls::is_scalar_math;
use crate::report::details::Topic;
use crate::report::{Category, Compiler, CompilerFamily, Metric, largest};

const DIVISIONS: [Work; 2] = [Work::Division, Work::SquareRoot];
const FLOATING_POINT: [Work; 4] = [
    Work::Addition,
    Work::Arithmetic,
    Work::Division,
    Work::SquareRoot,
];

fn cost(steps: &[&Step]) -> f64 {
    steps.iter().map(|step| step.cost).sum()
}

/// How many instructions do this work, and what part of the loop's samples waited for them.
fn evidence_of(body: &Body, work: SlowWork, steps: &[&Step]) -> Option<Evidence> {
    Some(Evidence::Instructions {
        spot: largest(steps.iter(), |step| step.cost)?.spot.clone(),
        work,
        count: steps.len(),
        percent: body.is_sampled.then(|| cost(steps)),
    })
}

pub fn math_errno(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect.body.as_ref().filter(|body| !body.is_vectorised())?;
    let call = body.errno_call().filter(|call| !call.has_run)?;
    // Any other call would keep the loop scalar all the same.
    if body
        .doing(&[Work::Call])
        .iter()
        .any(|other| other.callee != call.callee)
    {
        return None;
    }
    let of_call = Evidence::ErrnoCall {
        spot: call.spot.clone(),
        is_sampled: body.is_sampled,
    };
    let divisions = body.doing(&DIVISIONS);
    let of_divisions = evidence_of(body, SlowWork::Divisions, &divisions)
        .filter(|_| body.is_sampled && cost(&divisions) >= 40.0);
    let of_recurrence = body
        .has_recurrence()
        .then(|| Evidence::Recurrence(body.steps[0].spot.clone()));
    Some(Conclusion::new(
        Problem::MathErrno,
        [Some(of_call), of_divisions, of_recurrence]
            .into_iter()
            .flatten(),
    ))
}

pub fn math_call(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect.body.as_ref().filter(|body| !body.is_vectorised())?;
    let calls = body.doing(&[Work::Call]);
    // Without samples, a call runs if no branch can skip it and the library has time.
    let do_all_run = !body.is_sampled
        && body.doing(&[Work::Branch]).len() == 1
        && suspect.context.category_percent(Category::MATH) >= 1.0;
    let runs = |call: &&&Step| do_all_run || body.is_sampled && call.has_run;
    let (call, name) = calls.iter().filter(runs).find_map(|call| {
        Some((
            call,
            call.callee.clone().filter(|name| is_scalar_math(name))?,
        ))
    })?;
    let evidence = Evidence::Call {
        spot: call.spot.clone(),
        name: name.clone(),
    };
    Some(Conclusion::new(Problem::MathCall(name), [evidence]))
}

/// The kind of instruction that most samples wait for, if they are enough for that kind.
pub fn slowest_instructions(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect.body.as_ref().filter(|body| body.is_sampled)?;
    let strided = body.strided_accesses(suspect.parent.as_ref());
    let stride = SlowWork::StridedAccesses(strided.iter().find_map(|&(_, bytes)| bytes));
    let sums = if may_reorder(suspect) {
        Vec::new()
    } else {
        body.sums()
    };
    let candidates = [
        (
            Problem::Atomics,
            SlowWork::Atomics,
            body.doing(&[Work::Atomic]),
            30.0,
        ),
        (
            Problem::Divisions,
            SlowWork::Divisions,
            body.doing(&DIVISIONS),
            40.0,
        ),
        (
            Problem::IntegerDivisions,
            SlowWork::IntegerDivisions,
            body.doing(&[Work::IntegerDivision]),
            30.0,
        ),
        (
            Problem::MixedPrecision,
            SlowWork::PrecisionChanges,
            body.doing(&[Work::PrecisionChange]),
            25.0,
        ),
        (
            Problem::Gathers,
            SlowWork::Gathers,
            body.doing(&[Work::Gather, Work::Scatter]),
            25.0,
        ),
        (
            Problem::Strides,
            stride,
            strided.iter().map(|&(step, _)| step).collect(),
            30.0,
        ),
        (Problem::SerialSum, SlowWork::Sums, sums, 50.0),
    ];
    let enough = candidates
        .into_iter()
        .filter(|(_, _, steps, least)| cost(steps) >= *least);
    let (problem, work, steps, _) = largest(enough, |(_, _, steps, _)| cost(steps))?;
    Some(Conclusion::new(problem, evidence_of(body, work, &steps)))
}

/// A vectorised loop that spends many of its instructions on bringing data into shape.
pub fn data_layout(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect.body.as_ref().filter(|body| body.is_vectorised())?;
    let share = |steps: &[&Step]| {
        if body.is_sampled {
            cost(steps)
        } else {
            100.0 * steps.len() as f64 / body.steps.len() as f64
        }
    };
    let conversions = body.doing(&[Work::PrecisionChange]);
    // Each also halves the elements in the vectors of all the work that follows it.
    if conversions.len() >= 2 && share(&conversions) >= 15.0 {
        return Some(Conclusion::new(
            Problem::MixedPrecision,
            evidence_of(body, SlowWork::PrecisionChanges, &conversions),
        ));
    }
    let gathers = body.doing(&[Work::Gather, Work::Scatter]);
    if !body.is_sampled && share(&gathers) >= 5.0 {
        return Some(Conclusion::new(
            Problem::Gathers,
            evidence_of(body, SlowWork::Gathers, &gathers),
        ));
    }
    // Shuffles also serve to reach neighbours or to widen integers, in loops whose strides are all 1.
    let has_unit_strides = suspect
        .cqa_path()
        .is_some_and(|path| path.figures.strides.other == Some(0.0));
    let shuffles = body.doing(&[Work::Shuffle]);
    (!has_unit_strides && shuffles.len() * 10 >= body.steps.len() * 3).then(|| {
        Conclusion::new(
            Problem::InterleavedData,
            evidence_of(body, SlowWork::Shuffles, &shuffles),
        )
    })
}

/// CQA finds the divider to be the limit. On some processors samples skid too far to show that, but
/// they must then be on the lines that divide.
pub fn divider_limit(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect
        .body
        .as_ref()
        .filter(|body| body.doing(&[Work::Branch, Work::Call]).len() == 1)?;
    let bound = suspect
        .cqa_path()?
        .advice_on(Topic::ExpensiveMath)?
        .bound
        .filter(|bound| bound.speedup >= 1.5)?;
    let divisions = body.doing(&DIVISIONS);
    let is_on_their_lines = |step: &&Step| {
        divisions
            .iter()
            .any(|division| division.spot.line.is_some() && division.spot.line == step.spot.line)
    };
    let on_their_lines: f64 = body
        .steps
        .iter()
        .filter(is_on_their_lines)
        .map(|step| step.samples)
        .sum();
    let evidence = Evidence::DividerCycles {
        spot: divisions.first()?.spot.clone(),
        bound,
    };
    (!body.is_sampled || on_their_lines >= 40.0)
        .then(|| Conclusion::new(Problem::Divisions, [evidence]))
}

/// CQA assumes that all data is in L1, so it cannot see this.
pub fn memory(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect.body.as_ref()?;
    let (accesses, operations) = (body.accesses(), body.doing(&FLOATING_POINT).len());
    let is_slow_anyway =
        |step: &&&Step| DIVISIONS.contains(&step.work) || step.work == Work::PrecisionChange;
    let accesses: Vec<&Step> = accesses
        .iter()
        .filter(|step| !is_slow_anyway(step))
        .copied()
        .collect();
    let part_of_body = 100.0 * accesses.len() as f64 / body.steps.len() as f64;
    // A scalar loop with arithmetic may as well be limited by that.
    let only_streams = operations <= accesses.len()
        && part_of_body >= 25.0
        && body.doing(&[Work::Branch, Work::Call]).len() == 1
        && (body.is_vectorised() || operations == 0)
        && (!body.is_sampled || cost(&accesses) >= 40.0);
    // In the cache, a load is no slower than its neighbours.
    let stalls =
        body.is_sampled && cost(&accesses) >= 50.0 && cost(&accesses) >= 2.0 * part_of_body;
    let of_arithmetic = Evidence::LittleArithmetic {
        spot: body.steps[0].spot.clone(),
        operations,
        accesses: accesses.len(),
    };
    let of_samples = evidence_of(body, SlowWork::Accesses, &accesses).filter(|_| body.is_sampled);
    (only_streams || stalls).then(|| {
        Conclusion::new(
            Problem::Memory,
            only_streams
                .then_some(of_arithmetic)
                .into_iter()
                .chain(of_samples),
        )
    })
}

/// A scalar loop with nothing else in its way: one path, no call, and no slow instruction.
fn plain_scalar_body<'a>(suspect: &'a Suspect) -> Option<&'a Body> {
    let body = suspect
        .body
        .as_ref()
        .filter(|body| suspect.is_innermost() && !body.is_vectorised())?;
    let is_plain = body.doing(&[Work::Branch, Work::Call, Work::Atomic]).len() == 1
        && !body.doing(&FLOATING_POINT).is_empty();
    is_plain.then_some(body)
}

fn may_reorder(suspect: &Suspect) -> bool {
    let has_fast_math = |compiler: &Compiler| {
        ["-Ofast", "-ffast-math", "-fassociative-math"]
            .iter()
            .any(|flag| compiler.has_flag(flag))
    };
    let reorders_by_default = matches!(
        suspect.family(),
        Some(CompilerFamily::Intel | CompilerFamily::IntelLlvm | CompilerFamily::Nvhpc)
    );
    reorders_by_default || suspect.compiler.as_ref().is_some_and(has_fast_math)
}

/// A short sum, where no samples say where its time goes.
pub fn serial_sum(suspect: &Suspect) -> Option<Conclusion> {
    let body = plain_scalar_body(suspect).filter(|_| !may_reorder(suspect))?;
    let sums = body.sums();
    let is_all_it_does =
        body.doing(&DIVISIONS).is_empty() && body.doing(&FLOATING_POINT).len() <= 4 * sums.len();
    let has_only_unit_strides = body.strided_accesses(suspect.parent.as_ref()).is_empty();
    (is_all_it_does && has_only_unit_strides)
        .then(|| Conclusion::new(Problem::SerialSum, evidence_of(body, SlowWork::Sums, &sums)))
}

pub fn vectoriser_off(suspect: &Suspect) -> Option<Conclusion> {
    let body = plain_scalar_body(suspect)
        .filter(|body| body.sums().is_empty() && !body.has_recurrence())?;
    let compiler = suspect
        .compiler
        .as_ref()
        .filter(|compiler| !compiler.cut && !compiler.has_flag("-ftree-"))?;
    let level = compiler
        .level()
        .filter(|level| ["-O", "-O1", "-O2", "-Os", "-Og"].contains(level))?;
    let evidence = Evidence::Level {
        spot: body.steps[0].spot.clone(),
        level: level.to_owned(),
    };
    (suspect.family() == Some(CompilerFamily::Gcc))
        .then(|| Conclusion::new(Problem::VectoriserOff, [evidence]))
}

/// Vectorised arithmetic in registers that are narrower than the processor's.
pub fn narrow_vectors(suspect: &Suspect) -> Option<Conclusion> {
    let body = suspect.body.as_ref().filter(|body| {
        suspect.is_innermost() && body.is_vectorised() && body.steps[0].operation.is_x86()
    })?;
    let used_percent = suspect
        .context
        .run
        .value(suspect.row, Metric::VectorLength)
        .filter(|&used| used <= 55.0)?;
    let (bits, operations) = (body.vector_bits()?, body.doing(&FLOATING_POINT).len());
    // Any build for a processor with wider vectors uses AVX's instructions, which start with V.
    let has_avx = body
        .steps
        .iter()
        .any(|step| step.operation.mnemonic.starts_with('V'));
    let problem = match bits {
        128 if !has_avx => Problem::GenericTarget,
        256 if used_percent > 40.0 && operations * 2 >= body.steps.len() => Problem::NarrowVectors,
        _ => return None,
    };
    let evidence = Evidence::VectorWidth {
        spot: body.steps[0].spot.clone(),
        bits,
        used_percent,
    };
    (operations > 0).then(|| Conclusion::new(problem, [evidence]))
}
