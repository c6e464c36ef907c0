//! The comments that `--header` puts before either text, such as `# hostname : node17`.

use std::collections::BTreeMap;

use crate::import::profile::Profile;
use crate::import::profile::facts::label;
use crate::report::Note;

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

/// The options of `perf record` that take no value. Any other takes the next word.
const SWITCHES: &str = "-a -b -B -d -g -i -N -P -q -R -s -T -v -z --all-cpus --all-user --all-kernel \
                        --quiet --no-inherit --sample-cpu --user-callchains";

#[derive(Default)]
pub struct Comments {
    /// By label.
    facts: BTreeMap<&'static str, String>,
    lost_samples: u64,
}

impl Comments {
    /// `comment` is a line without its `#`. Most say nothing that is used.
    pub fn read(&mut self, comment: &str) {
        let Some((key, value)) = comment.split_once(':') else {
            return;
        };
        let value = value.trim();
        let (label, value) = match key.trim() {
            "hostname" => (label::HOST, Some(value.to_owned())),
            "cpudesc" => (label::PROCESSOR, Some(value.to_owned())),
            "perf version" => (label::VERSION, Some(value.to_owned())),
            "captured on" => (label::DATE, date(value)),
            "cmdline" => (label::COMMAND, profiled_command(value)),
            "Total Lost Samples" => return self.lost_samples = value.parse().unwrap_or(0),
            _ => return,
        };
        self.facts.extend(value.map(|value| (label, value)));
    }

    pub fn add_to(self, profile: &mut Profile) {
        for (label, value) in self.facts {
            profile.add_fact(label, value);
        }
        profile.add_notes((self.lost_samples > 0).then(|| {
            Note::general(format!(
                "perf lost {} of its samples, so the figures are too low. Record with a lower -F.",
                self.lost_samples
            ))
        }));
    }
}

/// From `Wed Aug 15 16:01:24 2018`.
fn date(text: &str) -> Option<String> {
    let [_, month, day, time, year] = Vec::from_iter(text.split_whitespace())[..] else {
        return None;
    };
    let month = MONTHS.iter().position(|&name| name == month)? + 1;
    Some(format!("{year}-{month:02}-{day:0>2} {time}"))
}

/// The `./heat 100` of `perf record -g -o out.data ./heat 100`.
fn profiled_command(command_line: &str) -> Option<String> {
    let (_, after) = command_line.split_once(" record ")?;
    let mut words = after.split_whitespace().peekable();
    while let Some(option) = words.next_if(|word| word.starts_with('-')) {
        let has_value = option.contains('=') || (!option.starts_with("--") && option.len() > 2);
        if option == "--" {
            break;
        } else if !has_value && !SWITCHES.split_whitespace().any(|known| known == option) {
            words.next_if(|word| !word.starts_with('-'));
        }
    }
    Some(Vec::from_iter(words).join(" ")).filter(|command| !command.is_empty())
}

#[test]
fn the_profiled_command_follows_the_options_of_perf() {
    for options in [
        "-g",
        "-F 99 -o a.data",
        "-F99 -g --",
        "--call-graph dwarf -q",
    ] {
        let command = profiled_command(&format!("/bin/perf record {options} ./heat -n 4"));
        assert_eq!(command.as_deref(), Some("./heat -n 4"), "{options}");
    }
    assert_eq!(profiled_command("perf record -p 17"), None);
}
