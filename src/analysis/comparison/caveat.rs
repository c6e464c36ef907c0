//! Differences between two runs, other than in their code, that may explain a change.

use crate::analysis::counts::ThreadCounts;
use crate::analysis::flags;
use crate::analysis::pairing::Both;
use crate::analysis::runs::programs;
use crate::report::{Compiler, Metric, Run, WeightUnit, can_compare};

/// A reason to doubt that a change in time comes from a change in the code.
#[derive(Clone, Debug, PartialEq)]
pub enum Caveat {
    Programs,
    /// The profilers differ, or what they count.
    Measures,
    Arguments(Both<String>),
    /// The data sets differ, or a report says that its runs have different inputs but not how.
    Inputs,
    /// A link replaced the arguments or data set of one run, and the other is not from that link.
    HiddenInputs,
    Counts(Both<ThreadCounts>),
    Processors(Both<String>),
    Machines,
    Compilers(Both<String>),
    /// Flags that are seen on one side only.
    Flags {
        side: usize,
        flags: Vec<String>,
        /// The other side's options were truncated, so it may have them too.
        is_other_truncated: bool,
    },
    /// This side records no flags, so the builds cannot be compared.
    NoFlags {
        side: usize,
    },
    /// This side lacks the Total Time that the other has.
    NoTotalTime {
        side: usize,
    },
}

/// The most serious first.
pub fn caveats(runs: Both<Run>) -> Vec<Caveat> {
    let infos = runs.map(Run::info);
    let compilers = infos.map(|info| info.compiler.as_ref().filter(|_| !share_build(runs)));
    let compiler_names = compilers.map(|compiler| compiler.map(|compiler| &compiler.name));
    let has_flags = compilers.map(|compiler| compiler.is_some_and(|known| !known.flags.is_empty()));
    let has_total = infos.map(|info| info.total_seconds.is_some());
    let caveats = [
        (programs(&runs) != [0, 0]).then_some(Caveat::Programs),
        different_measures(runs).then_some(Caveat::Measures),
        different_input(runs),
        counts(runs),
        differing(infos.map(|info| info.processor.as_ref())).map(Caveat::Processors),
        differing(infos.map(|info| info.machine.as_ref())).map(|_| Caveat::Machines),
        differing(compiler_names).map(Caveat::Compilers),
        flags_only_on(0, compilers),
        flags_only_on(1, compilers),
        only_side_without(has_flags).map(|side| Caveat::NoFlags { side }),
        only_side_without(has_total).map(|side| Caveat::NoTotalTime { side }),
    ];
    caveats.into_iter().flatten().collect()
}

/// Whether both are runs of one report with a single column of compiler options. Their main
/// compilers can still differ, if different functions are the hottest.
fn share_build([before, after]: Both<Run>) -> bool {
    let options = before.report.raw.column(Metric::Options, before.index);
    std::ptr::eq(before.report, after.report) && options.is_some_and(|all| all.is_of(after.index))
}

/// Both texts, if they are known and differ.
fn differing([before, after]: Both<Option<&String>>) -> Option<Both<String>> {
    let (before, after) = (before?, after?);
    let are_known = !before.is_empty() && !after.is_empty() && can_compare(before, after);
    (are_known && before != after).then(|| [before.clone(), after.clone()])
}

fn only_side_without(has: Both<bool>) -> Option<usize> {
    (has[0] != has[1]).then_some(usize::from(has[0]))
}

/// Both commands, if they are known and differ. Such runs may do different amounts of work.
pub fn different_arguments(runs: Both<Run>) -> Option<Both<String>> {
    differing(runs.map(|run| run.info().arguments.as_ref()))
}

pub fn different_measures(runs: Both<Run>) -> bool {
    let [before, after] = runs.map(|run| {
        let (raw, event) = (&run.report.raw, run.info().event.as_ref());
        (
            raw.tool,
            raw.unit,
            event.filter(|_| raw.unit == WeightUnit::Events),
        )
    });
    before != after
}

/// How the arguments or the data differ, or that this cannot be checked.
pub fn different_input(runs: Both<Run>) -> Option<Caveat> {
    if let Some(commands) = different_arguments(runs) {
        return Some(Caveat::Arguments(commands));
    }
    let [before, after] = runs;
    let are_siblings = std::ptr::eq(before.report, after.report) && before.index != after.index;
    let has_own_input = before.info().has_own_input || after.info().has_own_input;
    let differ = match runs.map(|run| run.info().arguments.is_some()) {
        [true, true] if are_siblings => before.info().dataset != after.info().dataset,
        _ if are_siblings => has_own_input,
        _ => differing(runs.map(|run| run.info().dataset.as_ref())).is_some(),
    };
    let hidden = || has_hidden_inputs(runs).then_some(Caveat::HiddenInputs);
    differ.then_some(Caveat::Inputs).or_else(hidden)
}

fn has_hidden_inputs(runs: Both<Run>) -> bool {
    let [before, after] = runs.map(|run| [&run.info().arguments, &run.info().dataset]);
    let mut inputs = before.into_iter().zip(after);
    inputs.any(|both| matches!(both, (Some(a), Some(b)) if !can_compare(a, b)))
}

fn counts(runs: Both<Run>) -> Option<Caveat> {
    let counts = [ThreadCounts::of(runs[0])?, ThreadCounts::of(runs[1])?];
    let are_ranks_known = runs
        .iter()
        .all(|run| run.info().processes.or(run.info().ranks).is_some());
    let differ = counts[0].threads != counts[1].threads
        || (are_ranks_known && counts[0].ranks != counts[1].ranks);
    differ.then_some(Caveat::Counts(counts))
}

fn flags_only_on(side: usize, compilers: Both<Option<&Compiler>>) -> Option<Caveat> {
    let (own, other) = (compilers[side]?, compilers[1 - side]?);
    let flags = flags::only_in(own, other);
    (!flags.is_empty() && !other.flags.is_empty()).then(|| Caveat::Flags {
        side,
        flags: flags.into_iter().map(str::to_owned).collect(),
        is_other_truncated: other.cut,
    })
}
