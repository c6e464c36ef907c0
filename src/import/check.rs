//! Whether a report agrees with itself.
//!
//! A table that was cut, filtered, edited or pasted twice can look whole line by line. Its figures
//! still have to add up, whatever format they came in.

use super::table::number::LARGEST;
use crate::report::{
    Cells, Children, Metric, Note, Report, RowId, Run, Source, largest, largest_first,
};

/// MAQAO rounds to two decimals.
pub const ROUNDING: f64 = 0.005_001;

/// Real reports add up to between 97.8% and 100.8%, as their coldest functions are left out.
const MOST_LEFT_OUT: f64 = 5.0;
const MOST_EXCESS: f64 = 3.0;

/// A table that lists a function this cold has come to its tail.
const COLD_SHARE: f64 = 0.05;

/// A smaller disagreement, in percent of the run, changes no conclusion.
const LEAST_CONTRADICTION: f64 = 0.1;

/// How the doubt about the sum began in links and exports of the first release.
const STORED_DOUBT: &str = "The functions add up to ";

/// No measure is negative, and no share is above the whole.
#[inline]
pub fn is_possible(metric: Option<Metric>, value: f64) -> bool {
    match metric {
        None | Some(Metric::Extra | Metric::ScalingGain) => value.abs() <= LARGEST,
        Some(
            Metric::Coverage | Metric::SelfCoverage | Metric::VectorRatio | Metric::VectorLength,
        ) => (-ROUNDING..=100.0 + MOST_EXCESS).contains(&value),
        Some(_) => (-ROUNDING..=LARGEST).contains(&value),
    }
}

/// Leaves impossible values missing. A text reader has done so already, with their lines.
pub fn remove_impossible(source: &mut Source) {
    let mut count = 0;
    for column in &mut source.columns {
        if let Cells::Numbers(numbers) = &mut column.cells {
            for number in numbers {
                if !number.is_nan() && !is_possible(column.metric, *number) {
                    *number = f64::NAN;
                    count += 1;
                }
            }
        }
    }
    if count > 0 {
        let message = format!(
            "Values that are not possible, such as a negative time or a share over 100%, are left missing: {count} in all."
        );
        source.notes.insert(0, Note::general(message));
    }
}

/// Whether a table that is still being read falls short of the run, though no figure is missing.
pub fn lacks_rows(source: &Source) -> bool {
    let coverages = source.numbers(Metric::Coverage, 0).unwrap_or_default();
    let functions = coverages
        .iter()
        .zip(&source.rows)
        .filter(|(_, row)| row.site.is_none());
    let shares: Vec<f64> = functions.map(|(&share, _)| share).collect();
    !shares.is_empty() && 100.0 - shares.iter().sum::<f64>() > allowed_shortfall(&shares)
}

/// How far rounding and MAQAO's own counting may move the sum of these shares.
fn noise(shares: &[f64]) -> f64 {
    1.0 + ROUNDING * shares.len() as f64
}

fn allowed_shortfall(shares: &[f64]) -> f64 {
    if shares.iter().any(|&share| share <= COLD_SHARE) {
        MOST_LEFT_OUT
    } else {
        noise(shares).min(MOST_LEFT_OUT)
    }
}

/// Whether a stored note is a doubt, which is worked out anew.
pub fn is_stored_doubt(note: &Note, doubts: &[Note]) -> bool {
    doubts.contains(note) || note.message.starts_with(STORED_DOUBT)
}

/// What the figures show to be wrong: the worst case of each kind, the most serious first.
pub fn doubts(report: &Report) -> Vec<Note> {
    let checks: [fn(Run) -> Option<Doubt>; 3] = [sum_of_functions, parts_of_rows, times_of_rows];
    let worst = checks
        .into_iter()
        .filter_map(|check| largest(report.runs().filter_map(check), |doubt| doubt.percent));
    let ranked = largest_first(worst.collect::<Vec<_>>(), Doubt::seriousness);
    ranked
        .iter()
        .map(|doubt| Note::general(doubt.in_words()))
        .collect()
}

struct Doubt<'a> {
    run: Run<'a>,
    /// How much of the run is in doubt.
    percent: f64,
    kind: Kind,
}

enum Kind {
    /// The functions add up to too little. Some may be listed without a figure.
    Shortfall {
        sum: f64,
        has_blanks: bool,
    },
    Excess {
        sum: f64,
    },
    /// A row's own code and loops add up to more or less than the row.
    Parts {
        row: RowId,
        total: f64,
        parts: f64,
    },
    /// A row's time is another share of the run than its coverage says.
    Time {
        row: RowId,
        coverage: f64,
        by_time: f64,
    },
}

impl Doubt<'_> {
    /// Missing loops leave their function's time right, so they come after every other doubt.
    fn seriousness(&self) -> f64 {
        match self.kind {
            Kind::Parts { total, parts, .. } if parts < total => 0.0,
            _ => self.percent,
        }
    }

    fn in_words(&self) -> String {
        let (report, percent) = (self.run.report, self.percent);
        let run = if report.runs().len() > 1 {
            format!("run {}", self.run.name())
        } else {
            "the run".to_owned()
        };
        match self.kind {
            Kind::Shortfall { sum, has_blanks } => {
                let cause = if has_blanks {
                    "Rows or their figures are missing"
                } else {
                    "The table is cut short, or rows are missing"
                };
                format!(
                    "{percent:.2}% of {run} is missing: the functions add up to {sum:.2}%. {cause}."
                )
            }
            Kind::Excess { sum } => format!(
                "{percent:.2}% of {run} is counted twice: the functions add up to {sum:.2}%. Rows are repeated, or tables are mixed."
            ),
            Kind::Parts { row, total, parts } => {
                let cause = if parts > total {
                    "A function's row is missing, or a figure is wrong"
                } else {
                    "Loops are missing, or a figure is wrong"
                };
                format!(
                    "The figures contradict each other by {percent:.2}% of {run}: {} has {total:.2}%, but its own code and loops add up to {parts:.2}%. {cause}.",
                    report.full_label(row)
                )
            }
            Kind::Time {
                row,
                coverage,
                by_time,
            } => format!(
                "The figures contradict each other by {percent:.2}% of {run}: {} has a coverage of {coverage:.2}%, but its time is {by_time:.2}%. A figure is wrong, or in another's column.",
                report.full_label(row)
            ),
        }
    }
}

fn sum_of_functions(run: Run) -> Option<Doubt> {
    let report = run.report;
    let shares: Vec<f64> = report
        .functions()
        .filter_map(|row| run.value(row, Metric::Coverage))
        .collect();
    let sum: f64 = shares.iter().sum();
    if sum - 100.0 > noise(&shares).min(MOST_EXCESS) {
        return Some(Doubt {
            run,
            percent: sum - 100.0,
            kind: Kind::Excess { sum },
        });
    }
    let is_folded = report.source.rows.iter().any(|row| row.remainder);
    let allowed = if is_folded {
        MOST_LEFT_OUT
    } else {
        allowed_shortfall(&shares)
    };
    let is_whole_profile = !shares.is_empty()
        && !report
            .functions()
            .all(|row| is_known_from_loops(report, row));
    // With several runs, a function that one of them lacks is blank there.
    let has_blanks = report.runs().len() == 1 && shares.len() < report.functions.len();
    (is_whole_profile && 100.0 - sum > allowed).then_some(Doubt {
        run,
        percent: 100.0 - sum,
        kind: Kind::Shortfall { sum, has_blanks },
    })
}

/// A list of loops has no line for a function, and says so in a note of its own.
fn is_known_from_loops(report: &Report, function: RowId) -> bool {
    report.row(function).children == Children::Hidden
        && report.outline.has_children(function.index())
}

fn parts_of_rows(run: Run) -> Option<Doubt> {
    let (totals, selves) = (
        run.numbers(Metric::Coverage),
        run.numbers(Metric::SelfCoverage),
    );
    if totals.is_empty() || selves.is_empty() {
        return None;
    }
    let parts = add_up_parts(run.report, selves);
    let contradictions = run.report.rows().filter_map(|row| {
        let (total, part) = (totals[row.index()], parts[row.index()]);
        // A function's sum is the same however its loops are nested.
        let is_sure = run.report.is_function(row) || !part.has_guess;
        let allowed = LEAST_CONTRADICTION + ROUNDING * (part.rows + 1) as f64;
        // MAQAO may give a function without loops no time of its own.
        let must_fill = part.is_complete && part.rows > 1 && !run.has(Metric::Level);
        let is_wrong = part.sum - total > allowed || (must_fill && total - part.sum > allowed);
        (is_sure && is_wrong).then_some(Doubt {
            run,
            percent: (part.sum - total).abs(),
            kind: Kind::Parts {
                row,
                total,
                parts: part.sum,
            },
        })
    });
    largest(contradictions, |doubt| doubt.percent)
}

/// The self coverage of a row and of all the loops inside it.
#[derive(Clone, Copy)]
struct Parts {
    sum: f64,
    /// How many rounded figures are in the sum.
    rows: usize,
    /// No figure is missing, and no row is left out.
    is_complete: bool,
    /// The place of one of the rows is a guess.
    has_guess: bool,
}

fn add_up_parts(report: &Report, selves: &[f64]) -> Vec<Parts> {
    let rows = report.source.rows.iter().zip(selves);
    let own = rows.map(|(row, &own)| Parts {
        sum: if own.is_nan() { 0.0 } else { own },
        // A remainder stands for many.
        rows: if row.remainder { 200 } else { 1 },
        is_complete: !own.is_nan() && row.children == Children::Listed,
        has_guess: row.guessed,
    });
    let mut parts: Vec<Parts> = own.collect();
    for index in (0..parts.len()).rev() {
        // A guessed row right after a nest may belong inside it.
        let after = report
            .source
            .rows
            .get(report.outline.descendants(index).end);
        let inner = parts[index];
        parts[index].has_guess |= after.is_some_and(|row| row.guessed);
        if let Some(parent) = report.outline.parent(index) {
            parts[parent].sum += inner.sum;
            parts[parent].rows += inner.rows;
            parts[parent].is_complete &= inner.is_complete;
            parts[parent].has_guess |= inner.has_guess;
        }
    }
    parts
}

/// From MAQAO 2.14, a row's time is its coverage times the profiled time.
fn times_of_rows(run: Run) -> Option<Doubt> {
    let source = &run.report.source;
    source
        .column(Metric::Time, run.index)
        .filter(|time| time.label.contains("w.r.t"))?;
    let (shares, times) = (
        source.numbers(Metric::Coverage, run.index)?,
        source.numbers(Metric::Time, run.index)?,
    );
    let known = run
        .report
        .functions()
        .map(RowId::index)
        .filter(|&row| shares[row] > 0.0 && times[row] >= 0.1);
    let reference = largest(known, |&row| shares[row])?;
    let percent_per_second = shares[reference] / times[reference];
    let contradictions = run.report.rows().filter_map(|row| {
        let (coverage, by_time) = (shares[row.index()], times[row.index()] * percent_per_second);
        let percent = (coverage - by_time).abs();
        let allowed = 1.0 + 0.1 * coverage + ROUNDING * percent_per_second;
        let is_sum = run.report.row(row).remainder || is_known_from_loops(run.report, row);
        (percent > allowed && !is_sum).then_some(Doubt {
            run,
            percent,
            kind: Kind::Time {
                row,
                coverage,
                by_time,
            },
        })
    });
    largest(contradictions, |doubt| doubt.percent)
}
