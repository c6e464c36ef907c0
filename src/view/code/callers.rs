//! A row's call chains.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{RowCode, call_sites, file_name};
use crate::document::settings::code::LineTarget;
use crate::report::details::{CallChain, Frame};
use crate::report::samples::LocationIndex;
use crate::report::{RowId, largest_first};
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
    /// From the row's page, or else from the samples. `None` while neither has anything to say.
    pub fn new(code: &RowCode) -> Option<Self> {
        let all = match code.details() {
            Some(page) if page.callers.is_empty() && !page.gaps.is_empty() => return None,
            Some(page) => Cow::Borrowed(&page.callers[..]),
            None => Cow::Owned(sampled_chains(code)?),
        };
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
        if code.run().index > 0 && code.details().is_some() {
            remarks.push("The chains are those of the first run.".to_owned());
        }
        if all.is_empty() {
            remarks = vec!["No call chain was recorded for it.".to_owned()];
        }
        Some(Self {
            title: if code.report().is_function(code.row) {
                "Called from"
            } else {
                "Its function is called from"
            },
            chains: listed.iter().map(|chain| Chain::new(code, chain)).collect(),
            remark: remarks.join(" "),
        })
    }
}

/// The chains of a function in a profile of call stacks, the largest first.
fn sampled_chains(code: &RowCode) -> Option<Vec<CallChain>> {
    let samples = code.open.samples().filter(|_| !code.open.finds_loops())?;
    let mut weights: BTreeMap<&[LocationIndex], u64> = BTreeMap::new();
    for stack in &samples.stacks {
        if samples.row_at(samples.location(stack.frames[0])) == Some(code.row) {
            *weights.entry(&stack.frames[1..]).or_default() += stack.weight;
        }
    }
    let total = weights.values().sum::<u64>().max(1) as f64;
    weights.retain(|callers, _| !callers.is_empty());
    let frame = |&index: &LocationIndex| {
        let location = samples.location(index);
        let function = samples.function_at(location);
        let path = location.place.map(|place| &samples.files[place.file]);
        Frame {
            name: function.name.clone(),
            file: path.map_or("", |path| file_name(path)).to_owned(),
            line: location.place.map(|place| place.line),
            module: function.module.clone(),
        }
    };
    let chains = largest_first(weights, |&(_, weight)| weight as f64).into_iter();
    let chains = chains.map(|(callers, weight)| CallChain {
        share: Some(100.0 * weight as f64 / total),
        frames: callers.iter().map(frame).collect(),
    });
    Some(chains.collect::<Vec<_>>()).filter(|chains| !chains.is_empty())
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
