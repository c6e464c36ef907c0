//! From rows and cells to the two streams.

use rustc_hash::FxHashMap;

use super::{
    CHILDREN, EMPTY_TEXT, FIRST_REPEAT, FLOAT_BITS, NEW_TEXT, SCALES, SHARED_TEXTS, TEXT_END,
};
use crate::report::{Cells, RawReport, Row, Strings, Text};

/// The streams of one report.
#[derive(Default)]
pub struct Writer {
    pub texts: Vec<u8>,
    pub integers: Vec<u8>,
    /// The integer that repeats each text so far.
    known: FxHashMap<Text, usize>,
}

impl Writer {
    pub fn of(raw: &RawReport) -> Self {
        let mut writer = Self::default();
        writer.known.reserve(raw.strings.len());
        for row in &raw.rows {
            writer.integer(shape(row));
        }
        let texts_of_rows: [fn(&Row) -> Text; 3] =
            [|row| row.name, |row| row.module, |row| row.ranges];
        for text_of in texts_of_rows {
            for row in &raw.rows {
                writer.shared_text(text_of(row), &raw.strings);
            }
        }
        for column in &raw.columns {
            match &column.cells {
                Cells::Numbers(numbers) => writer.numbers(numbers),
                Cells::Texts(texts) => writer.shared_texts(texts, &raw.strings),
            }
        }
        writer
    }

    fn wide_integer(&mut self, integer: u64) {
        // The longest varint fits, so this cannot fail.
        let mut buffer = [0; 10];
        let varint = postcard::to_slice(&integer, &mut buffer).unwrap_or_default();
        self.integers.extend_from_slice(varint);
    }

    fn integer(&mut self, integer: usize) {
        self.wide_integer(integer as u64);
    }

    fn shared_text(&mut self, text: Text, strings: &Strings) {
        if text.is_empty() {
            self.integer(EMPTY_TEXT);
        } else if let Some(&repeat) = self.known.get(&text) {
            self.integer(repeat);
        } else {
            self.known.insert(text, FIRST_REPEAT + self.known.len());
            self.integer(NEW_TEXT);
            self.texts.extend_from_slice(strings.get(text).as_bytes());
            self.texts.push(TEXT_END);
        }
    }

    fn shared_texts(&mut self, texts: &[Text], strings: &Strings) {
        self.integer(SHARED_TEXTS);
        for &text in texts {
            self.shared_text(text, strings);
        }
    }

    fn numbers(&mut self, numbers: &[f64]) {
        let exact_scale = SCALES
            .iter()
            .position(|&scale| numbers.iter().all(|&number| is_whole_at(scale, number)));
        self.integer(exact_scale.unwrap_or(FLOAT_BITS));
        for number in numbers {
            self.wide_integer(match exact_scale {
                Some(_) if number.is_nan() => 0,
                Some(scale) => (number * SCALES[scale]).round() as u64 + 1,
                // The low bytes of a short decimal are often zero, and a varint drops high ones.
                None => number.to_bits().swap_bytes(),
            });
        }
    }
}

fn shape(row: &Row) -> usize {
    let children = CHILDREN
        .iter()
        .position(|&children| children == row.children);
    usize::from(row.depth) << 4
        | children.unwrap_or(0) << 2
        | usize::from(row.remainder) << 1
        | usize::from(row.guessed)
}

fn is_whole_at(scale: f64, number: f64) -> bool {
    let scaled = number * scale;
    number.is_nan() || ((0.0..1e15).contains(&scaled) && scaled.round() / scale == number)
}
