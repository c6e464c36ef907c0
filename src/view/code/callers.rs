//! A row's call chains.

use super::{RowCode, call_sites, file_name};
use crate::analysis::sampled_code::chains_to;
use crate::document::settings::code::LineTarget;
use crate::report::RowId;
use crate::report::details::{CallChain, Frame};
use crate::symbol::Symbol;
use crate::view::format;

const MOST_LISTED: usize = 30;
/// A remark is shown if the shares add up to less than this.
const NEARLY_ALL_PERCENT: f64 = 95.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Callers {
    pub title: &'static str,
    /// The largest first.
    pub chains: Vec<Chain>,
    /// What the chains leave out. May be empty.
    pub remark: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// Its share of the row's samples.
    pub share: String,
    /// The nearest caller. If that is in a library, then also the nearest with a source line.
    pub nearest: Vec<Caller>,
    /// Nearest caller first. Their rows are looked up only when they are shown.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caller {
    pub label: String,
    /// The call site, or else the module.
    pub location: String,
    /// `None` where the table does not list the function.
    pub row: Option<RowId>,
    pub line: Option<LineTarget>,
}

impl Callers {
    /// From the row's page, or else from the stacks of a profiler that writes no pages. `None`
    /// until either is read, and for a page that has only a gap.
    pub fn new(code: &RowCode) -> Option<Self> {
        if let Some(page) = code.details() {
            let is_known = !page.callers.is_empty() || page.gaps.is_empty();
            return is_known.then(|| Self::of_chains(code, &page.callers));
        }
        let samples = code
            .open
            .samples()
            .filter(|samples| !code.open.finds_loops() && samples.has_callers())?;
        Some(Self::of_chains(code, &chains_to(samples, code.row)))
    }

    fn of_chains(code: &RowCode, all: &[CallChain]) -> Self {
        let listed = &all[..all.len().min(MOST_LISTED)];
        let mut remarks = Vec::new();
        if all.len() > listed.len() {
            let rest = format::count(all.len() - listed.len(), "smaller chain");
            remarks.push(format!("Not listed: {rest}."));
        }
        let total: Option<f64> = listed.iter().map(|chain| chain.share).sum();
        if let Some(total) = total.filter(|&total| total < NEARLY_ALL_PERCENT) {
            let total = format::percent(total);
            remarks.push(format!("These account for {total} of its samples."));
        }
        if code.run().index > 0 {
            remarks.push("The chains are those of the first run.".to_owned());
        }
        if all.is_empty() {
            remarks = vec!["No call chain was recorded for it.".to_owned()];
        }
        Self {
            title: if code.report().is_function(code.row) {
                "Called from"
            } else {
                "Its function is called from"
            },
            chains: listed.iter().map(|chain| Chain::new(code, chain)).collect(),
            remark: remarks.join(" "),
        }
    }
}

impl Chain {
    fn new(code: &RowCode, chain: &CallChain) -> Self {
        let with_line = chain.frames.iter().position(|frame| frame.line.is_some());
        let further = with_line.filter(|&position| position > 0);
        let positions = [0].into_iter().chain(further);
        let nearest = positions.filter_map(|position| chain.frames.get(position));
        Self {
            share: chain.share.map(format::percent).unwrap_or_default(),
            nearest: nearest.map(|frame| Caller::new(code, frame)).collect(),
            frames: chain.frames.clone(),
        }
    }
}

impl Caller {
    pub fn new(code: &RowCode, frame: &Frame) -> Self {
        let row = call_sites::row_of(code, frame);
        Self {
            label: match row {
                Some(row) => code.report().full_label(row),
                None => Symbol::parse(&frame.name).short,
            },
            location: frame.location().unwrap_or_else(|| frame.module.clone()),
            row,
            line: frame.line.map(|number| LineTarget {
                file: file_name(&frame.file).to_owned(),
                number,
                address: None,
            }),
        }
    }
}
