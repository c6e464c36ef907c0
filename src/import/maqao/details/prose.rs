//! CQA's text, with its lists and tables, as [`Prose`].

use super::tree::{Child, Element};
use crate::report::details::Prose;

/// The text of an element, without the elements inside it that `is_left_out`.
pub fn read(element: Element, is_left_out: fn(Element) -> bool) -> Prose {
    let mut writer = ProseWriter {
        text: String::new(),
        line: String::new(),
        lists: 0,
        is_left_out,
    };
    writer.write(element);
    writer.end_line();
    Prose(writer.text)
}

/// The text on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

struct ProseWriter {
    text: String,
    /// The line being written, with its spaces still as they came.
    line: String,
    /// How many lists are open.
    lists: usize,
    is_left_out: fn(Element) -> bool,
}

impl ProseWriter {
    fn write(&mut self, element: Element) {
        for content in element.content() {
            match content {
                Child::Text(text) => self.write_text(text),
                Child::Element(child) if child.tag() == "script" => {}
                Child::Element(child) if (self.is_left_out)(child) => self.end_line(),
                Child::Element(child) => self.write_block(child),
            }
        }
    }

    fn write_block(&mut self, block: Element) {
        self.end_line();
        match block.tag() {
            "tr" => self.write_row(block),
            "li" => {
                self.lists += 1;
                self.write(block);
                self.end_line();
                self.lists -= 1;
            }
            _ => self.write(block),
        }
        self.end_line();
    }

    /// Line breaks count in CQA's text. Inside an item they would start another, so they do not.
    fn write_text(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            self.line.push_str(piece);
            if piece.ends_with('\n') && self.lists == 0 {
                self.end_line();
            }
        }
    }

    fn write_row(&mut self, row: Element) {
        let cells: Vec<String> = row.children().map(|cell| one_line(cell.text())).collect();
        // A table may be there only to centre a picture.
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.push_line(&cells.join("\t"));
        }
    }

    fn end_line(&mut self) {
        let line = one_line(&std::mem::take(&mut self.line));
        match self.lists {
            _ if line.is_empty() => {}
            0 => self.push_line(&line),
            lists => self.push_line(&["  ".repeat(lists - 1), Prose::BULLET.into(), line].concat()),
        }
    }

    fn push_line(&mut self, line: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(line);
    }
}
