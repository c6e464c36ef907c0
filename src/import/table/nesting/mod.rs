//! Rebuilds the loop nests that flat text has lost. `docs/inputs.md` describes the method.

mod certainty;
mod judge;
mod search;

use crate::import::table::name_cell::Marker;
use crate::import::{ImportError, Job};
use crate::report::{Children, LoopSite, Metric, Note, Row, Source};

/// MAQAO rounds to two decimals.
const ROUNDING: f64 = 0.005_001;

const PARTIAL_COPY: &str = "This is a partial copy of the ONE View page: hidden columns, folded rows and \
    rows under 0.01% are not in it. The file fcts_and_loops.html has them all.";

/// What a reader knows of a table beyond its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub has_depths: bool,
    /// It was copied from the page as the browser showed it.
    pub is_copy: bool,
    /// The page names a column that only versions with inclusive loop figures have.
    pub mentions_inclusive: bool,
}

/// What the table says of one loop.
#[derive(Clone, Copy)]
struct Evidence {
    site: LoopSite,
    /// Whether the next loop is its child, where the marker tells.
    is_parent: Option<bool>,
    /// `▼` in a copy: the next loop is its child, unless all its children are too cold to be shown.
    is_open: bool,
    /// NaN where not given.
    total: f64,
    own: f64,
}

/// Sets each row's depth, and says whether loop figures include inner loops.
pub async fn settle(
    source: &mut Source,
    markers: &[Marker],
    context: Context,
    job: &Job,
) -> Result<(), ImportError> {
    let has_open_rows = markers.contains(&Marker::Open);
    source.loops_inclusive = loops_are_inclusive(source, markers, context);
    if !context.has_depths {
        nest(source, markers, has_open_rows, job).await?;
    }
    let mut function = Row::default();
    for (index, marker) in markers.iter().enumerate() {
        let next_depth = source.rows.get(index + 1).map_or(0, |next| next.depth);
        let row = &mut source.rows[index];
        row.children = match marker {
            Marker::Closed if next_depth <= row.depth => Children::Hidden,
            Marker::Open if next_depth <= row.depth => Children::Cold,
            _ => Children::Listed,
        };
        if row.is_function() {
            function = *row;
        } else if row.module.is_empty() {
            row.module = function.module;
        }
    }
    if context.is_copy || has_open_rows || source.hides_loops() {
        source.notes.push(Note::general(PARTIAL_COPY));
    }
    let is_unmarked = |(row, marker): (&Row, &Marker)| row.guessed && *marker == Marker::Lost;
    let has_plus_signs = markers.contains(&Marker::Closed);
    if !context.has_depths && !has_plus_signs && source.rows.iter().zip(markers).any(is_unmarked) {
        source.notes.push(Note::general(
            "The ► and ○ markers are missing or were turned into “?”, so the nesting of loops is guessed \
             from their figures alone. Saving the table as UTF-8 keeps them.",
        ));
    }
    Ok(())
}

async fn nest(
    source: &mut Source,
    markers: &[Marker],
    is_copy: bool,
    job: &Job,
) -> Result<(), ImportError> {
    // Where the `+` outlived the markers, a row without it is a leaf.
    let plus_tells =
        markers.contains(&Marker::Closed) && !markers.contains(&Marker::Leaf) && !is_copy;
    let (total, own) = match source.loops_inclusive {
        true => (
            source.numbers(Metric::Coverage, 0),
            source.numbers(Metric::SelfCoverage, 0),
        ),
        false => (None, source.numbers(Metric::Coverage, 0)),
    };
    let rules = Rules {
        falling_siblings: !source.loops_inclusive,
        complete: !is_copy,
    };
    let mut places = Vec::with_capacity(markers.len());
    let largest_function = source
        .rows
        .split(|row| row.site.is_none())
        .map(<[Row]>::len)
        .max();
    let mut loops = Vec::with_capacity(largest_function.unwrap_or(0));
    for index in 0..=markers.len() {
        job.step("Nesting loops", index, markers.len()).await;
        if let Some(site) = source.rows.get(index).and_then(|row| row.site) {
            let value = |column: Option<&[f64]>| column.map_or(f64::NAN, |column| column[index]);
            let is_parent = match markers[index] {
                Marker::Closed => Some(!is_copy),
                Marker::Leaf => Some(false),
                Marker::Lost if plus_tells => Some(false),
                Marker::Open | Marker::Lost => None,
            };
            loops.push(Evidence {
                site,
                is_parent,
                is_open: markers[index] == Marker::Open,
                total: value(total),
                own: value(own),
            });
            continue;
        }
        let certain = certainty::certain_depths(&loops, rules);
        if certain.contains(&None) {
            let depths = search::best_depths(&loops, rules, job).await?;
            places.extend(
                depths
                    .iter()
                    .zip(certain)
                    .map(|(&depth, sure)| (depth, sure != Some(depth))),
            );
        } else {
            places.extend(certain.iter().flatten().map(|&depth| (depth, false)));
        }
        places.push((0, false));
        loops.clear();
    }
    for (row, (depth, guessed)) in source.rows.iter_mut().zip(places) {
        row.depth = depth;
        row.guessed |= guessed;
    }
    Ok(())
}

/// Which evidence holds for a table.
#[derive(Clone, Copy)]
struct Rules {
    /// Siblings come by falling self coverage, as they do up to MAQAO 2.20.1.
    falling_siblings: bool,
    /// No row was left out, so a total is the sum of what is listed.
    complete: bool,
}

/// A lone `Coverage` column means self coverage up to 2.20.1, and total coverage in later versions.
fn loops_are_inclusive(source: &mut Source, markers: &[Marker], context: Context) -> bool {
    use Metric::*;
    let has = |metrics: &[Metric]| {
        metrics
            .iter()
            .any(|&metric| source.column(metric, 0).is_some())
    };
    let says_inclusive = |label: &str| label.to_ascii_lowercase().starts_with("inc");
    if has(&[
        SelfCoverage,
        SelfTime,
        MaxInclusive,
        MaxExclusive,
        SlowestShare,
    ]) || source
        .columns
        .iter()
        .any(|c| c.metric.is_some() && says_inclusive(&c.label))
    {
        return true;
    }
    let Some(values) = source
        .numbers(Coverage, 0)
        .filter(|_| !has(&[Slowest, Time]))
    else {
        return false;
    };
    let (mut against_total, mut against_self, mut matters) = (0, 0, false);
    let mut left_in_function = 0.0;
    for (index, row) in source.rows.iter().enumerate() {
        if row.site.is_none() {
            left_in_function = values[index] + ROUNDING;
            continue;
        }
        left_in_function += ROUNDING - values[index];
        against_self += usize::from(left_in_function < 0.0);
        let next_is_loop = source
            .rows
            .get(index + 1)
            .is_some_and(|next| next.site.is_some());
        if next_is_loop && matches!(markers[index], Marker::Closed | Marker::Open) {
            against_total += usize::from(values[index + 1] > values[index] + 2.0 * ROUNDING);
            matters |= values[index] > 0.0;
        }
    }
    if against_self != against_total {
        return against_self > against_total;
    }
    if matters && !context.mentions_inclusive {
        source.notes.push(Note::general(
            "The table does not say whether a loop's coverage includes its inner loops. It is read as excluding them.",
        ));
    }
    context.mentions_inclusive
}
