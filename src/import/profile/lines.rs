//! A stream line by line, and notes on the lines that could not be read.

use std::borrow::Cow;
use std::io::{BufRead, Read};

use crate::import::{ImportError, Limit};
use crate::report::Note;

const MOST_NOTES: usize = 20;

/// The first lines that are not blank, by which a format is recognised. The last may be cut.
pub fn first_lines(start: &[u8], count: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let lines = start.split(|byte| b"\r\n".contains(byte));
    lines
        .map(<[u8]>::trim_ascii_end)
        .filter(|line| !line.is_empty())
        .take(count)
        .map(String::from_utf8_lossy)
}

/// Keeps one line in memory.
pub struct LineReader<'a> {
    bytes: &'a mut dyn BufRead,
    buffer: Vec<u8>,
    number: u32,
}

pub struct TextLine<'a> {
    /// From 1.
    pub number: u32,
    /// Without the white space at its end.
    pub text: Cow<'a, str>,
    /// False for a last line that may have been cut.
    pub has_line_break: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(bytes: &'a mut dyn BufRead) -> Self {
        Self {
            bytes,
            buffer: Vec::new(),
            number: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<TextLine<'_>>, ImportError> {
        self.buffer.clear();
        let mut limited = (&mut self.bytes).take(Limit::LINE_BYTES.most as u64 + 1);
        let length = limited.read_until(b'\n', &mut self.buffer)?;
        Limit::LINE_BYTES.check(length)?;
        self.number = self.number.saturating_add(1);
        let text = self.buffer.trim_ascii_end();
        let has_line_break = self.buffer.ends_with(b"\n");
        if !has_line_break && text.contains(&b'\r') {
            let reason = "its lines end in a carriage return alone. Save it with LF or CRLF.";
            return Err(ImportError::Unreadable(reason.to_owned()));
        }
        Ok((length > 0).then(|| TextLine {
            number: self.number,
            // The strict check is several times faster than the lossy one.
            text: str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::from),
            has_line_break,
        }))
    }
}

/// The first few are listed, and the rest counted.
#[derive(Default)]
pub struct SkippedLines {
    notes: Vec<Note>,
    count: usize,
}

impl SkippedLines {
    /// `expected` is what the line should have been, such as `a stack with a weight`.
    pub fn add(&mut self, line: &TextLine, expected: &str) {
        // A paste from a chat or an issue has these around it.
        if line.text.trim_start().starts_with("```") {
            return;
        }
        self.count += 1;
        if self.count <= MOST_NOTES {
            self.notes.push(Note {
                line: Some(line.number),
                message: format!("This is not {expected}, and was skipped."),
            });
        }
    }

    pub fn into_notes(mut self) -> Vec<Note> {
        if self.count > MOST_NOTES {
            let message = format!("{} lines in all could not be read in full.", self.count);
            self.notes.insert(0, Note::general(message));
        }
        self.notes
    }
}
