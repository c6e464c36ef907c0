//! One report, field by field.

use crate::import::{self, ImportError, Limit, ReadContext};
use crate::report::{Column, Fact, Metric, Note, RawReport, Report};
use crate::store::cells::Reader;

/// A column's metric is a position in this list.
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

pub fn read(reader: &mut Reader<'_>, context: &ReadContext) -> Result<Report, ImportError> {
    let title = reader.text()?.to_owned();
    let (runs, rows, columns) = (reader.integer()?, reader.integer()?, reader.integer()?);
    let (facts, notes) = (reader.integer()?, reader.integer()?);
    Limit::ROWS.check(rows.max(facts).max(notes))?;
    Limit::COLUMNS.check(columns.max(runs))?;
    context.reserve_cells(rows * columns.max(runs) + facts + notes)?;

    let mut raw = RawReport {
        title,
        loops_inclusive: reader.integer()? == 1,
        ..RawReport::default()
    };
    for _ in 0..runs {
        raw.runs.push(reader.text()?.to_owned());
    }
    reader.rows(rows, &mut raw, context)?;
    for _ in 0..columns {
        raw.columns.push(Column {
            label: reader.text()?.to_owned(),
            metric: reader.optional_integer()?.and_then(metric_at),
            run: reader.optional_integer()?,
            ..Column::default()
        });
    }
    reader.cells(&mut raw, context)?;
    for _ in 0..facts {
        raw.facts.push(Fact {
            run: reader.optional_integer()?,
            label: reader.text()?.to_owned(),
            value: reader.text()?.to_owned(),
            ..Fact::default()
        });
    }
    for _ in 0..notes {
        raw.notes.push(Note {
            line: reader.optional_integer()?.map(|line| line as u32),
            message: reader.text()?.to_owned(),
        });
    }
    import::restore(raw, context)
}

fn metric_at(position: usize) -> Option<Metric> {
    Metric::from_key(METRIC_KEYS.get(position)?)
}
