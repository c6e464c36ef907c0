//! Caveats in words.

use crate::analysis::comparison::Caveat;
use crate::analysis::pairing::Both;
use crate::view::{counts, format};

const MOST_FLAGS: usize = 12;
const LONGEST_COMMAND: usize = 120;

pub fn of_comparison(caveat: &Caveat) -> String {
    in_words(
        caveat,
        ["first", "second"].map(|which| format!("The {which} run")),
        ["before", "after"].map(str::to_owned),
    )
}

/// `names` are those of the baseline and of the run that differs from it.
pub fn of_scaling(caveat: &Caveat, names: Both<&str>) -> String {
    let text = in_words(
        caveat,
        names.map(str::to_owned),
        names.map(|name| format!("in {name}")),
    );
    match caveat {
        Caveat::Arguments(_) | Caveat::Inputs => {
            text + " If the input grows with the threads, this is weak scaling: choose Weak, or give --weak."
        }
        _ => text,
    }
}

/// Each run as the subject of a sentence, and as the place where something is seen.
fn in_words(caveat: &Caveat, subjects: Both<String>, places: Both<String>) -> String {
    match caveat {
        Caveat::Programs => {
            "These seem to be different programs: they share neither a name nor hot code."
                .to_owned()
        }
        Caveat::Measures => {
            "The runs were measured by different profilers or in different units.".to_owned()
        }
        Caveat::Arguments(commands) => {
            let quoted =
                |command: &String| format!("“{}”", format::clipped(command, LONGEST_COMMAND));
            differ("arguments", &commands.each_ref().map(quoted))
        }
        Caveat::HiddenInputs => {
            "The arguments or data may differ: they were left out when a run was shared.".to_owned()
        }
        Caveat::Inputs => "The runs have different commands or data.".to_owned(),
        Caveat::Counts(both) if both.iter().all(|counts| counts.ranks == 1) => differ(
            "thread counts",
            &both.map(|counts| counts.threads.to_string()),
        ),
        Caveat::Counts(both) => differ("counts", &both.map(counts::in_words)),
        Caveat::Processors(names) => differ("processors", names),
        // The verdict goes into tickets and job summaries, so it names no host.
        Caveat::Machines => "The runs were made on different machines.".to_owned(),
        Caveat::Compilers(names) => differ("compilers", names),
        Caveat::Flags {
            side,
            flags,
            is_other_truncated,
        } => flags_seen_only(&places[*side], flags, *is_other_truncated),
        Caveat::NoFlags { side } => format!(
            "{} records no compiler flags, so the builds may differ unseen.",
            subjects[*side]
        ),
        Caveat::NoTotalTime { side } => format!(
            "{} has no Total Time, so profiled times are compared.",
            subjects[*side]
        ),
    }
}

fn differ(what: &str, [before, after]: &Both<String>) -> String {
    format!("The {what} differ: {before} against {after}.")
}

fn flags_seen_only(place: &str, flags: &[String], is_other_truncated: bool) -> String {
    let (shown, others) = flags.split_at(flags.len().min(MOST_FLAGS));
    let mut text = format!("Flags seen only {place}: {}", shown.join(" "));
    if !others.is_empty() {
        text += &format!(" and {} more", others.len());
    }
    text.push('.');
    if is_other_truncated {
        text += " The other run's options were truncated, so it may have them too.";
    }
    text
}
