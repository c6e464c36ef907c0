//! Differences between two runs, other than in their code, that may explain a change.

use crate::analysis::pairing::Both;
use crate::analysis::summary;
use crate::report::{Compiler, Run};

#[derive(Clone, Debug, PartialEq)]
pub enum Caveat {
    Threads(Both<u32>),
    Processors(Both<String>),
    Machines(Both<String>),
    Compilers(Both<String>),
    /// Flags that are seen on one side only.
    Flags {
        side: usize,
        flags: Vec<String>,
        /// The other side's options were cut, so it may have them too.
        is_other_cut: bool,
    },
}

pub fn caveats(runs: Both<Run>) -> Vec<Caveat> {
    let infos = runs.map(Run::info);
    let threads = runs.map(|run| summary::threads(run).map(|count| count.round() as u32));
    let compilers = infos.map(|info| info.compiler.as_ref());
    let caveats = [
        differing(threads).map(Caveat::Threads),
        differing(infos.map(|info| info.processor.clone())).map(Caveat::Processors),
        differing(infos.map(|info| info.machine.clone())).map(Caveat::Machines),
        differing(compilers.map(|compiler| Some(compiler?.name.clone()))).map(Caveat::Compilers),
        flags_only_on(0, compilers),
        flags_only_on(1, compilers),
    ];
    caveats.into_iter().flatten().collect()
}

/// Both values, if they are known and differ.
fn differing<T: PartialEq>([before, after]: Both<Option<T>>) -> Option<Both<T>> {
    let (before, after) = (before?, after?);
    (before != after).then_some([before, after])
}

fn flags_only_on(side: usize, compilers: Both<Option<&Compiler>>) -> Option<Caveat> {
    let (own, other) = (compilers[side]?, compilers[1 - side]?);
    let flags: Vec<String> = own
        .flags_not_in(other)
        .into_iter()
        .map(str::to_owned)
        .collect();
    (!flags.is_empty()).then_some(Caveat::Flags {
        side,
        flags,
        is_other_cut: other.cut,
    })
}
