//! Interned strings. Modules, files and compiler options repeat on most rows.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use memchr::arch::all::is_equal;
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

/// Keeps each distinct string once, and hands out a small [`Text`] for it.
#[derive(Clone, Debug, Default)]
pub struct Strings {
    /// Texts never move, so a large report is not copied as it grows.
    texts: Vec<Box<str>>,
    /// Strings whose hashes collide take the next free value.
    by_hash: FxHashMap<u32, Text>,
}

impl Strings {
    pub fn intern(&mut self, text: &str) -> Text {
        if text.is_empty() {
            return Text::default();
        }
        let mut hash = FxBuildHasher.hash_one(text) as u32;
        loop {
            match self.by_hash.entry(hash) {
                Entry::Vacant(place) => {
                    self.texts.push(text.into());
                    return *place.insert(Text(self.texts.len() as u32));
                }
                Entry::Occupied(place) => {
                    let known = *place.get();
                    // In wasm, `==` compares byte by byte.
                    if is_equal(self.get(known).as_bytes(), text.as_bytes()) {
                        return known;
                    }
                    hash = hash.wrapping_add(1);
                }
            }
        }
    }

    /// The handle of a string that is interned already.
    pub fn find(&self, text: &str) -> Option<Text> {
        let mut hash = FxBuildHasher.hash_one(text) as u32;
        loop {
            let known = *self.by_hash.get(&hash)?;
            if is_equal(self.get(known).as_bytes(), text.as_bytes()) {
                return Some(known);
            }
            hash = hash.wrapping_add(1);
        }
    }

    pub fn reserve(&mut self, count: usize) {
        self.texts.reserve(count);
        self.by_hash.reserve(count);
    }

    pub fn get(&self, text: Text) -> &str {
        text.index()
            .checked_sub(1)
            .map_or("", |index| &self.texts[index])
    }

    /// All but the empty one.
    #[cfg(test)]
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|text| &**text)
    }

    pub fn len(&self) -> usize {
        self.texts.len() + 1
    }
}
