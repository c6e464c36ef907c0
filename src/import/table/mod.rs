//! Builds a [`Source`] from a header and rows of cells. Every reader feeds this.

mod align;
mod faults;
pub mod grid;
pub mod header;
mod name_cell;
pub mod nesting;
pub mod number;
pub mod separator;

use std::borrow::Cow;

use crate::import::{ImportError, Job, Limit};
use crate::report::{Cells, Column, Metric, Row, Source, Text};
use crate::symbol::LoopName;
use align::{Aligner, Fit};
use faults::{Faults, note_on_sum};
use header::Header;
use name_cell::Marker;
use number::{NumberReader, Reading};

/// One row of the input.
#[derive(Default)]
pub struct Record<'a> {
    pub line: u32,
    pub cells: &'a [Cow<'a, str>],
    /// The depth, and whether it is a guess, where the format gives one.
    pub depth: Option<(u8, bool)>,
    pub ranges: &'a str,
    /// The key of its page of details.
    pub page: &'a str,
}

pub struct TableBuilder {
    source: Source,
    header: Header,
    name: usize,
    module: Option<usize>,
    /// The header position of each of the source's columns.
    positions: Vec<usize>,
    markers: Vec<Marker>,
    has_depths: bool,
    aligner: Aligner,
    numbers: NumberReader,
    readings: Vec<Reading>,
    faults: Faults,
    /// The marker of the current function.
    function: Option<Marker>,
    /// A line was lost since the current function began, and may have been another function.
    after_lost_line: bool,
    /// What the text around the table shows.
    pub context: nesting::Context,
}

impl TableBuilder {
    /// `None` unless the header is that of a table of functions and loops.
    pub fn new(header: Header, keeps_empty_cells: bool) -> Option<Self> {
        let name = header.find(&["Name"]).filter(|_| header.has_measures())?;
        let module = header.find(&["Module"]);
        let positions: Vec<usize> = (0..header.fields.len())
            .filter(|&at| at != name && Some(at) != module)
            .collect();
        let columns = positions
            .iter()
            .map(|&at| &header.fields[at])
            .map(|field| Column {
                label: field.label.clone(),
                metric: field.metric,
                run: field.run,
                cells: match field.metric {
                    Some(metric) if !metric.is_text() => Cells::Numbers(Vec::new()),
                    _ => Cells::Texts(Vec::new()),
                },
            });
        Some(Self {
            source: Source {
                runs: header.runs.clone(),
                columns: columns.collect(),
                ..Source::default()
            },
            aligner: Aligner::new(&header, module, keeps_empty_cells),
            header,
            name,
            module,
            positions,
            markers: Vec::new(),
            has_depths: true,
            numbers: NumberReader::default(),
            readings: Vec::new(),
            faults: Faults::default(),
            function: None,
            after_lost_line: false,
            context: nesting::Context::default(),
        })
    }

    /// Growing the columns row by row would leave holes in wasm memory, which never shrinks.
    pub fn reserve(&mut self, rows: usize) {
        let rows = rows
            .min(Limit::ROWS.most)
            .min(Limit::CELLS.most / self.header.fields.len());
        self.source.rows.reserve_exact(rows);
        self.markers.reserve_exact(rows);
        self.source.strings.reserve(rows);
        self.source
            .columns
            .iter_mut()
            .for_each(|column| column.cells.set_capacity(rows));
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether a row carries on this table after a repeated header, rather than starting another.
    pub fn is_continued_by(&mut self, cells: &[Cow<str>]) -> bool {
        let is_loop = self
            .name_of(cells)
            .is_some_and(|(_, name)| LoopName::parse(name).is_some());
        let Some(coverages) = self.source.numbers(Metric::Coverage, 0) else {
            return is_loop;
        };
        let functions = coverages
            .iter()
            .zip(&self.source.rows)
            .filter(|(_, row)| row.site.is_none());
        let (sum, last) = functions.fold((0.0, 0.0), |(sum, _), (value, _)| (sum + value, *value));
        let position = self
            .header
            .fields
            .iter()
            .position(|f| f.metric == Some(Metric::Coverage));
        match position
            .and_then(|at| cells.get(at))
            .map(|cell| self.numbers.read(cell))
        {
            Some(Reading::Number(next)) if !is_loop => next < last + 0.005 && sum + next < 101.5,
            _ => is_loop,
        }
    }

    /// With dropped cells the name may have moved left of its column.
    fn name_of<'a>(&self, cells: &'a [Cow<str>]) -> Option<(Marker, &'a str)> {
        let in_place = cells.get(self.name).map(|cell| name_cell::split(cell));
        let is_name = |(marker, name): &(Marker, &str)| {
            *marker != Marker::Lost || LoopName::parse(name).is_some()
        };
        let moved = || {
            cells
                .iter()
                .take(self.name)
                .rev()
                .map(|cell| name_cell::split(cell))
                .find(is_name)
        };
        in_place
            .filter(is_name)
            .or_else(moved)
            .or(in_place)
            .filter(|(_, name)| !name.is_empty())
    }

    pub fn push(&mut self, record: &Record, job: &Job) -> Result<(), ImportError> {
        let Record { line, cells, .. } = *record;
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        if filled == 0 {
            return Ok(());
        }
        let Some((marker, name)) = self.name_of(cells) else {
            self.faults.stray(line, filled > 1);
            return Ok(());
        };
        let name = &*name_cell::as_typed(name);
        let parsed = LoopName::parse(name);
        let loop_module = parsed.map(|parsed| parsed.module);
        let (is_loop, fit) = (loop_module.is_some(), self.align(cells, loop_module));
        let module = self
            .module
            .and_then(|at| self.aligner.cell_of()[at])
            .map_or("", |cell| &cells[cell]);
        let has_numbers = || {
            self.readings
                .iter()
                .any(|reading| matches!(reading, Reading::Number(_)))
        };
        let is_row = match marker {
            _ if is_loop || record.depth.is_some() => true,
            // ONE View's own headings, such as `▼Columns Filter`, have markers too.
            _ if filled == 1 => marker == Marker::Leaf || cells.iter().any(|c| c.starts_with('►')),
            Marker::Open => has_numbers(),
            Marker::Lost => {
                fit != Fit::Broken && has_numbers() && (self.module.is_none() || !module.is_empty())
            }
            _ => true,
        };
        if !is_row {
            self.faults.stray(line, filled > 1);
            return Ok(());
        }
        self.after_lost_line |= self.faults.note_strays();

        if is_loop && matches!(self.function, None | Some(Marker::Leaf)) {
            self.faults.note(
                line,
                "This loop's function is missing. Its loops are under “(unknown function)”.",
            );
            let function = Row::named("(unknown function)", "", &mut self.source.strings);
            self.push_row(function, Marker::Closed, job)?;
            self.push_cells(line, &[]);
        }
        let mut row = Row::parsed(name, parsed, module, &mut self.source.strings);
        row.ranges = self.source.strings.intern(record.ranges);
        row.page = self.source.strings.intern(record.page);
        (row.depth, row.guessed) = record.depth.unwrap_or((0, is_loop && self.after_lost_line));
        self.has_depths &= record.depth.is_some();
        self.push_row(row, marker, job)?;
        self.push_cells(line, cells);
        match fit {
            Fit::Whole => {}
            Fit::Ambiguous => self.faults.note(
                line,
                "Empty cells were dropped from this row, so some values fit several columns. Those are left missing.",
            ),
            Fit::Broken => {
                let columns = self.header.fields.len();
                let counts = format!("Its {filled} filled cells do not fit the {columns} columns of the header.");
                self.faults.note(line, &format!("This row is damaged, and its values are left missing. {counts}"));
            }
        }
        Ok(())
    }

    /// `loop_module` is what a loop's name says of its module, and `None` for a function.
    fn align(&mut self, cells: &[Cow<str>], loop_module: Option<&str>) -> Fit {
        // A later cell of the first rows may be the one that shows the decimal mark.
        for _ in 0..if self.numbers.knows_decimal_mark() {
            1
        } else {
            2
        } {
            self.readings.clear();
            for cell in cells {
                self.readings.push(self.numbers.read(cell));
            }
        }
        // A loop's Module cell is mostly empty. Other text in its place is a garbled number that moved there.
        if let Some((at, module)) = self.module.zip(loop_module)
            && self.readings.get(at) == Some(&Reading::Text)
            && (module.is_empty() || cells[at] == module)
        {
            self.readings[at] = Reading::Empty;
        }
        self.aligner.align(&self.readings, loop_module.is_some())
    }

    fn push_row(&mut self, row: Row, marker: Marker, job: &Job) -> Result<(), ImportError> {
        Limit::ROWS.check(self.source.rows.len() + 1)?;
        job.reserve_cells(self.header.fields.len())?;
        if row.site.is_none() && row.depth == 0 {
            (self.function, self.after_lost_line) = (Some(marker), false);
        }
        self.source.rows.push(row);
        self.markers.push(marker);
        Ok(())
    }

    fn push_cells(&mut self, line: u32, cells: &[Cow<str>]) {
        let (mut complaints, cell_of) = (Vec::new(), self.aligner.cell_of());
        for (column, &position) in self.source.columns.iter_mut().zip(&self.positions) {
            let (text, reading) = match cell_of[position] {
                Some(at) if at < cells.len() => (&*cells[at], self.readings[at]),
                _ => ("", Reading::Empty),
            };
            match (&mut column.cells, reading) {
                (Cells::Numbers(numbers), Reading::Number(number)) => numbers.push(number),
                (Cells::Numbers(numbers), _) => {
                    numbers.push(f64::NAN);
                    if reading == Reading::Text {
                        let text: String = text.chars().take(30).collect();
                        complaints.push(format!("“{text}” under {}", column.label));
                    }
                }
                (Cells::Texts(texts), Reading::Empty | Reading::Missing) => {
                    texts.push(Text::default())
                }
                (Cells::Texts(texts), _) => texts.push(self.source.strings.intern(text)),
            }
        }
        if !complaints.is_empty() {
            self.faults.note(
                line,
                &format!(
                    "Not a clear number, so left missing: {}.",
                    complaints.join(", ")
                ),
            );
        }
    }

    pub async fn finish(mut self, job: &Job) -> Result<Source, ImportError> {
        let mut source = Source {
            notes: self.faults.finish(),
            ..self.source
        };
        let is_measured = |column: &Column| {
            column.metric.is_some_and(Metric::is_additive) && !column.cells.is_blank()
        };
        if !source.columns.iter().any(is_measured) {
            return Err(match source.notes.first() {
                Some(note) => ImportError::NoReadableRow(note.to_string()),
                _ if source.rows.is_empty() => ImportError::NoRows,
                _ => ImportError::NoReadableRow("No row has a coverage or a time.".to_owned()),
            });
        }
        for column in source
            .columns
            .iter_mut()
            .filter(|column| column.metric.is_none())
        {
            let mut texts =
                (0..source.rows.len()).map(|row| source.strings.get(column.cells.text(row)));
            if let Some(numbers) = self.numbers.read_all(&mut texts) {
                column.cells = Cells::Numbers(numbers);
            }
        }
        source.notes.extend(note_on_sum(&source));
        self.context.has_depths = self.has_depths;
        nesting::settle(&mut source, &self.markers, self.context, job).await?;
        source.columns.retain(|column| !column.cells.is_blank());
        source.rows.shrink_to_fit();
        source
            .columns
            .iter_mut()
            .for_each(|column| column.cells.set_capacity(0));
        Ok(source)
    }
}
