//! The sections of one report. Only what was read is stored, so old links get later corrections.

use serde::{Deserialize, Serialize};

use super::sections::{Section, Sections, from_json};
use crate::import::{ImportError, Limit, ReadContext};
use crate::report::{Column, Metric, RawReport};
use crate::store::cells::{Reader, Writer};
use crate::store::json::Capped;
use crate::store::stored::Stored;
use crate::store::stored::report::{Excerpt, Fact, Note, Summary, Tool, WeightUnit};

/// A [`Head`].
const HEAD: &str = "report";
/// The two streams of [`cells`](crate::store::cells).
const TEXTS: &str = "texts";
const INTEGERS: &str = "integers";
/// For each row, the key of its page in MAQAO's folder.
const PAGES: &str = "pages";

/// Parsed JSON takes many times its size, and this is far more than any head has.
const LONGEST_HEAD: usize = 32 << 20;

/// All of a report but its rows and cells.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Head {
    title: String,
    #[serde(skip_serializing_if = "is_default")]
    tool: Tool,
    #[serde(skip_serializing_if = "is_default")]
    unit: WeightUnit,
    runs: Vec<String>,
    rows: usize,
    #[serde(skip_serializing_if = "is_default")]
    loops_inclusive: bool,
    columns: Vec<ColumnHead>,
    #[serde(skip_serializing_if = "is_default")]
    facts: Vec<Fact>,
    #[serde(skip_serializing_if = "is_default")]
    notes: Vec<Note>,
    #[serde(skip_serializing_if = "is_default")]
    summary: Summary,
    #[serde(skip_serializing_if = "is_default")]
    excerpt: Option<Excerpt>,
}

#[derive(Serialize, Deserialize)]
struct ColumnHead {
    label: String,
    /// A key. With one from a later release, the column is shown under its label.
    #[serde(skip_serializing_if = "is_default")]
    metric: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    run: Option<usize>,
}

impl From<&Column> for ColumnHead {
    fn from(column: &Column) -> Self {
        Self {
            label: column.label.clone(),
            metric: column.metric.map(|metric| metric.info().key.to_owned()),
            run: column.run,
        }
    }
}

impl From<ColumnHead> for Column {
    fn from(head: ColumnHead) -> Self {
        Self {
            label: head.label,
            metric: head.metric.as_deref().and_then(Metric::from_key),
            run: head.run,
            ..Self::default()
        }
    }
}

/// The head, the texts and the integers.
pub fn write(raw: &RawReport, title: &str) -> [Section; 3] {
    // Every field is named, so that the compiler asks how a new one is to be stored.
    let RawReport {
        title: _,
        tool,
        unit,
        // `import::restore` works these out again.
        run_infos: _,
        runs,
        rows,
        columns,
        loops_inclusive,
        facts,
        notes,
        summary,
        excerpt,
        strings: _,
    } = raw;
    let head = Head {
        title: title.into(),
        tool: Stored::store(tool),
        unit: Stored::store(unit),
        runs: runs.clone(),
        rows: rows.len(),
        loops_inclusive: *loops_inclusive,
        columns: columns.iter().map(ColumnHead::from).collect(),
        facts: Stored::store(facts),
        notes: Stored::store(notes),
        summary: Stored::store(summary),
        excerpt: Stored::store(excerpt),
    };
    let cells = Writer::of(raw);
    [
        Section::json(HEAD, &head),
        Section::new(TEXTS, cells.texts),
        Section::new(INTEGERS, cells.integers),
    ]
}

/// `None` for a table that came without pages.
pub fn write_pages(raw: &RawReport) -> Option<Section> {
    let keys = raw.rows.iter().map(|row| raw.strings.get(row.page));
    let has_pages = raw.rows.iter().any(|row| !row.page.is_empty());
    has_pages.then(|| Section::json(PAGES, &keys.collect::<Vec<_>>()))
}

pub fn count(sections: &Sections) -> usize {
    sections.all(HEAD).count()
}

pub fn read(
    sections: &Sections<'_>,
    index: usize,
    context: &ReadContext,
) -> Result<RawReport, ImportError> {
    let head = read_head(sections.required(HEAD, index)?, context)?;
    let mut raw = RawReport {
        title: head.title,
        tool: head.tool.restore(),
        unit: head.unit.restore(),
        runs: head.runs,
        columns: head.columns.into_iter().map(Column::from).collect(),
        loops_inclusive: head.loops_inclusive,
        facts: head.facts.restore(),
        notes: head.notes.restore(),
        summary: head.summary.restore(),
        excerpt: head.excerpt.restore(),
        ..RawReport::default()
    };
    let mut reader = Reader::new(
        sections.required(TEXTS, index)?,
        sections.required(INTEGERS, index)?,
    );
    reader.rows(head.rows, &mut raw, context)?;
    reader.cells(&mut raw, context)?;
    if let Some(pages) = sections.get(PAGES, index) {
        read_pages(pages, &mut raw)?;
    }
    Ok(raw)
}

fn read_head(body: &[u8], context: &ReadContext) -> Result<Head, ImportError> {
    if body.len() > LONGEST_HEAD {
        return Err(ImportError::DamagedDocument);
    }
    let head: Head = from_json(body)?;
    let width = head.columns.len().max(head.runs.len());
    Limit::ROWS.check(head.rows.max(head.facts.len()).max(head.notes.len()))?;
    Limit::COLUMNS.check(width)?;
    context.reserve_cells(head.rows * width + head.facts.len() + head.notes.len())?;
    Ok(head)
}

fn read_pages(body: &[u8], raw: &mut RawReport) -> Result<(), ImportError> {
    let keys: Capped<String, { Limit::ROWS.most }> = from_json(body)?;
    for (row, key) in raw.rows.iter_mut().zip(keys.0) {
        row.page = raw.strings.intern(&key);
    }
    Ok(())
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
