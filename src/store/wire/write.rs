//! From reports to their stored form.

use rustc_hash::FxHashMap;

use super::{BITS, CHILDREN, METRIC_KEYS, SCALES, TEXT_END, TEXTS};
use crate::import::Job;
use crate::report::{Cells, Row, Source, Strings, Text};

/// Texts and integers are kept apart, because they compress best apart.
#[derive(Default)]
pub struct Writer {
    pub texts: Vec<u8>,
    pub integers: Vec<u8>,
    /// The texts of the current report so far, numbered from 2.
    known: FxHashMap<Text, usize>,
}

impl Writer {
    fn wide(&mut self, integer: u64) {
        let mut buffer = [0; 10];
        self.integers
            .extend_from_slice(postcard::to_slice(&integer, &mut buffer).unwrap_or_default());
    }

    pub fn integer(&mut self, integer: usize) {
        self.wide(integer as u64);
    }

    fn optional(&mut self, integer: Option<usize>) {
        self.integer(integer.map_or(0, |integer| integer + 1));
    }

    pub fn text(&mut self, text: &str) {
        self.texts.extend_from_slice(text.as_bytes());
        self.texts.push(TEXT_END);
    }

    fn shared_text(&mut self, text: Text, strings: &Strings) {
        match self.known.get(&text) {
            _ if text.is_empty() => self.integer(0),
            Some(&number) => self.integer(number),
            None => {
                self.known.insert(text, self.known.len() + 2);
                self.integer(1);
                self.text(strings.get(text));
            }
        }
    }

    fn numbers(&mut self, numbers: &[f64]) {
        let fits = |scale: &f64| {
            numbers.iter().all(|n| {
                n.is_nan() || (*n >= 0.0 && n * scale < 1e15 && (n * scale).round() / scale == *n)
            })
        };
        let scale = SCALES.iter().position(fits);
        self.integer(scale.unwrap_or(BITS));
        for number in numbers {
            self.wide(match scale {
                Some(_) if number.is_nan() => 0,
                Some(scale) => (number * SCALES[scale]).round() as u64 + 1,
                None => number.to_bits().swap_bytes(),
            });
        }
    }

    pub async fn source(&mut self, source: &Source, title: &str, job: &Job) {
        self.known.clear();
        self.text(title);
        let counts = [
            source.runs.len(),
            source.rows.len(),
            source.columns.len(),
            source.facts.len(),
            source.notes.len(),
        ];
        counts
            .into_iter()
            .chain([source.loops_inclusive.into()])
            .for_each(|count| self.integer(count));
        source.runs.iter().for_each(|run| self.text(run));
        for row in &source.rows {
            let children = CHILDREN
                .iter()
                .position(|children| *children == row.children)
                .unwrap_or(0);
            self.integer(
                usize::from(row.depth) << 4
                    | children << 2
                    | usize::from(row.remainder) << 1
                    | usize::from(row.guessed),
            );
        }
        let texts_of_rows: [fn(&Row) -> Text; 3] =
            [|row| row.name, |row| row.module, |row| row.ranges];
        for text_of in texts_of_rows {
            job.pause("Packing", 0, 1).await;
            source
                .rows
                .iter()
                .for_each(|row| self.shared_text(text_of(row), &source.strings));
        }
        for column in &source.columns {
            self.text(&column.label);
            self.optional(
                column.metric.and_then(|metric| {
                    METRIC_KEYS.iter().position(|key| *key == metric.info().key)
                }),
            );
            self.optional(column.run);
        }
        for (index, column) in source.columns.iter().enumerate() {
            job.pause("Packing", index, source.columns.len()).await;
            match &column.cells {
                Cells::Numbers(numbers) => self.numbers(numbers),
                Cells::Texts(texts) => {
                    self.integer(TEXTS);
                    texts
                        .iter()
                        .for_each(|&text| self.shared_text(text, &source.strings));
                }
            }
        }
        for fact in &source.facts {
            self.optional(fact.run);
            self.text(&fact.label);
            self.text(&fact.value);
        }
        for note in &source.notes {
            self.optional(note.line.map(|line| line as usize));
            self.text(&note.message);
        }
    }

    /// The lengths of the two parts, which go before them.
    pub fn preamble(&self) -> Vec<u8> {
        [self.texts.len(), self.integers.len()]
            .iter()
            .flat_map(|&length| (length as u32).to_le_bytes())
            .collect()
    }
}
