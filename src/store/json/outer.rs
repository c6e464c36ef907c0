//! The outer levels of a document, laid out as serde_json's pretty printer lays them out.
//!
//! serde cannot pause, so these few levels are written here, and all inside them by serde.

use serde::Serialize;

const INDENT: &str = "  ";
/// A column is this large, and a row is not.

#[derive(Default)]
pub struct Outer {
    text: String,
    /// A line break, and the indentation of the current level.
    new_line: String,
    /// The object or list that was opened last has nothing in it yet.
    is_empty: bool,
}

impl Outer {
    /// Opens the document's object.
    pub fn new() -> Self {
        let mut outer = Self {
            new_line: "\n".to_owned(),
            ..Self::default()
        };
        outer.open('{');
        outer
    }

    pub fn finish(mut self) -> String {
        self.close('}');
        self.text + "\n"
    }

    pub fn open(&mut self, bracket: char) {
        self.text.push(bracket);
        self.new_line += INDENT;
        self.is_empty = true;
    }

    pub fn close(&mut self, bracket: char) {
        self.new_line.truncate(self.new_line.len() - INDENT.len());
        if !std::mem::take(&mut self.is_empty) {
            self.text += &self.new_line;
        }
        self.text.push(bracket);
    }

    /// Starts the next item of a list.
    pub fn item(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.text.push(',');
        }
        self.text += &self.new_line;
    }

    /// Starts the next field of an object. Its name needs no escapes.
    pub fn key(&mut self, name: &str) {
        self.item();
        self.text.extend(["\"", name, "\": "]);
    }

    pub fn field(&mut self, name: &str, value: &impl Serialize) {
        self.key(name);
        self.value(value);
    }

    /// A field with a list whose items are many or large. It can pause after each.
    pub fn list<T: Serialize>(&mut self, name: &str, items: impl Iterator<Item = T>) {
        self.key(name);
        self.open('[');
        for item in items {
            self.item();
            self.value(&item);
        }
        self.close(']');
    }

    fn value(&mut self, value: &impl Serialize) {
        // It fails only on maps with keys that JSON cannot have, and there are none.
        self.indent(&serde_json::to_string_pretty(value).unwrap_or_default());
    }

    /// No string in JSON holds a line break, so each one is layout.
    fn indent(&mut self, json: &str) {
        let mut lines = json.split('\n');
        self.text.extend(lines.next());
        for line in lines {
            self.text.extend([&*self.new_line, line]);
        }
    }
}
