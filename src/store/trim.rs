//! Shortens a link by folding cold rows into remainders that keep every total right.

use std::collections::BTreeMap;

use crate::analysis::{hotspots, summary};
use crate::document::{Document, ReportId, RunId};
use crate::import::{self, ImportError, Job};
use crate::report::{Category, Cells, Metric, Note, Report, Row, RowId, Source};
use crate::view::format;
use crate::view::table_settings::TableSettings;
use crate::view::workspace::Workspace;

/// What the sender chose to leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trim {
    /// Rows under this percentage are folded; 0 folds none.
    pub threshold: f64,
}

/// A row of the shorter report.
enum Planned {
    Kept(RowId),
    /// `own` are the rows whose own time is its own; `inner` are those of the remainders under it.
    Remainder {
        name: String,
        depth: u8,
        own: Vec<RowId>,
        inner: Vec<RowId>,
    },
}

impl Trim {
    pub async fn apply(
        self,
        mut workspace: Workspace,
        job: &Job,
    ) -> Result<Workspace, ImportError> {
        if self == Self::default() {
            return Ok(workspace);
        }
        let mut moves = BTreeMap::new();
        for open in workspace.document.reports_mut() {
            let view = workspace.views.entry(open.id).or_default();
            let mut source = open.report.source.clone();
            let plan = plan(&open.report, self.threshold, view.selection);
            if plan
                .iter()
                .any(|row| matches!(row, Planned::Remainder { .. }))
            {
                fold(&mut source, &open.report, &plan, self.threshold);
                view.selection = moved(&plan, view.selection);
                view.chart.zoom = moved(&plan, view.chart.zoom);
                view.tables
                    .values_mut()
                    .for_each(TableSettings::forget_nodes);
            }

            open.report = import::build(source, job).await?.into();
            moves.insert(open.id, plan);
        }
        move_hand_pairs(&mut workspace.document, &moves);
        Ok(workspace)
    }
}

fn moved(plan: &[Planned], row: Option<RowId>) -> Option<RowId> {
    let place = plan
        .iter()
        .position(|new| matches!(new, Planned::Kept(old) if Some(*old) == row));
    place.map(RowId::new)
}

fn move_hand_pairs(document: &mut Document, plans: &BTreeMap<ReportId, Vec<Planned>>) {
    for (reports, choices) in document.clone().all_hand_pairs() {
        let runs = reports.map(|report| RunId { report, run: 0 });
        let choices = choices
            .iter()
            .map(|choice| [0, 1].map(|side| moved(&plans[&reports[side]], choice[side])));
        document.clear_hand_pairs(runs);
        document.add_hand_pairs(runs, &choices.collect::<Vec<_>>());
    }
}

fn plan(report: &Report, threshold: f64, selection: Option<RowId>) -> Vec<Planned> {
    let mut kept: Vec<bool> = report
        .rows()
        .map(|row| threshold <= 0.0 || Some(row) == selection)
        .collect();
    for run in report.runs() {
        // A row that is not in this run is no reason to keep it.
        let is_warm = hotspots::is_warm(run, Metric::Coverage, threshold);
        let is_unknown =
            |row| report.runs().len() > 1 && run.value(row, Metric::Coverage).is_none();
        report
            .rows()
            .for_each(|row| kept[row.index()] |= is_warm(row) && !is_unknown(row));
        hotspots::hottest(run, 1)
            .iter()
            .for_each(|(row, _)| kept[row.index()] = true);
    }
    report.outline.mark_ancestors(&mut kept);
    let mut plan = Vec::new();
    plan_children(report, &kept, None, &mut plan);
    plan
}

fn plan_children(report: &Report, kept: &[bool], parent: Option<usize>, plan: &mut Vec<Planned>) {
    let mut cold: Vec<RowId> = Vec::new();
    for child in report.outline.children(parent) {
        if kept[child] {
            plan.push(Planned::Kept(RowId::new(child)));
            plan_children(report, kept, Some(child), plan);
        } else {
            cold.extend((child..report.outline.descendants(child).end).map(RowId::new));
        }
    }
    // Functions, outer loops and innermost loops stay apart, so that the shares in loops hold.
    let kind =
        |row: RowId| usize::from(!report.is_function(row)) + usize::from(report.is_innermost(row));
    let mut depth = parent.map_or(0, |parent| report.outline.depth(parent) as u8 + 1);
    for (wanted, noun) in ["cold function", "cold outer loop", "cold innermost loop"]
        .into_iter()
        .enumerate()
    {
        let own: Vec<RowId>;
        (own, cold) = cold.into_iter().partition(|&row| kind(row) == wanted);
        if !own.is_empty() {
            plan.push(Planned::Remainder {
                name: format!("({})", format::count(own.len(), noun)),
                depth,
                own,
                inner: cold.clone(),
            });
            depth += 1;
        }
    }
}

fn fold(source: &mut Source, report: &Report, plan: &[Planned], threshold: f64) {
    let origins: Vec<Option<usize>> = plan
        .iter()
        .map(|row| {
            if let Planned::Kept(row) = row {
                Some(row.index())
            } else {
                None
            }
        })
        .collect();
    source
        .columns
        .iter_mut()
        .for_each(|column| column.cells = column.cells.select(&origins));
    source.rows.clear();
    for (index, planned) in plan.iter().enumerate() {
        let (name, depth, own, inner) = match planned {
            Planned::Kept(row) => {
                source.rows.push(*report.row(*row));
                continue;
            }
            Planned::Remainder {
                name,
                depth,
                own,
                inner,
            } => (name, *depth, own, inner),
        };
        let is_outer = depth > 0 && inner.is_empty() && !report.is_innermost(own[0]);
        let children = if is_outer {
            crate::report::Children::Cold
        } else {
            Default::default()
        };
        source.rows.push(Row {
            depth,
            remainder: true,
            children,
            ..Row::named(name, "", &mut source.strings)
        });
        for column in &mut source.columns {
            let run = report.run(column.run.unwrap_or(0));
            let sum = |rows: &[RowId], metric| {
                rows.iter()
                    .filter_map(|&row| run.own(row, metric))
                    .sum::<f64>()
            };
            match (&mut column.cells, column.metric) {
                (Cells::Numbers(numbers), Some(metric)) if metric.is_additive() => {
                    let total = match depth {
                        0 if metric != metric.own() => {
                            own.iter().map(|&row| run.amount(row, metric)).sum()
                        }
                        _ if metric != metric.own() && source.loops_inclusive => {
                            sum(own, metric) + sum(inner, metric)
                        }
                        _ => sum(own, metric),
                    };
                    numbers[index] = (total * 100.0).round() / 100.0;
                }
                (Cells::Texts(texts), Some(Metric::Categories)) if depth == 0 => {
                    texts[index] =
                        source
                            .strings
                            .intern(&categories_cell(&summary::categories_of(
                                run,
                                &mut own.iter().copied(),
                            )));
                }
                _ => {}
            }
        }
    }
    let folded = format::count(report.len() - origins.iter().flatten().count(), "row");
    source.notes.push(Note::general(format!(
        "To shorten the link, its sender folded {folded} under {threshold}% into remainders. The totals still include them."
    )));
}

fn categories_cell(categories: &[(Category, f64)]) -> String {
    let whole: f64 = categories.iter().map(|(_, percent)| percent).sum();
    let shares = categories
        .iter()
        .map(|(category, percent)| format!("{} (%): {:.2}", category.0, 100.0 * percent / whole));
    shares.collect::<Vec<_>>().join(" ")
}
