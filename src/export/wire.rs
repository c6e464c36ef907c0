//! Version 1 of the stored form of reports. `docs/link-format.md` specifies it.
//!
//! What users have stored must open in every later release, so nothing here may change: a new
//! layout is a new version beside this one.

use rustc_hash::FxHashMap;

use crate::import::{self, ImportError, Job, Limit};
use crate::report::{Cells, Children, Column, Fact, Metric, Note, Report, Row, Source, Strings, Text};

const METRIC_KEYS: [&str; 24] = [
    "coverage",
    "self_coverage",
    "time",
    "self_time",
    "slowest",
    "threads",
    "gflops",
    "max_inclusive",
    "max_exclusive",
    "slowest_share",
    "coverage_deviation",
    "time_deviation",
    "categories",
    "options",
    "efficiency",
    "scaling_gain",
    "level",
    "vector_ratio",
    "vector_length",
    "speedup_vectorised",
    "speedup_fp",
    "speedup_no_scalar",
    "speedup_balanced",
    "extra",
];
const CHILDREN: [Children; 3] = [Children::Listed, Children::Cold, Children::Hidden];
/// No UTF-8 text holds this byte.
const TEXT_END: u8 = 0xff;
const SCALES: [f64; 5] = [1.0, 10.0, 100.0, 1e3, 1e6];
const BITS: usize = SCALES.len();
const TEXTS: usize = BITS + 1;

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
        self.integers.extend_from_slice(postcard::to_slice(&integer, &mut buffer).unwrap_or_default());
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
            numbers
                .iter()
                .all(|n| n.is_nan() || (*n >= 0.0 && n * scale < 1e15 && (n * scale).round() / scale == *n))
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
        counts.into_iter().chain([source.loops_inclusive.into()]).for_each(|count| self.integer(count));
        source.runs.iter().for_each(|run| self.text(run));
        for row in &source.rows {
            let children = CHILDREN.iter().position(|children| *children == row.children).unwrap_or(0);
            self.integer(
                usize::from(row.depth) << 4
                    | children << 2
                    | usize::from(row.remainder) << 1
                    | usize::from(row.guessed),
            );
        }
        let texts_of_rows: [fn(&Row) -> Text; 3] = [|row| row.name, |row| row.module, |row| row.ranges];
        for text_of in texts_of_rows {
            job.pause("Packing", 0, 1).await;
            source.rows.iter().for_each(|row| self.shared_text(text_of(row), &source.strings));
        }
        for column in &source.columns {
            self.text(&column.label);
            self.optional(
                column.metric.and_then(|metric| METRIC_KEYS.iter().position(|key| *key == metric.info().key)),
            );
            self.optional(column.run);
        }
        for (index, column) in source.columns.iter().enumerate() {
            job.pause("Packing", index, source.columns.len()).await;
            match &column.cells {
                Cells::Numbers(numbers) => self.numbers(numbers),
                Cells::Texts(texts) => {
                    self.integer(TEXTS);
                    texts.iter().for_each(|&text| self.shared_text(text, &source.strings));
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

pub const PREAMBLE_BYTES: usize = 8;

/// The lengths of the texts and of the integers.
pub fn lengths(preamble: [u8; PREAMBLE_BYTES]) -> (u64, u64) {
    let both = u64::from_le_bytes(preamble);
    (both & u64::from(u32::MAX), both >> 32)
}

pub struct Reader<'a> {
    texts: &'a [u8],
    integers: &'a [u8],
    known: Vec<Text>,
}

type Read<T> = Result<T, ImportError>;
const DAMAGED: ImportError = ImportError::DamagedDocument;

impl<'a> Reader<'a> {
    pub fn new(payload: &'a [u8]) -> Read<Self> {
        let (preamble, rest) = payload.split_first_chunk().ok_or(DAMAGED)?;
        let (texts, integers) = rest.split_at_checked(lengths(*preamble).0 as usize).ok_or(DAMAGED)?;
        Ok(Self { texts, integers, known: Vec::new() })
    }

    fn wide(&mut self) -> Read<u64> {
        let (integer, rest) = postcard::take_from_bytes(self.integers).map_err(|_| DAMAGED)?;
        self.integers = rest;
        Ok(integer)
    }

    pub fn integer(&mut self) -> Read<usize> {
        u32::try_from(self.wide()?).map(|integer| integer as usize).map_err(|_| DAMAGED)
    }

    fn optional(&mut self) -> Read<Option<usize>> {
        Ok(self.integer()?.checked_sub(1))
    }

    pub fn text(&mut self) -> Read<&'a str> {
        let (text, rest) = self.texts.split_at(memchr::memchr(TEXT_END, self.texts).ok_or(DAMAGED)?);
        self.texts = &rest[1..];
        str::from_utf8(text).map_err(|_| DAMAGED)
    }

    fn shared_texts(&mut self, count: usize, strings: &mut Strings) -> Read<Vec<Text>> {
        let one = |_| match self.integer()? {
            0 => Ok(Text::default()),
            1 => {
                let text = strings.intern(self.text()?);
                self.known.push(text);
                Ok(text)
            }
            number => self.known.get(number - 2).copied().ok_or(DAMAGED),
        };
        (0..count).map(one).collect()
    }

    fn cells(&mut self, count: usize, strings: &mut Strings) -> Read<Cells> {
        let encoding = self.integer()?;
        if encoding == TEXTS {
            return self.shared_texts(count, strings).map(Cells::Texts);
        }
        let one = |_| match (self.wide()?, SCALES.get(encoding)) {
            (0, Some(_)) => Ok(f64::NAN),
            (scaled, Some(scale)) => Ok((scaled - 1) as f64 / scale),
            (bits, None) if encoding == BITS => Ok(f64::from_bits(bits.swap_bytes())),
            _ => Err(DAMAGED),
        };
        (0..count).map(one).collect::<Read<_>>().map(Cells::Numbers)
    }

    pub async fn report(&mut self, job: &Job) -> Read<Report> {
        self.known.clear();
        let mut source = Source { title: self.text()?.to_owned(), ..Source::default() };
        let [runs, rows, columns, facts, notes] =
            [self.integer()?, self.integer()?, self.integer()?, self.integer()?, self.integer()?];
        Limit::ROWS.check(rows.max(facts).max(notes))?;
        Limit::COLUMNS.check(columns.max(runs))?;
        job.reserve_cells(rows * columns.max(runs) + facts + notes)?;
        source.loops_inclusive = self.integer()? == 1;
        source.runs = (0..runs).map(|_| self.text().map(str::to_owned)).collect::<Read<_>>()?;
        let shapes: Vec<usize> = (0..rows).map(|_| self.integer()).collect::<Read<_>>()?;
        let mut texts = Vec::new();
        for part in 0..3 {
            job.pause("Unpacking", part, 3).await;
            texts.push(self.shared_texts(rows, &mut source.strings)?);
        }
        for (index, shape) in shapes.into_iter().enumerate() {
            job.step("Unpacking", index, rows).await;
            source.rows.push(Row {
                module: texts[1][index],
                ranges: texts[2][index],
                depth: u8::try_from(shape >> 4).map_err(|_| DAMAGED)?,
                children: *CHILDREN.get(shape >> 2 & 3).ok_or(DAMAGED)?,
                remainder: shape & 2 != 0,
                guessed: shape & 1 != 0,
                ..Row::with_name(texts[0][index], &mut source.strings)
            });
        }
        for _ in 0..columns {
            let label = self.text()?.to_owned();
            let metric = self.optional()?.and_then(|code| Metric::from_key(METRIC_KEYS.get(code)?));
            source.columns.push(Column { label, metric, run: self.optional()?, ..Column::default() });
        }
        for (index, column) in source.columns.iter_mut().enumerate() {
            job.pause("Unpacking", index, columns).await;
            column.cells = self.cells(rows, &mut source.strings)?;
        }
        for _ in 0..facts {
            source.facts.push(Fact {
                run: self.optional()?,
                label: self.text()?.to_owned(),
                value: self.text()?.to_owned(),
            });
        }
        for _ in 0..notes {
            source.notes.push(Note {
                line: self.optional()?.map(|line| line as u32),
                message: self.text()?.to_owned(),
            });
        }
        import::build(source, job).await
    }
}
