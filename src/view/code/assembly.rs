//! A row's instructions as a listing.

use std::sync::Arc;

use super::{CodeLineId, LineKind, ListedLine, ListingContent, Place, RowCode, margin, shares};
use crate::analysis::assembly::{Operation, Packing, Work};
use crate::analysis::call_targets::CallTargets;
use crate::report::RowId;
use crate::report::details::Instruction;
use crate::symbol::Symbol;
use crate::view::format;
use crate::view::syntax::{Language, Syntax};

/// Empty where no page has the row's instructions.
pub fn assembly(code: &RowCode) -> ListingContent {
    let Some((page_row, page)) = code.page_with_code() else {
        return ListingContent::default();
    };
    let paths: Vec<Arc<str>> = page.source.iter().map(|file| (*file.path).into()).collect();
    let (mut listing, mut tally) = (ListingContent::default(), InstructionCounts::default());
    let targets = CallTargets::new(
        code.open.run_details(),
        code.report(),
        code.report().function_of(code.row),
    );
    let mut owners = Vec::new();
    let is_whole_page = page_row == code.row;
    for run in page.assembly.chunk_by(|a, b| a.inner_loop == b.inner_loop) {
        let owner = match run[0].inner_loop {
            Some(id) => loop_numbered(code, id),
            None => is_whole_page.then_some(code.row),
        };
        if !is_whole_page && owner.is_none() {
            continue;
        }
        let is_own = owner == Some(code.row);
        let start = listing.lines.len();
        for (index, instruction) in run.iter().enumerate() {
            let (mut line, packing) = line_of(instruction, &paths, is_own);
            name_call(&mut line, instruction, run.get(index + 1), &targets);
            listing.lines.push(line);
            tally.add(is_own, packing);
        }
        if let Some(inner_loop) = owner.filter(|_| !is_own) {
            owners.push((start..listing.lines.len(), inner_loop));
        }
    }
    for (lines, row) in owners {
        listing.bars.push(margin::bar_of(code, &[row], lines, 0));
    }
    listing.caption = tally.caption();
    shares::mark_assembly(&mut listing, code);
    if let Some(&hottest) = listing.hot_lines.first() {
        listing.focus = hottest..hottest + 1;
    }
    listing
}

fn name_call(
    line: &mut ListedLine,
    instruction: &Instruction,
    next: Option<&Instruction>,
    targets: &CallTargets,
) {
    if let Some(name) = targets.through_plt(instruction) {
        line.text = format!("{}@plt", Symbol::parse(name).short);
    } else if let Some(name) = targets.sampled_under(instruction, next.map(|next| next.address)) {
        line.note = format!("reaches {}", Symbol::parse(name).short);
    }
}

/// The selected loop, or one inside the selection, by MAQAO's number.
fn loop_numbered(code: &RowCode, id: u32) -> Option<RowId> {
    let report = code.report();
    let mut rows = [code.row].into_iter().chain(report.loops_of(code.row));
    rows.find(|&row| report.row(row).site.is_some_and(|site| site.id == id))
}

fn line_of(
    instruction: &Instruction,
    paths: &[Arc<str>],
    is_own: bool,
) -> (ListedLine, Option<Packing>) {
    let (mnemonic, operands) = instruction.parts();
    let operation = Operation::new(mnemonic, operands);
    let packing = operation.packing();
    let place = instruction.place.and_then(|place| {
        let path = Arc::clone(paths.get(place.file)?);
        let line = place.line;
        Some(Place { line, path })
    });
    let line = ListedLine {
        kind: if is_own {
            LineKind::Own
        } else {
            LineKind::Other
        },
        id: CodeLineId {
            place,
            address: Some(instruction.address),
        },
        share: String::new(),
        heat: 0.0,
        number: format!("{:#x}", instruction.address),
        mnemonic: mnemonic.to_owned(),
        text: operands.to_owned(),
        syntax: Syntax::new(Language::Assembly),
        note: note(packing, slow_work(operation.work())),
        is_packed: packing.is_some_and(|packing| packing != Packing::Scalar),
    };
    (line, packing)
}

fn slow_work(work: Work) -> &'static str {
    match work {
        Work::Division | Work::IntegerDivision => "division",
        Work::SquareRoot => "square root",
        Work::Gather => "gather",
        Work::Scatter => "scatter",
        Work::PrecisionChange | Work::Conversion => "conversion",
        Work::Call => "call",
        Work::Atomic => "atomic",
        Work::Branch | Work::Shuffle | Work::Addition | Work::Arithmetic | Work::Other => "",
    }
}

fn note(packing: Option<Packing>, slow_work: &str) -> String {
    let packing = match packing {
        None => return slow_work.to_owned(),
        Some(Packing::Scalar) => "scalar".to_owned(),
        Some(Packing::Packed { bits }) => format!("packed {bits}"),
        Some(Packing::Scalable) => "packed SVE".to_owned(),
    };
    match slow_work {
        "" => packing,
        _ => format!("{packing}, {slow_work}"),
    }
}

/// Counts of instructions. Like CQA, it keeps the row's own code apart from its inner loops.
#[derive(Default)]
struct InstructionCounts {
    own: usize,
    packed: usize,
    scalar: usize,
    in_inner_loops: usize,
}

impl InstructionCounts {
    fn add(&mut self, is_own: bool, packing: Option<Packing>) {
        if !is_own {
            self.in_inner_loops += 1;
            return;
        }
        self.own += 1;
        match packing {
            Some(Packing::Scalar) => self.scalar += 1,
            Some(_) => self.packed += 1,
            None => {}
        }
    }

    fn caption(&self) -> String {
        let packing = match (self.packed, self.scalar) {
            (0, 0) => "none packed".to_owned(),
            (0, scalar) => format!("none packed, {scalar} scalar"),
            (packed, scalar) => format!("{packed} packed, {scalar} scalar"),
        };
        let more = self.in_inner_loops;
        format::dotted([
            Some(format::count(self.own, "instruction")),
            Some(packing),
            (more > 0).then(|| format!("{more} more in its loops")),
        ])
    }
}
