//! Which runs can be compared: those of one program that did the same work, each counted once.

use std::collections::BTreeMap;

use super::{StudyChoices, StudyRun};
use crate::analysis::comparison::{Caveat, different_input, different_measures};
use crate::analysis::pairing::Both;
use crate::analysis::runs::programs;
use crate::report::{Metric, Run};

/// Why two runs of one program are not ranked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    Arguments,
    Data,
    /// Another profiler, or another unit.
    Measure,
}

/// What is not known counts as equal.
pub fn difference(runs: Both<Run>) -> Option<Difference> {
    if different_measures(runs) {
        return Some(Difference::Measure);
    }
    match different_input(runs)? {
        Caveat::Arguments(_) => Some(Difference::Arguments),
        Caveat::Inputs => Some(Difference::Data),
        _ => None,
    }
}

/// The runs that count, and for each of all runs its copies.
pub fn without_copies(runs: &[StudyRun]) -> (Vec<usize>, Vec<Vec<usize>>) {
    // A report of its own has more than a comparison report, and a short path is the original.
    let mut by_merit: Vec<usize> = (0..runs.len()).collect();
    by_merit.sort_by_key(|&index| {
        let StudyRun { run, title, .. } = runs[index];
        let has_siblings = run.report.runs().len() > 1;
        (has_siblings, title.matches('/').count(), title.len())
    });

    let mut copies = vec![Vec::new(); runs.len()];
    let (mut originals, mut by_moment) = (Vec::new(), BTreeMap::<_, Vec<usize>>::new());
    for index in by_merit {
        let run = runs[index].run;
        if let Some(moment) = (run.info().date).zip(run.info().total_seconds.map(f64::to_bits)) {
            let alike = by_moment.entry(moment).or_default();
            if let Some(&original) = alike.iter().find(|&&other| is_copy([runs[other].run, run])) {
                copies[original].push(index);
                continue;
            }
            alike.push(index);
        }
        originals.push(index);
    }
    originals.sort_unstable();
    (originals, copies)
}

/// For runs that started in the same second and took equally long, as the jobs of an array may.
fn is_copy([a, b]: Both<Run>) -> bool {
    let [own, other] = [a, b].map(Run::info);
    // A comparison report has another table than the reports that it was made from.
    let is_in_comparison = a.report.runs().len() != b.report.runs().len();
    let [shares, other_shares] = [a, b].map(|run| {
        let numbers = run.numbers(Metric::Coverage).iter();
        numbers.filter(|share| !share.is_nan())
    });
    let has_same_table = own.compiler == other.compiler && shares.eq(other_shares);
    let are_comparisons =
        [a, b].iter().all(|run| run.report.loops().next().is_none()) && a.report.runs().len() > 1;
    !std::ptr::eq(a.report, b.report)
        && own.program == other.program
        && own.machine == other.machine
        && difference([a, b]).is_none()
        && (is_in_comparison || are_comparisons || has_same_table)
}

/// For each program, its comparable sets.
pub fn by_program(
    runs: &[StudyRun],
    indices: &[usize],
    choices: StudyChoices,
) -> Vec<Vec<Vec<usize>>> {
    let firsts = if choices.is_one_program {
        vec![0; indices.len()]
    } else {
        programs(&Vec::from_iter(indices.iter().map(|&at| runs[at].run)))
    };
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (&index, first) in indices.iter().zip(firsts) {
        members.entry(first).or_default().push(index);
    }
    let members = members.into_values();
    members.map(|own| comparable(runs, own, choices)).collect()
}

fn comparable(
    runs: &[StudyRun],
    mut indices: Vec<usize>,
    choices: StudyChoices,
) -> Vec<Vec<usize>> {
    // A run that does not record its input fits several sets, so it waits to join the largest.
    indices.sort_by_key(|&index| {
        let info = runs[index].run.info();
        (info.arguments.is_none(), info.dataset.is_none())
    });
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for index in indices {
        let fits = |set: &&mut Vec<usize>| match difference([set[0], index].map(|at| runs[at].run))
        {
            None => true,
            Some(Difference::Measure) => false,
            Some(_) => choices.ignores_arguments,
        };
        match sets.iter_mut().filter(fits).max_by_key(|set| set.len()) {
            Some(set) => set.push(index),
            None => sets.push(vec![index]),
        }
    }
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort();
    sets
}
