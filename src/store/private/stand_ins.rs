//! Stand-ins such as `<folder1>` and `<host1>`.
//!
//! Equal texts get the same one in all reports, so runs that differed in their machine or their
//! input still differ, and those that agreed still agree. A number says nothing of its text, where
//! a hash could be guessed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::paths::has_folder;
use crate::report::{link_of_stand_in, natural_order};

/// What a stand-in stands for. The user is shown the first kinds first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hidden {
    Host,
    Folder,
    Arguments,
    /// The folder of a run or of its data.
    Directory,
    Command,
    Macro,
    Flag,
    Text,
    Label,
    Note,
    /// A compiler's whole record, of which only some words are sent.
    Options,
}

impl Hidden {
    fn word(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Folder => "folder",
            Self::Arguments => "arguments",
            Self::Directory => "directory",
            Self::Command => "command",
            Self::Macro => "macro",
            Self::Flag => "flag",
            Self::Text => "text",
            Self::Label => "label",
            Self::Note => "note",
            Self::Options => "options",
        }
    }
}

#[derive(Default)]
pub struct StandIns {
    numbers: BTreeMap<Hidden, HashMap<String, usize>>,
    /// Tells these stand-ins from another link's. See [`link_of_stand_in`].
    link: u16,
}

impl StandIns {
    pub fn for_link(link: u16) -> Self {
        Self {
            link,
            ..Self::default()
        }
    }

    /// An empty text stays empty.
    pub fn of(&mut self, kind: Hidden, text: &str) -> String {
        let names_link = matches!(kind, Hidden::Arguments | Hidden::Directory);
        if text.is_empty() || (names_link && is_from_another_link(text, kind)) {
            return text.to_owned();
        }
        let numbers = self.numbers.entry(kind).or_default();
        let next = numbers.len() + 1;
        let number = numbers.entry(text.to_owned()).or_insert(next);
        if names_link {
            format!("<{}{number}@{:04x}>", kind.word(), self.link)
        } else {
            format!("<{}{number}>", kind.word())
        }
    }

    /// Numbers the texts met so far as a table sorts them, so that a sorted table keeps its order.
    pub fn number_in_order(&mut self) {
        for numbers in self.numbers.values_mut() {
            let mut texts: Vec<_> = numbers.iter_mut().collect();
            texts.sort_by(|(a, _), (b, _)| natural_order(a, b).then_with(|| a.cmp(b)));
            for (index, (_, number)) in texts.into_iter().enumerate() {
                *number = index + 1;
            }
        }
    }

    /// The hidden texts that are worth showing to the user.
    pub fn originals(&self) -> Vec<String> {
        let mut originals = Vec::new();
        for (_, numbers) in self.numbers.range(..Hidden::Options) {
            let mut texts: Vec<&String> = numbers.keys().collect();
            texts.sort_by_key(|text| numbers[*text]);
            originals.extend(texts.into_iter().cloned());
        }
        // Of a compiler's record, only the paths can name someone.
        let records = self
            .numbers
            .get(&Hidden::Options)
            .into_iter()
            .flat_map(|records| records.keys());
        let paths = records
            .flat_map(|record| record.split(' '))
            .filter(|word| has_folder(word));
        originals.extend(BTreeSet::from_iter(paths).into_iter().map(str::to_owned));
        originals
    }
}

/// Such a stand-in is passed on as it is, since what it stands for is still not known.
fn is_from_another_link(text: &str, kind: Hidden) -> bool {
    let inside = text
        .strip_prefix('<')
        .and_then(|rest| rest.strip_prefix(kind.word()));
    let is_numbers = |rest: &str| {
        rest.chars()
            .all(|c| c.is_ascii_hexdigit() || "@>".contains(c))
    };
    link_of_stand_in(text).is_some() && inside.is_some_and(is_numbers)
}
