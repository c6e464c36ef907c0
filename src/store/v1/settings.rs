//! The settings, as lines of `key=value`. Defaults were left out, and unknown keys are ignored.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::de::DeserializeOwned;

use super::tables;
use crate::analysis::pairing::{Both, ManualPair};
use crate::document::OpenReport;
use crate::report::{Metric, Report, RowId, parse_number};
use crate::store::stored::settings::{
    HandPairs, ReportSettings, RunPosition, Settings, ViewSettings,
};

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

    /// Version 2 kept the names of the views, groupings and charts.
    fn option<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_value(self.get(key)?.into()).ok()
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
pub fn upgrade(text: &str, reports: &[OpenReport]) -> Settings {
    let values = text
        .lines()
        .filter_map(|line| line.split_once('='))
        .collect();
    let lines = Lines {
        values: &values,
        prefix: String::new(),
    };
    let mut decided = decisions(&lines, reports);
    let chosen = both_runs(reports, &lines.indices("compare"));
    let choices = hand_pairs(&lines);
    for (place, open) in reports.iter().enumerate() {
        let own = lines.under(&place.to_string());
        let mut view = view(&own, &open.report);
        let compared = chosen.or_else(|| compared_at_first(reports, &decided, place));
        let subject = tables::Subject {
            run: open.report.run(view.run),
            compared: compared.map(|runs| runs.map(|at| reports[at.report].report.run(at.run))),
            choices: &choices,
            scaled: scaled_last(reports, &decided, open),
        };
        view.tables = tables::upgrade(&own, &view, &subject);
        decided[place].view = view;
    }
    let pairs = chosen
        .filter(|_| !choices.is_empty())
        .map(|[before, after]| {
            // Pairs within one report are stored with the earlier run's row first.
            let is_reversed = before.report == after.report && before.run > after.run;
            let oriented = |[a, b]: ManualPair| if is_reversed { [b, a] } else { [a, b] };
            HandPairs {
                reports: [before.report, after.report],
                rows: choices.into_iter().map(oriented).collect(),
            }
        });
    Settings {
        active: lines.parsed("active").unwrap_or(0),
        compared: chosen,
        metric: lines.parsed("metric"),
        pairs: pairs.into_iter().collect(),
        reports: decided.into_iter().enumerate().collect(),
        ..Settings::default()
    }
}

/// Each report's title, thread counts and kind of scaling.
fn decisions(lines: &Lines, reports: &[OpenReport]) -> Vec<ReportSettings> {
    let of_report = |place: usize| ReportSettings {
        title: lines.parsed(&format!("{place}.title")),
        is_weak: lines.get("weak") == Some("true"),
        ..ReportSettings::default()
    };
    let mut decided: Vec<_> = (0..reports.len()).map(of_report).collect();
    for typed in lines.indices("threads").chunks_exact(3) {
        if let (Some(at), Some(threads)) = (run_at(reports, &typed[..2]), typed[2]) {
            decided[at.report]
                .thread_counts
                .insert(at.run, threads as u32);
        }
    }
    decided
}

fn run_at(reports: &[OpenReport], numbers: &[Option<usize>]) -> Option<RunPosition> {
    let &[Some(report), Some(run)] = numbers else {
        return None;
    };
    (run < reports.get(report)?.report.runs().len()).then_some(RunPosition { report, run })
}

fn both_runs(reports: &[OpenReport], numbers: &[Option<usize>]) -> Option<Both<RunPosition>> {
    let (before, after) = numbers.split_at_checked(2)?;
    Some([run_at(reports, before)?, run_at(reports, after)?])
}

fn hand_pairs(lines: &Lines) -> Vec<ManualPair> {
    let rows = lines.indices("pairs");
    let pairs = rows.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
    pairs
        .map(|pair| pair.map(|row| row.map(RowId::new)))
        .collect()
}

/// A report's first and last run. Else it and the report before it, in the order of their titles.
fn compared_at_first(
    reports: &[OpenReport],
    decided: &[ReportSettings],
    place: usize,
) -> Option<Both<RunPosition>> {
    let last_run = reports[place].report.runs().len() - 1;
    if last_run > 0 {
        return Some([0, last_run].map(|run| RunPosition { report: place, run }));
    }
    let mut both = [place.saturating_sub(1), place.max(1)];
    reports.get(both[1])?;
    let [first, second] = both.map(|place| {
        decided[place]
            .title
            .as_ref()
            .unwrap_or(&reports[place].title)
    });
    let is_reversed = [["before", "after"], ["old", "new"]]
        .iter()
        .any(|[early, late]| has_word(first, late) && has_word(second, early));
    if is_reversed {
        both.reverse();
    }
    Some(both.map(|report| RunPosition { report, run: 0 }))
}

fn has_word(title: &str, word: &str) -> bool {
    let mut words = title.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|own| own.eq_ignore_ascii_case(word))
}

/// A report of several runs scaled alone. The others scaled together, by rising thread count.
fn scaled_last<'a>(
    reports: &'a [OpenReport],
    decided: &[ReportSettings],
    open: &'a OpenReport,
) -> &'a Report {
    if open.has_several_runs() {
        return &open.report;
    }
    let single = reports
        .iter()
        .zip(decided)
        .filter(|(open, _)| !open.has_several_runs());
    let last = single.max_by_key(|(open, decided)| thread_count(&open.report, decided));
    &last.map_or(open, |(open, _)| open).report
}

fn thread_count(report: &Report, decided: &ReportSettings) -> u32 {
    let run = report.run(0);
    let of_functions = report
        .functions()
        .map(|row| run.amount(row, Metric::Threads) as u32);
    let listed = of_functions.max().filter(|&most| most > 0);
    let typed = decided.thread_counts.get(&0).copied();
    typed.or(listed).or(run.info().threads).unwrap_or(1)
}

/// All of a report's view but its tables.
fn view(lines: &Lines, report: &Report) -> ViewSettings {
    let mut view = ViewSettings::default();
    set(
        &mut view.run,
        lines.parsed("run").filter(|&run| run < report.runs().len()),
    );
    set(&mut view.mode, lines.option("view"));
    set(&mut view.filter, lines.get("filter").map(literal_filter));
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
    view
}

/// A filter was one literal text. Quotes keep its spaces, colons and dashes from being read as syntax.
fn literal_filter(text: &str) -> String {
    let text = text.trim();
    if text
        .chars()
        .all(|c| c.is_alphanumeric() || "_.".contains(c))
    {
        text.to_owned()
    } else {
        format!("\"{text}\"")
    }
}

fn set<T>(setting: &mut T, stored: Option<T>) {
    if let Some(value) = stored {
        *setting = value;
    }
}
