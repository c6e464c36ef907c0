//! The instructions of one loop without its inner loops, each with the samples that waited for it.

use super::operation::{Operation, Packing, Work};
use crate::analysis::call_targets::CallTargets;
use crate::analysis::sampled_code::RowSamples;
use crate::report::details::{Instruction, RowDetails};
use crate::report::{Details, RowId, Run};
use crate::symbol::file_name;

/// With fewer samples, their shares say nothing of single instructions.
const FEWEST_SAMPLES: f64 = 20.0;

pub struct Body {
    /// In the order of the binary.
    pub steps: Vec<Step>,
    /// Whether there are enough samples for [`Step::cost`] to mean something.
    pub is_sampled: bool,
}

pub struct Step {
    pub operation: Operation,
    pub work: Work,
    pub spot: CodeSpot,
    /// The function that a call enters, where the listing or the PLT names it.
    pub callee: Option<String>,
    /// The percentage of the body's samples that are on it.
    pub samples: f64,
    /// The same for the instruction after it. A sample lands where the processor stands waiting.
    pub cost: f64,
    /// Its basic block has samples.
    pub has_run: bool,
}

/// An instruction or a source line, to which a piece of evidence leads.
#[derive(Clone, Debug, PartialEq)]
pub struct CodeSpot {
    pub row: RowId,
    pub address: Option<u64>,
    /// The name of a file, and a line of it.
    pub line: Option<(String, u32)>,
}

impl Body {
    /// `None` where the row's page was not read, or has no assembly.
    pub fn of(run: Run, details: &Details, row: RowId) -> Option<Self> {
        let (report, page) = (run.report, details.of(row)?);
        let run_details = details.of_run(run.index).map(AsRef::as_ref);
        let targets = CallTargets::new(run_details, report, report.function_of(row));
        let own = page
            .assembly
            .iter()
            .filter(|instruction| instruction.inner_loop.is_none());
        let mut steps: Vec<Step> = own
            .map(|instruction| Step::new(instruction, row, page, &targets))
            .collect();
        let mut is_sampled = false;
        if let Some(samples) = run_details.and_then(|run| run.samples.as_ref()) {
            let shares = RowSamples::new(samples, report, row);
            let shares: Vec<f64> = steps
                .iter()
                .map(|step| step.spot.address.map_or(0.0, |at| shares.on_address(at)))
                .collect();
            let total: f64 = shares.iter().sum();
            is_sampled = total / 100.0 * samples.count as f64 >= FEWEST_SAMPLES;
            for (index, step) in steps.iter_mut().enumerate().filter(|_| total > 0.0) {
                step.samples = 100.0 * shares[index] / total;
                step.cost = 100.0 * shares[(index + 1) % shares.len()] / total;
            }
            mark_blocks_that_ran(&mut steps);
            blame_divisions_for_their_loads(&mut steps);
        }
        (!steps.is_empty()).then_some(Self { steps, is_sampled })
    }

    pub fn doing(&self, works: &[Work]) -> Vec<&Step> {
        self.steps
            .iter()
            .filter(|step| works.contains(&step.work))
            .collect()
    }

    /// The loads and stores of arrays and other data that may have to come from memory.
    pub fn accesses(&self) -> Vec<&Step> {
        let is_access = |step: &&Step| {
            step.operation
                .access()
                .is_some_and(|access| !access.is_local)
        };
        self.steps.iter().filter(is_access).collect()
    }

    /// The bits of the widest vector that it computes with or moves. SVE counts as the widest there is.
    pub fn vector_bits(&self) -> Option<u16> {
        let bits = self
            .steps
            .iter()
            .filter_map(|step| match step.operation.packing()? {
                Packing::Scalar => None,
                Packing::Packed { bits } => Some(bits),
                Packing::Scalable => Some(u16::MAX),
            });
        bits.max()
    }

    /// Whether most of its work on vector registers is packed. Spills do not count.
    pub fn is_vectorised(&self) -> bool {
        let is_spill = |step: &&Step| {
            step.work == Work::Other
                && step
                    .operation
                    .access()
                    .is_some_and(|access| access.is_local)
        };
        let packings = self
            .steps
            .iter()
            .filter(|step| !is_spill(step))
            .filter_map(|step| step.operation.packing());
        let (scalar, packed): (Vec<_>, Vec<_>) =
            packings.partition(|&packing| packing == Packing::Scalar);
        packed.len() > scalar.len()
    }
}

impl Step {
    fn new(
        instruction: &Instruction,
        row: RowId,
        page: &RowDetails,
        targets: &CallTargets,
    ) -> Self {
        let (mnemonic, operands) = instruction.parts();
        let operation = Operation::new(mnemonic, operands);
        let line = instruction.place.and_then(|place| {
            Some((
                file_name(&page.source.get(place.file)?.path).to_owned(),
                place.line,
            ))
        });
        let work = operation.work();
        Self {
            callee: targets
                .named(instruction)
                .filter(|_| work == Work::Call)
                .map(str::to_owned),
            spot: CodeSpot {
                row,
                address: Some(instruction.address),
                line,
            },
            operation,
            work,
            samples: 0.0,
            cost: 0.0,
            has_run: false,
        }
    }
}

/// A basic block ends after a branch, and before the target of one.
fn mark_blocks_that_ran(steps: &mut [Step]) {
    let targets: Vec<u64> = steps
        .iter()
        .filter_map(|step| step.operation.branch_target())
        .collect();
    let is_target = |step: &Step| {
        step.spot
            .address
            .is_some_and(|address| targets.contains(&address))
    };
    for block in steps.chunk_by_mut(|step, next| step.work != Work::Branch && !is_target(next)) {
        let has_run = block.iter().any(|step| step.samples > 0.0);
        block.iter_mut().for_each(|step| step.has_run = has_run);
    }
}

/// A load cannot start before its address is known, so it takes the samples of the division that
/// computes it, as in `a[i % n]`.
fn blame_divisions_for_their_loads(steps: &mut [Step]) {
    const REACH: usize = 2;
    for division in 0..steps.len() {
        if steps[division].work == Work::IntegerDivision {
            let mut following = division + 1..steps.len().min(division + 1 + REACH);
            if let Some(load) = following.find(|&index| steps[index].operation.access().is_some()) {
                steps[division].cost += std::mem::take(&mut steps[load].cost);
            }
        }
    }
}
