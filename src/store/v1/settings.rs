//! The settings, as lines of `key=value`. Defaults were left out, and unknown keys are ignored.

use crate::report::parse_number;
use std::collections::BTreeMap;
use std::str::FromStr;

use super::tables;
use crate::analysis::pairing::{Both, Choice};
use crate::document::{Document, OpenReport, RunId};
use crate::report::{Metric, RowId};
use crate::view::filter::Filter;
use crate::view::options::Options;
use crate::view::settings::ViewSettings;
use crate::view::workspace::Workspace;

/// The lines whose keys start with a prefix, such as `1.` for a report or `1.tree.` for its table.
pub struct Lines<'a> {
    values: &'a BTreeMap<&'a str, &'a str>,
    prefix: String,
}

impl<'a> Lines<'a> {
    pub fn under(&self, name: &str) -> Self {
        Self {
            values: self.values,
            prefix: format!("{}{name}.", self.prefix),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.values.get(&*format!("{}{key}", self.prefix)).copied()
    }

    fn parsed<T: FromStr>(&self, key: &str) -> Option<T> {
        self.get(key)?.parse().ok()
    }

    fn option<T: Options>(&self, key: &str) -> Option<T> {
        T::from_key(self.get(key)?)
    }

    fn row(&self, key: &str) -> Option<RowId> {
        self.indices(key).first()?.map(RowId::new)
    }

    /// A list with spaces between its items. `-`, like any other word, is none.
    pub fn indices(&self, key: &str) -> Vec<Option<usize>> {
        let words = self.get(key).into_iter().flat_map(|list| list.split(' '));
        words
            .map(|word| Some(word.parse::<u32>().ok()? as usize))
            .collect()
    }
}

/// The text may come from anyone's link, so whatever does not fit the reports is ignored.
pub fn apply(text: &str, workspace: &mut Workspace) {
    let mut values = BTreeMap::new();
    values.extend(text.lines().filter_map(|line| line.split_once('=')));
    let lines = Lines {
        values: &values,
        prefix: String::new(),
    };
    let document = &mut workspace.document;
    decide(&lines, document);

    let chosen = both_runs(document, &lines.indices("compare"));
    let choices = hand_pairs(&lines);
    if let Some(runs) = chosen.filter(|_| !choices.is_empty()) {
        document.add_hand_pairs(runs, &choices);
    }
    for (place, open) in document.reports().iter().enumerate() {
        let own = lines.under(&place.to_string());
        let mut view = view(&own, open);
        let compared = chosen.or_else(|| compared_at_first(document, place));
        let sides = compared
            .and_then(|[before, after]| Some([document.run(before)?, document.run(after)?]));
        let subject = tables::Subject {
            run: open.report.run(view.run),
            compared: sides
                .as_ref()
                .map(|sides| sides.each_ref().map(|side| side.run())),
            choices: &choices,
            scaled: &scaled_last(document, open).report,
        };
        view.tables = tables::upgrade(&own, &view, &subject);
        workspace.views.insert(open.id, view);
    }
    if let Some(open) = document.reports().get(lines.parsed("active").unwrap_or(0)) {
        workspace.active = Some(open.id);
    }
    workspace.comparison.runs = chosen;
    workspace.comparison.metric = lines.get("metric").and_then(Metric::from_key);
    workspace.leave_unavailable_modes();
}

/// Titles, thread counts and the kind of scaling.
fn decide(lines: &Lines, document: &mut Document) {
    for (place, open) in document.reports_mut().iter_mut().enumerate() {
        if let Some(title) = lines.get(&format!("{place}.title")) {
            open.title = title.to_owned();
        }
        open.is_weak = lines.get("weak") == Some("true");
    }
    for typed in lines.indices("threads").chunks_exact(3) {
        if let (Some(run), Some(threads)) = (run_at(document, &typed[..2]), typed[2]) {
            document.set_thread_count(run, threads as u32);
        }
    }
}

fn run_at(document: &Document, numbers: &[Option<usize>]) -> Option<RunId> {
    let &[Some(place), Some(run)] = numbers else {
        return None;
    };
    let open = document.reports().get(place)?;
    (run < open.report.runs().len()).then(|| open.run_id(run))
}

fn both_runs(document: &Document, numbers: &[Option<usize>]) -> Option<Both<RunId>> {
    let (before, after) = numbers.split_at_checked(2)?;
    Some([run_at(document, before)?, run_at(document, after)?])
}

fn hand_pairs(lines: &Lines) -> Vec<Choice> {
    let rows = lines.indices("pairs");
    let pairs = rows.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
    pairs
        .map(|pair| pair.map(|row| row.map(RowId::new)))
        .collect()
}

/// A report's first and last run. Else it and the report before it, in the order of their titles.
fn compared_at_first(document: &Document, place: usize) -> Option<Both<RunId>> {
    let reports = document.reports();
    let last_run = reports[place].report.runs().len() - 1;
    if last_run > 0 {
        return Some([0, last_run].map(|run| reports[place].run_id(run)));
    }
    let mut both = [
        &reports[place.saturating_sub(1)],
        reports.get(place.max(1))?,
    ];
    let is_reversed = [["before", "after"], ["old", "new"]]
        .iter()
        .any(|[early, late]| is_titled(both[0], late) && is_titled(both[1], early));
    if is_reversed {
        both.reverse();
    }
    Some(both.map(|open| open.run_id(0)))
}

fn is_titled(open: &OpenReport, word: &str) -> bool {
    let mut words = open.title.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|own| own.eq_ignore_ascii_case(word))
}

/// A report of several runs scaled alone. The others scaled together, by rising thread count.
fn scaled_last<'a>(document: &'a Document, open: &'a OpenReport) -> &'a OpenReport {
    if open.has_several_runs() {
        return open;
    }
    let single = document
        .reports()
        .iter()
        .filter(|open| !open.has_several_runs());
    single.max_by_key(|open| thread_count(open)).unwrap_or(open)
}

fn thread_count(open: &OpenReport) -> u32 {
    let run = open.report.run(0);
    let of_functions = open
        .report
        .functions()
        .map(|row| run.amount(row, Metric::Threads) as u32);
    let listed = of_functions.max().filter(|&most| most > 0);
    let typed = open.thread_counts.get(&0).copied();
    typed.or(listed).or(run.info().threads).unwrap_or(1)
}

/// All of a report's view but its tables.
fn view(lines: &Lines, open: &OpenReport) -> ViewSettings {
    let mut view = ViewSettings::default();
    set(&mut view.run, lines.parsed("run"));
    set(&mut view.mode, lines.option("view"));
    // A filter was one literal text.
    let filter: Option<String> = lines.parsed("filter");
    set(&mut view.filter, filter.as_deref().map(Filter::literal));
    set(
        &mut view.threshold,
        lines.get("threshold").and_then(parse_number),
    );
    set(&mut view.grouping, lines.option("grouping"));
    set(&mut view.chart.kind, lines.option("chart"));
    set(&mut view.chart.rows, lines.option("chart_rows"));
    set(&mut view.chart.column, lines.parsed("chart_column"));
    set(&mut view.chart.top, lines.parsed("top"));
    set(
        &mut view.what_if,
        lines.get("what_if").and_then(parse_number),
    );
    set(&mut view.overview_folded, lines.parsed("overview_folded"));
    view.selection = lines.row("selection");
    view.chart.zoom = lines.row("zoom");
    view.name_width = lines.parsed("name_width");
    view.fit_to(&open.report);
    view
}

fn set<T>(setting: &mut T, stored: Option<T>) {
    if let Some(value) = stored {
        *setting = value;
    }
}
