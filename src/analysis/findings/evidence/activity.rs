//! What a function of OpenMP or MPI does, going by its name and those of its callers.

use super::callers::is_in_library;
use crate::analysis::findings::RuleContext;
use crate::report::{Category, RowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Atomics,
    /// Locks and critical sections.
    Locks,
    /// Handing out iterations or tasks.
    Scheduling,
    /// Starting parallel regions.
    Forks,
    Barriers,
    Collectives,
    /// Sending and receiving between two ranks, and waiting for that.
    Messages,
    /// Moving the data of messages between processes.
    Copying,
    /// It spins or polls, or its name says nothing.
    Unknown,
}

/// Keywords in function names. The first entry that matches gives the activity.
type Keywords = &'static [(Activity, &'static [&'static str])];

const OF_OPENMP: Keywords = &[
    (Activity::Barriers, &["barrier"]),
    (Activity::Atomics, &["atomic"]),
    (Activity::Locks, &["critical", "_lock", "mutex"]),
    (
        Activity::Scheduling,
        &[
            "dispatch",
            "dynamic_next",
            "guided_next",
            "task_alloc",
            "omp_task",
        ],
    ),
    (
        Activity::Forks,
        &["fork_call", "team_start", "allocate_team"],
    ),
];

const OF_MPI: Keywords = &[
    (
        Activity::Copying,
        &["memcpy", "memmove", "process_vm_", "copy_user", "copy_page"],
    ),
    (Activity::Barriers, &["barrier"]),
    (
        Activity::Collectives,
        &["bcast", "reduce", "gather", "scatter", "alltoall", "_coll"],
    ),
    (
        Activity::Messages,
        &["send", "recv", "probe", "mpi_wait", "mpi_test"],
    ),
];

impl Activity {
    /// `runtime` is the function's category.
    pub fn of(context: &RuleContext, function: RowId, runtime: Category) -> Self {
        let words = if runtime == Category::MPI {
            OF_MPI
        } else {
            OF_OPENMP
        };
        let report = context.run.report;
        let own = Self::named(report.function_label(function).base, words);
        // The callers decide: barriers and locks share a spin routine, and collectives send
        // messages.
        if !matches!(own, Self::Unknown | Self::Messages) {
            return own;
        }
        let chain = context.callers(function).first();
        let frames = chain.into_iter().flat_map(|chain| &chain.frames);
        let of_callers = frames
            .take_while(|frame| is_in_library(frame))
            .map(|frame| Self::named(&frame.name, words));
        let mut activity = own;
        for of_caller in of_callers {
            match of_caller {
                Self::Unknown => {}
                Self::Messages => activity = of_caller,
                // All code of a region is called from its fork, and a task from its scheduler.
                Self::Forks | Self::Scheduling => break,
                _ => return of_caller,
            }
        }
        activity
    }

    fn named(name: &str, words: Keywords) -> Self {
        let name = name.to_ascii_lowercase();
        let entry = words
            .iter()
            .find(|(_, words)| words.iter().any(|word| name.contains(word)));
        entry.map_or(Self::Unknown, |&(activity, _)| activity)
    }

    /// Whether the time is mostly spent waiting for others to catch up.
    pub fn is_waiting(self) -> bool {
        matches!(
            self,
            Self::Barriers | Self::Collectives | Self::Messages | Self::Unknown
        )
    }
}
