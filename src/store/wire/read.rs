//! From the stored form to reports. It may come from anyone's link, so every count is checked.

use super::{BITS, CHILDREN, METRIC_KEYS, SCALES, TEXT_END, TEXTS, lengths};
use crate::import::{self, ImportError, Job, Limit};
use crate::report::{Cells, Column, Fact, Metric, Note, Report, Row, Source, Strings, Text};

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
        let (texts, integers) = rest
            .split_at_checked(lengths(*preamble).0 as usize)
            .ok_or(DAMAGED)?;
        Ok(Self {
            texts,
            integers,
            known: Vec::new(),
        })
    }

    fn wide(&mut self) -> Read<u64> {
        let (integer, rest) = postcard::take_from_bytes(self.integers).map_err(|_| DAMAGED)?;
        self.integers = rest;
        Ok(integer)
    }

    pub fn integer(&mut self) -> Read<usize> {
        u32::try_from(self.wide()?)
            .map(|integer| integer as usize)
            .map_err(|_| DAMAGED)
    }

    fn optional(&mut self) -> Read<Option<usize>> {
        Ok(self.integer()?.checked_sub(1))
    }

    pub fn text(&mut self) -> Read<&'a str> {
        let (text, rest) = self
            .texts
            .split_at(memchr::memchr(TEXT_END, self.texts).ok_or(DAMAGED)?);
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
        let mut source = Source {
            title: self.text()?.to_owned(),
            ..Source::default()
        };
        let [runs, rows, columns, facts, notes] = [
            self.integer()?,
            self.integer()?,
            self.integer()?,
            self.integer()?,
            self.integer()?,
        ];
        Limit::ROWS.check(rows.max(facts).max(notes))?;
        Limit::COLUMNS.check(columns.max(runs))?;
        job.reserve_cells(rows * columns.max(runs) + facts + notes)?;
        source.loops_inclusive = self.integer()? == 1;
        source.runs = (0..runs)
            .map(|_| self.text().map(str::to_owned))
            .collect::<Read<_>>()?;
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
            let metric = self
                .optional()?
                .and_then(|code| Metric::from_key(METRIC_KEYS.get(code)?));
            source.columns.push(Column {
                label,
                metric,
                run: self.optional()?,
                ..Column::default()
            });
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
