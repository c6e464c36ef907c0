//! What was read, before anything is derived from it. Links and saved files hold this.

use super::details::SummaryPage;
use super::{Children, Excerpt, Fact, Metric, Row, RunInfo, Strings, Text, Tool, WeightUnit};

/// A table as the tool wrote it: rows in pre-order, and a column of cells for each metric and run.
///
/// The readers fill one in, and `import::build` makes a [`Report`](super::Report) of it.
#[derive(Clone, Debug, Default)]
pub struct RawReport {
    pub title: String,
    pub tool: Tool,
    pub unit: WeightUnit,
    /// At least one name, which may be empty.
    pub runs: Vec<String>,
    /// One per run.
    pub run_infos: Vec<RunInfo>,
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
    /// A loop's coverage and time include its inner loops, as they do from MAQAO 2.20.3.
    pub loops_inclusive: bool,
    pub facts: Vec<Fact>,
    pub notes: Vec<Note>,
    pub summary: SummaryPage,
    /// `None` for a whole report.
    pub excerpt: Option<Excerpt>,
    pub strings: Strings,
}

/// One column of the table, known or not.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// As the tool wrote it.
    pub label: String,
    /// `None` where its meaning is not known.
    pub metric: Option<Metric>,
    /// `None` where it holds for every run.
    pub run: Option<usize>,
    pub cells: Cells,
}

/// One cell per row.
#[derive(Clone, Debug)]
pub enum Cells {
    /// NaN is missing.
    Numbers(Vec<f64>),
    Texts(Vec<Text>),
}

/// Something the reader should know of the data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub line: Option<u32>,
    pub message: String,
}

impl Note {
    /// A note on no line in particular.
    pub fn general(message: impl Into<String>) -> Self {
        Self {
            line: None,
            message: message.into(),
        }
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "Line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl RawReport {
    pub fn column(&self, metric: Metric, run: usize) -> Option<&Column> {
        self.columns
            .iter()
            .find(|column| column.metric == Some(metric) && column.is_of(run))
    }

    /// Whether it leaves out loops that its markers show to exist.
    pub fn hides_loops(&self) -> bool {
        self.rows.iter().any(|row| row.children == Children::Hidden)
    }

    pub fn numbers(&self, metric: Metric, run: usize) -> Option<&[f64]> {
        match &self.column(metric, run)?.cells {
            Cells::Numbers(numbers) => Some(numbers),
            Cells::Texts(_) => None,
        }
    }
}

impl Column {
    pub fn is_of(&self, run: usize) -> bool {
        self.run.is_none_or(|own| own == run)
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Numbers(Vec::new())
    }
}

impl Cells {
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.len(),
        }
    }

    /// Makes room for exactly this many cells, or for those that it has.
    pub fn set_capacity(&mut self, capacity: usize) {
        fn set<T>(cells: &mut Vec<T>, capacity: usize) {
            cells.shrink_to(capacity);
            cells.reserve_exact(capacity.saturating_sub(cells.len()));
        }
        match self {
            Self::Numbers(numbers) => set(numbers, capacity),
            Self::Texts(texts) => set(texts, capacity),
        }
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Numbers(numbers) => numbers.iter().all(|number| number.is_nan()),
            Self::Texts(texts) => texts.iter().all(|text| text.is_empty()),
        }
    }

    pub fn number(&self, row: usize) -> Option<f64> {
        match self {
            Self::Numbers(numbers) => Some(numbers[row]).filter(|number| !number.is_nan()),
            Self::Texts(_) => None,
        }
    }

    pub fn text(&self, row: usize) -> Text {
        match self {
            Self::Numbers(_) => Text::default(),
            Self::Texts(texts) => texts[row],
        }
    }

    /// The cells of the given rows, with a blank for each `None`.
    pub fn select(&self, rows: &[Option<usize>]) -> Self {
        fn select<T: Copy>(cells: &[T], rows: &[Option<usize>], blank: T) -> Vec<T> {
            rows.iter()
                .map(|row| row.map_or(blank, |row| cells[row]))
                .collect()
        }
        match self {
            Self::Numbers(numbers) => Self::Numbers(select(numbers, rows, f64::NAN)),
            Self::Texts(texts) => Self::Texts(select(texts, rows, Text::default())),
        }
    }
}
