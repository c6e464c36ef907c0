//! The view as lines of `key=value`. Defaults are left out, and unknown keys are ignored.

use std::str::FromStr;

use crate::report::{Metric, RowId};
use crate::view::state::{Folds, Mode, Options, Place, Sort, TableState, ViewState};
use crate::view::window::NAME_WIDTHS;
use crate::view::workspace::{RunId, Tab, Workspace};

type Settings = Vec<(String, String)>;

/// `with_titles` is for where the reports are stored under their original titles.
pub fn write(workspace: &Workspace, with_titles: bool) -> String {
    let mut text = String::new();
    let mut push_changed = |settings: Settings, defaults: Settings| {
        for ((key, value), _) in settings
            .into_iter()
            .zip(defaults)
            .filter(|(own, default)| own != default)
        {
            text += &format!("{key}={}\n", value.replace(['\n', '\r'], " "));
        }
    };
    push_changed(of_workspace(workspace), of_workspace(&Workspace::default()));
    for (index, tab) in workspace.tabs.iter().enumerate() {
        let title = if with_titles { &*tab.title } else { "" };
        push_changed(
            of_tab(index, title, &tab.view),
            of_tab(index, "", &ViewState::default()),
        );
    }
    text
}

fn spaced(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(" ")
}

/// `-` stands for none.
fn optional(index: Option<usize>) -> String {
    index.map_or("-".to_owned(), |index| index.to_string())
}

fn of_workspace(workspace: &Workspace) -> Settings {
    let Workspace {
        active,
        compare,
        scaling,
        ..
    } = workspace;
    let run = |id: &RunId| format!("{} {}", id.tab, id.run);
    let settings = [
        ("active", active.to_string()),
        ("compare", spaced(compare.runs.iter().flatten().map(run))),
        (
            "metric",
            compare
                .metric
                .map_or("", |metric| metric.info().key)
                .to_owned(),
        ),
        (
            "pairs",
            spaced(
                compare
                    .choices
                    .iter()
                    .flatten()
                    .map(|row| optional(row.map(RowId::index))),
            ),
        ),
        ("weak", scaling.weak.to_string()),
        (
            "threads",
            spaced(
                scaling
                    .threads
                    .iter()
                    .map(|(id, threads)| format!("{} {threads}", run(id))),
            ),
        ),
    ];
    settings
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn of_tab(index: usize, title: &str, view: &ViewState) -> Settings {
    let settings = [
        ("title", title.to_owned()),
        ("run", view.run.to_string()),
        ("view", view.mode.key().to_owned()),
        ("filter", view.filter.clone()),
        ("threshold", view.threshold.to_string()),
        ("selection", optional(view.selection.map(RowId::index))),
        ("grouping", view.grouping.key().to_owned()),
        ("chart", view.chart.kind.key().to_owned()),
        ("chart_rows", view.chart.rows.key().to_owned()),
        ("chart_column", view.chart.column.clone()),
        ("top", view.chart.top.to_string()),
        ("zoom", optional(view.chart.zoom.map(RowId::index))),
        ("what_if", view.what_if.to_string()),
        (
            "name_width",
            optional(view.name_width.map(|width| width as usize)),
        ),
        ("overview_folded", view.overview_folded.to_string()),
    ];
    let of_view = settings
        .into_iter()
        .map(|(key, value)| (format!("{index}.{key}"), value));
    let of_tables = Mode::ALL
        .iter()
        .zip(&view.tables)
        .flat_map(|((_, mode, _), table)| {
            of_table(table)
                .into_iter()
                .map(move |(key, value)| (format!("{index}.{mode}.{key}"), value))
        });
    of_view.chain(of_tables).collect()
}

fn of_table(table: &TableState) -> [(&'static str, String); 6] {
    let folds = |folds: &Folds| {
        spaced(
            std::iter::once(folds.base.key().to_owned())
                .chain(folds.toggled.iter().map(usize::to_string)),
        )
    };
    let sort = |sort: &Sort| format!("{}{}", if sort.descending { '-' } else { '+' }, sort.column);
    let cursor = |place| match place {
        Place::Node(node) => node.to_string(),
        Place::More(parent) => format!("more {}", optional(parent)),
    };
    [
        (
            "sort",
            table
                .arrangement
                .sort
                .as_ref()
                .map(sort)
                .unwrap_or_default(),
        ),
        ("folds", folds(&table.arrangement.folds)),
        ("filtered_folds", folds(&table.arrangement.filtered_folds)),
        (
            "revealed",
            spaced(table.arrangement.revealed.iter().copied().map(optional)),
        ),
        (
            "columns",
            table
                .columns
                .as_ref()
                .map_or("-".to_owned(), |keys| keys.join("\t")),
        ),
        ("cursor", table.cursor.map(cursor).unwrap_or_default()),
    ]
}

/// The text may come from anyone's link, so whatever does not fit the reports is ignored.
pub fn apply(text: &str, workspace: &mut Workspace) {
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        let of_tab = key.split_once('.').and_then(|(tab, key)| {
            Some((workspace.tabs.get_mut(tab.parse::<usize>().ok()?)?, key))
        });
        match of_tab {
            Some((tab, key)) => set_in_tab(tab, key, value),
            None => set_in_workspace(workspace, key, value),
        };
    }
    workspace.leave_unavailable_modes();
}

fn indices(value: &str) -> Vec<Option<usize>> {
    value
        .split(' ')
        .map(|index| index.parse::<u32>().ok().map(|index| index as usize))
        .collect()
}

fn within<T: FromStr + Ord>(value: &str, least: T, most: T) -> Option<T> {
    value
        .parse()
        .ok()
        .filter(|value| (least..=most).contains(value))
}

fn number_within(value: &str, least: f64, most: f64) -> Option<f64> {
    value
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
}

fn set_in_workspace(workspace: &mut Workspace, key: &str, value: &str) -> Option<()> {
    let run = |pair: &[Option<usize>]| {
        let id = RunId {
            tab: pair[0]?,
            run: pair[1]?,
        };
        (id.run < workspace.tabs.get(id.tab)?.report.runs().len()).then_some(id)
    };
    let numbers = indices(value);
    match key {
        "active" => workspace.active = within(value, 0, workspace.tabs.len().checked_sub(1)?)?,
        "compare" if numbers.len() == 4 => {
            workspace.compare.runs = Some([run(&numbers[..2])?, run(&numbers[2..])?])
        }
        "metric" => workspace.compare.metric = Metric::from_key(value),
        "pairs" => {
            workspace.compare.choices = numbers
                .chunks_exact(2)
                .map(|pair| [pair[0], pair[1]].map(|row| row.map(RowId::new)))
                .collect()
        }
        "weak" => workspace.scaling.weak = value == "true",
        "threads" => {
            workspace.scaling.threads = numbers
                .chunks_exact(3)
                .filter_map(|three| Some((run(three)?, three[2]? as u32)))
                .collect()
        }
        _ => {}
    }
    Some(())
}

fn set_in_tab(tab: &mut Tab, key: &str, value: &str) -> Option<()> {
    let Tab {
        report,
        title,
        view,
    } = tab;
    let row = || within(value, 0, report.len() - 1).map(RowId::new);
    match key {
        "title" => value.clone_into(title),
        "run" => view.run = within(value, 0, report.runs().len() - 1)?,
        "view" => view.mode = Options::from_key(value)?,
        "filter" => value.clone_into(&mut view.filter),
        "threshold" => view.threshold = number_within(value, 0.0, 100.0)?,
        "selection" => view.selection = row(),
        "grouping" => view.grouping = Options::from_key(value)?,
        "chart" => view.chart.kind = Options::from_key(value)?,
        "chart_rows" => view.chart.rows = Options::from_key(value)?,
        "chart_column" => value.clone_into(&mut view.chart.column),
        "top" => view.chart.top = within(value, 1, 200)?,
        "zoom" => view.chart.zoom = row(),
        "what_if" => view.what_if = number_within(value, 1.0, 1000.0)?,
        "name_width" => view.name_width = within(value, NAME_WIDTHS.0, NAME_WIDTHS.1),
        "overview_folded" => view.overview_folded = value == "true",
        _ => {
            let (mode, key) = key.split_once('.')?;
            set_in_table(
                &mut view.tables[Mode::from_key(mode)?.position()],
                key,
                value,
            )?;
        }
    }
    Some(())
}

fn set_in_table(table: &mut TableState, key: &str, value: &str) -> Option<()> {
    let folds = || {
        let mut folds = Folds {
            base: Options::from_key(value.split(' ').next()?)?,
            ..Folds::default()
        };
        folds.toggled.extend(indices(value).into_iter().flatten());
        Some(folds)
    };
    match key {
        "sort" => {
            table.arrangement.sort = Some(Sort {
                column: value.get(1..)?.to_owned(),
                descending: value.starts_with('-'),
            })
        }
        "folds" => table.arrangement.folds = folds()?,
        "filtered_folds" => table.arrangement.filtered_folds = folds()?,
        "revealed" => table.arrangement.revealed.extend(indices(value)),
        "columns" => {
            table.columns = Some(
                value
                    .split_terminator('\t')
                    .take(4096)
                    .map(str::to_owned)
                    .collect(),
            )
        }
        "cursor" => {
            table.cursor = Some(match value.strip_prefix("more ") {
                Some(parent) => Place::More(parent.parse().ok()),
                None => Place::Node(value.parse().ok()?),
            });
        }
        _ => {}
    }
    Some(())
}
