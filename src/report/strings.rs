//! Interned strings. Modules, files and compiler options repeat on most rows.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// A handle into [`Strings`]. The default is the empty string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text(u32);

impl Text {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Below [`Strings::len`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub struct Strings {
    /// Texts never move, so a large report is not copied as it grows.
    texts: Vec<Box<str>>,
    by_hash: FxHashMap<u64, Text>,
}

impl Strings {
    pub fn intern(&mut self, text: &str) -> Text {
        if text.is_empty() {
            return Text::default();
        }
        let mut hash = FxBuildHasher.hash_one(text);
        while let Some(&known) = self.by_hash.get(&hash) {
            if self.get(known) == text {
                return known;
            }
            hash = hash.wrapping_add(1);
        }
        self.texts.push(text.into());
        let new = Text(self.texts.len() as u32);
        self.by_hash.insert(hash, new);
        new
    }

    pub fn get(&self, text: Text) -> &str {
        text.index().checked_sub(1).map_or("", |index| &self.texts[index])
    }

    pub fn len(&self) -> usize {
        self.texts.len() + 1
    }
}
