//! Interned strings. Modules, files and compiler options repeat on most rows.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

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
#[derive(Clone, Debug)]
pub struct Strings(IndexSet<Box<str>, FxBuildHasher>);

impl Default for Strings {
    fn default() -> Self {
        Self(IndexSet::from_iter(["".into()]))
    }
}

impl Strings {
    pub fn intern(&mut self, text: &str) -> Text {
        self.find(text)
            .unwrap_or_else(|| Text(self.0.insert_full(text.into()).0 as u32))
    }

    /// The handle of a string that is interned already.
    pub fn find(&self, text: &str) -> Option<Text> {
        self.0.get_index_of(text).map(|index| Text(index as u32))
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.reserve(count);
    }

    pub fn get(&self, text: Text) -> &str {
        &self.0[text.index()]
    }

    /// All but the empty one.
    #[cfg(test)]
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().skip(1).map(|text| &**text)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
