//! What is sent of a fact follows from its kind.

use super::options;
use super::paths::{clear_path, file_name};
use super::stand_ins::{Hidden, StandIns};
use crate::report::{Fact, FactKind, ranks_in_launcher};

/// Values that say that there is no value.
const PLACEHOLDERS: [&str; 7] = [".", "NA", "N/A", "nan", "Not Available", "Not Used", "OK"];

pub fn clear(fact: &Fact, stand_ins: &mut StandIns) -> Fact {
    let label = match fact.kind {
        FactKind::Unknown => stand_ins.of(Hidden::Label, &fact.label),
        _ => fact.label.clone(),
    };
    Fact::new(fact.run, &label, &clear_value(fact, stand_ins))
}

fn clear_value(fact: &Fact, stand_ins: &mut StandIns) -> String {
    let value = &*fact.value;
    match &fact.kind {
        // Runs are compared by these two, so even a placeholder is numbered with the others.
        FactKind::Command => clear_command(value, stand_ins),
        FactKind::Folder => stand_ins.of(Hidden::Directory, value),
        _ if PLACEHOLDERS.contains(&value) => value.to_owned(),
        FactKind::Figure | FactKind::Property => value.to_owned(),
        FactKind::Program => clear_path(value, stand_ins),
        FactKind::Launcher => {
            let command = stand_ins.of(Hidden::Command, value);
            match ranks_in_launcher(value) {
                Some(ranks) => format!("{command} -n {ranks}"),
                None => command,
            }
        }
        FactKind::CompilerOptions => match value.split_once(": ") {
            Some((module, text)) => {
                format!("{}: {}", file_name(module), options::clear(text, stand_ins))
            }
            None => stand_ins.of(Hidden::Options, value),
        },
        FactKind::Host => stand_ins.of(Hidden::Host, value),
        FactKind::Text | FactKind::Unknown => stand_ins.of(Hidden::Text, value),
        FactKind::List(items) => {
            let items = items.iter().map(|item| clear(item, stand_ins));
            Fact::list(&items.collect::<Vec<_>>())
        }
    }
}

/// Runs are comparable if their arguments are equal, whatever their executables are called. So
/// each of the two has a stand-in of its own.
fn clear_command(command: &str, stand_ins: &mut StandIns) -> String {
    let mut words = command.split_whitespace();
    let executable = words.next().unwrap_or_default();
    let executable = match executable {
        "<executable>" | "<binary>" => executable.to_owned(),
        _ => stand_ins.of(Hidden::Command, executable),
    };
    let arguments = stand_ins.of(Hidden::Arguments, &Vec::from_iter(words).join(" "));
    format!("{executable} {arguments}").trim_end().to_owned()
}
