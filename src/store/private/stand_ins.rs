//! Stand-ins such as `<folder1>` and `<host1>`.
//!
//! Equal texts get the same one in all reports, so runs that differed in their machine or their
//! input still differ, and those that agreed still agree. A number says nothing of its text, where
//! a hash could be guessed.

use std::collections::{BTreeMap, HashMap};

use crate::report::natural_order;

/// What a stand-in stands for. The user is shown the first kinds first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hidden {
    Host,
    Folder,
    Arguments,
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
pub struct StandIns(BTreeMap<Hidden, HashMap<String, usize>>);

impl StandIns {
    /// An empty text stays empty.
    pub fn of(&mut self, kind: Hidden, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        let numbers = self.0.entry(kind).or_default();
        let next = numbers.len() + 1;
        let number = numbers.entry(text.to_owned()).or_insert(next);
        format!("<{}{number}>", kind.word())
    }

    /// Numbers the texts met so far as a table sorts them, so that a sorted table keeps its order.
    pub fn number_in_order(&mut self) {
        for numbers in self.0.values_mut() {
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
        for (_, numbers) in self.0.range(..Hidden::Options) {
            let mut texts: Vec<&String> = numbers.keys().collect();
            texts.sort_by_key(|text| numbers[*text]);
            originals.extend(texts.into_iter().cloned());
        }
        originals
    }
}
