//! From the two streams to rows and cells. They may come from anyone's link, so all is checked.

use super::{
    CHILDREN, EMPTY_TEXT, FIRST_REPEAT, FLOAT_BITS, NEW_TEXT, SCALES, SHARED_TEXTS, TEXT_END,
};
use crate::import::ImportError::{self, DamagedDocument};
use crate::import::ReadContext;
use crate::report::{Cells, RawReport, Row, Strings, Text};

const STAGE: &str = "Unpacking";

pub struct Reader<'a> {
    texts: &'a [u8],
    integers: &'a [u8],
    /// The shared texts of the current report so far.
    known: Vec<Text>,
}

impl<'a> Reader<'a> {
    pub fn new(texts: &'a [u8], integers: &'a [u8]) -> Self {
        Self {
            texts,
            integers,
            known: Vec::new(),
        }
    }

    fn wide_integer(&mut self) -> Result<u64, ImportError> {
        let (integer, rest) = postcard::take_from_bytes(self.integers).or(Err(DamagedDocument))?;
        self.integers = rest;
        Ok(integer)
    }

    /// It has at most 32 bits, so that it means the same in wasm.
    pub fn integer(&mut self) -> Result<usize, ImportError> {
        let integer = u32::try_from(self.wide_integer()?).or(Err(DamagedDocument))?;
        Ok(integer as usize)
    }

    pub fn optional_integer(&mut self) -> Result<Option<usize>, ImportError> {
        Ok(self.integer()?.checked_sub(1))
    }

    pub fn text(&mut self) -> Result<&'a str, ImportError> {
        let end = memchr::memchr(TEXT_END, self.texts).ok_or(DamagedDocument)?;
        let text = &self.texts[..end];
        self.texts = &self.texts[end + 1..];
        str::from_utf8(text).or(Err(DamagedDocument))
    }

    fn shared_text(&mut self, strings: &mut Strings) -> Result<Text, ImportError> {
        match self.integer()? {
            EMPTY_TEXT => Ok(Text::default()),
            NEW_TEXT => {
                let text = strings.intern(self.text()?);
                self.known.push(text);
                Ok(text)
            }
            repeat => {
                let known = self.known.get(repeat - FIRST_REPEAT);
                known.copied().ok_or(DamagedDocument)
            }
        }
    }

    fn shared_texts(
        &mut self,
        count: usize,
        strings: &mut Strings,
    ) -> Result<Vec<Text>, ImportError> {
        (0..count).map(|_| self.shared_text(strings)).collect()
    }

    fn number(&mut self, encoding: usize) -> Result<f64, ImportError> {
        match (self.wide_integer()?, SCALES.get(encoding)) {
            (0, Some(_)) => Ok(f64::NAN),
            (scaled, Some(scale)) => Ok((scaled - 1) as f64 / scale),
            (bits, None) if encoding == FLOAT_BITS => Ok(f64::from_bits(bits.swap_bytes())),
            _ => Err(DamagedDocument),
        }
    }

    /// Starts a report, by reading its rows.
    pub fn rows(
        &mut self,
        count: usize,
        raw: &mut RawReport,
        context: &ReadContext,
    ) -> Result<(), ImportError> {
        self.known.clear();
        let shapes: Vec<usize> = (0..count)
            .map(|_| self.integer())
            .collect::<Result<_, _>>()?;
        raw.rows.reserve_exact(count);
        raw.strings.reserve(count);
        let mut texts: [Vec<Text>; 3] = Default::default();
        for (part, texts) in texts.iter_mut().enumerate() {
            context.progress(STAGE, part, 3);
            *texts = self.shared_texts(count, &mut raw.strings)?;
        }
        let [names, modules, ranges] = texts;
        for (index, shape) in shapes.into_iter().enumerate() {
            context.step(STAGE, index, count);
            raw.rows.push(Row {
                module: modules[index],
                ranges: ranges[index],
                depth: u8::try_from(shape >> 4).or(Err(DamagedDocument))?,
                children: *CHILDREN.get(shape >> 2 & 3).ok_or(DamagedDocument)?,
                remainder: shape & 2 != 0,
                guessed: shape & 1 != 0,
                ..Row::with_name(names[index], &mut raw.strings)
            });
        }
        Ok(())
    }

    /// Fills the columns of a source that has its rows.
    pub fn cells(&mut self, raw: &mut RawReport, context: &ReadContext) -> Result<(), ImportError> {
        let (rows, columns) = (raw.rows.len(), raw.columns.len());
        for (index, column) in raw.columns.iter_mut().enumerate() {
            context.progress(STAGE, index, columns);
            column.cells = match self.integer()? {
                SHARED_TEXTS => Cells::Texts(self.shared_texts(rows, &mut raw.strings)?),
                encoding => {
                    let numbers = (0..rows).map(|_| self.number(encoding));
                    Cells::Numbers(numbers.collect::<Result<_, _>>()?)
                }
            };
        }
        Ok(())
    }
}
