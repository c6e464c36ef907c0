//! The two texts that Linux perf makes of a recording: `perf script` and `perf report --stdio`.

mod comments;
mod event;
mod report;
mod report_layout;
mod script;
mod script_line;
mod tally;

pub use report::PerfReport;
pub use script::PerfScript;

use crate::report::{Note, Tool};

/// Stacks that are broken for this percentage of the run get a note.
const BROKEN_PERCENT: f64 = 20.0;

fn note_on_broken_stacks(percent: f64) -> Option<Note> {
    (percent >= BROKEN_PERCENT).then(|| {
        Note::general(format!(
            "The call stacks are broken in {:.0}% of the run, so callers are missing or wrong. \
             Each function's own share is right. {}",
            percent.floor(),
            Tool::Perf.how_to_record_callers()
        ))
    })
}
