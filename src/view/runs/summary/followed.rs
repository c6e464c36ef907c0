//! The followed function or loop, in words.

use crate::analysis::pairing::Confidence;
use crate::report::largest;
use crate::view::format::{count, seconds};
use crate::view::runs::group::{FollowedCode, StudyMember, StudyRuns};

/// Of the runs that did the same work as the one in which the code was selected.
pub fn sentence(group: &StudyRuns) -> Option<String> {
    let followed_code = group.followed_code.as_ref()?;
    let time_in = |member: StudyMember| Some((member.index, member.followed_match()?.seconds?));
    let times = || group.members().filter_map(time_in);
    let in_words = |(run, time)| format!("{} in {}", seconds(time), group.member(run).short_name());
    let first = time_in(group.baseline()).or_else(|| times().next());
    let least = largest(times(), |(_, time)| -time);
    let most = largest(times(), |(_, time)| *time);

    let mut text = followed_code.name.clone();
    text += &match first.map(in_words) {
        Some(first) if followed_code.is_of_loop() => format!(", in its own code, takes {first}"),
        Some(first) => format!(" takes {first}"),
        None => " has no time in these runs".to_owned(),
    };
    for (word, extreme) in [("least", least), ("most", most)] {
        if let Some(extreme) = extreme.filter(|&extreme| Some(extreme) != first) {
            text += &format!("; the {word} is {}", in_words(extreme));
        }
    }
    Some(text + "." + &doubts(followed_code))
}

fn doubts(followed_code: &FollowedCode) -> String {
    let found = || followed_code.matches.iter().flatten();
    let missing = followed_code.matches.len() - found().count();
    let unsure = found().filter(|found| found.confidence != Confidence::Certain);
    let mut text = String::new();
    for (what, runs) in [
        ("It is not listed", missing),
        ("The match is not certain", unsure.count()),
    ] {
        if runs > 0 {
            text += &format!(" {what} in {}.", count(runs, "run"));
        }
    }
    text
}
