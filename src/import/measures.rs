//! Gives every row a total and a self value, whichever layout they came in.

use crate::report::{Cells, Children, Measure, Measures, Metric, Note, Outline, RawReport};

pub fn derive(raw: &RawReport, outline: &Outline, run: usize) -> Measures {
    let mut measures = Measures::default();
    for (index, column) in raw.columns.iter().enumerate().rev() {
        if let Some(metric) = column.metric.filter(|_| column.is_of(run)) {
            measures.0[metric as usize] = Some(Measure::Column(index));
        }
    }
    // An excerpt has its figures worked out already, and from more rows.
    if raw.excerpt.is_some() {
        return measures;
    }
    let mut set = |metric: Metric, numbers: Vec<f64>| {
        let cells = Cells::Numbers(numbers);
        measures.0[metric as usize] = (!cells.is_blank()).then_some(Measure::Derived(cells));
    };
    for metric in [Metric::Coverage, Metric::Time] {
        let (given, given_own) = (raw.numbers(metric, run), raw.numbers(metric.own(), run));
        if given.is_some() || given_own.is_some() {
            let (total, mut own) = totals_and_selves(raw, outline, given, given_own);
            fill_zero_selves(raw, outline, &total, &mut own);
            set(metric, total);
            set(metric.own(), own);
        }
    }
    if raw.column(Metric::Slowest, run).is_none() {
        set(Metric::Slowest, slowest_threads(raw, outline, run));
    }
    if let Some(exclusive) = corrected_max_exclusive(raw, outline, run) {
        set(Metric::MaxExclusive, exclusive);
    }
    measures
}

fn totals_and_selves(
    raw: &RawReport,
    outline: &Outline,
    given: Option<&[f64]>,
    given_own: Option<&[f64]>,
) -> (Vec<f64>, Vec<f64>) {
    let column = |given: Option<&[f64]>| {
        given.map_or_else(|| vec![f64::NAN; outline.len()], <[f64]>::to_vec)
    };
    let (mut total, mut own) = (column(given), column(given_own));
    for (index, row) in raw.rows.iter().enumerate().rev() {
        if !raw.loops_inclusive && !row.is_function() {
            own[index] = std::mem::replace(&mut total[index], f64::NAN);
        }
        if !total[index].is_nan() && !own[index].is_nan() {
            continue;
        }
        // Missing is not zero: a NaN among the children makes the sum NaN.
        let inner: f64 = match row.children {
            Children::Hidden => f64::NAN,
            _ => outline
                .children(Some(index))
                .map(|child| total[child])
                .sum(),
        };
        if total[index].is_nan() {
            total[index] = without_float_noise(own[index] + inner);
        } else {
            // Rounding can make the loops add up to a little more than their function.
            let rest = without_float_noise(total[index] - inner);
            own[index] = if rest < 0.0 { 0.0 } else { rest };
        }
    }
    (total, own)
}

/// A function without loops has self = total, but MAQAO 2.21 writes 0.00 in the exclusive columns of
/// `unknown_function`. Returns whether any value changed.
fn fill_zero_selves(raw: &RawReport, outline: &Outline, total: &[f64], own: &mut [f64]) -> bool {
    // In a list of functions alone, a zero can mean that all the time is in unlisted loops.
    let lists_loops = raw.rows.iter().any(|row| !row.is_function());
    let mut has_changed = false;
    for function in outline.children(None) {
        let row = &raw.rows[function];
        let has_no_loops = row.children == Children::Listed
            && !outline.has_children(function)
            && (lists_loops || raw.strings.get(row.name).starts_with("unknown_"));
        if has_no_loops && own[function] == 0.0 && total[function] > 0.0 {
            own[function] = total[function];
            has_changed = true;
        }
    }
    has_changed
}

/// `None` if Max Exclusive Time Over Threads is right as it was written.
fn corrected_max_exclusive(raw: &RawReport, outline: &Outline, run: usize) -> Option<Vec<f64>> {
    let mut exclusive = raw.numbers(Metric::MaxExclusive, run)?.to_vec();
    if sums_threads(raw, run) {
        for function in outline.children(None) {
            exclusive[function] = f64::NAN;
        }
        return Some(exclusive);
    }
    let inclusive = raw.numbers(Metric::MaxInclusive, run)?;
    fill_zero_selves(raw, outline, inclusive, &mut exclusive).then_some(exclusive)
}

fn without_float_noise(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

/// An outer loop's inclusive maximum is a sum of maxima, so a loop is given that of its own code.
fn slowest_threads(raw: &RawReport, outline: &Outline, run: usize) -> Vec<f64> {
    let inclusive = raw.numbers(Metric::MaxInclusive, run);
    let exclusive = raw.numbers(Metric::MaxExclusive, run);
    let slowest = raw.rows.iter().enumerate().map(|(index, row)| {
        let is_leaf = !outline.has_children(index) && row.children != Children::Hidden;
        let column = if row.is_function() {
            inclusive
        } else {
            exclusive.or(inclusive.filter(|_| is_leaf))
        };
        column.map_or(f64::NAN, |column| column[index])
    });
    slowest.collect()
}

/// MAQAO 2026 can write a sum over threads as a function's exclusive maximum.
fn sums_threads(raw: &RawReport, run: usize) -> bool {
    let maxima = raw
        .numbers(Metric::MaxExclusive, run)
        .zip(raw.numbers(Metric::MaxInclusive, run));
    maxima.is_some_and(|(exclusive, inclusive)| {
        let mut rows = raw.rows.iter().zip(exclusive.iter().zip(inclusive));
        rows.any(|(row, (exclusive, inclusive))| {
            row.is_function() && *exclusive > inclusive + 0.011
        })
    })
}

pub fn notes(raw: &RawReport) -> Vec<Note> {
    let mut notes = Vec::new();
    if (0..raw.runs.len()).any(|run| sums_threads(raw, run)) {
        notes.push(Note::general(
            "For functions, this table's Max Exclusive Time Over Threads is a sum over threads, not a maximum. \
             It is kept out of the table, bars and findings, and shown as written in the details.",
        ));
    }
    let guessed = raw.rows.iter().filter(|row| row.guessed).count();
    if guessed > 0 {
        let loops = if guessed == 1 {
            "1 loop".to_owned()
        } else {
            format!("{guessed} loops")
        };
        notes.push(Note::general(format!(
            "The input does not give the nesting of {loops}, marked “?” in the tree. fcts_and_loops.html has it exactly."
        )));
    }
    notes
}
