//! What may leave the machine. No folder, user, host, source or assembly does unless the user asks.

mod aliases;
mod paths;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::document::OpenReport;
use crate::import::{self, ImportError, ReadContext};
use crate::report::details::Code;
use crate::report::{Cells, Row, Source, Strings, Text};
use crate::view::filter::Filter;
use crate::view::options::Mode;
use crate::view::settings::ViewSettings;
use crate::view::workspace::Workspace;
use aliases::Aliases;

/// What the user has asked to send along. By default it is none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Consent {
    /// Folders, users and hosts in the tables and the facts. Those in details never leave.
    pub paths: bool,
    /// MAQAO's advice, threads and callers, as far as they have been read.
    pub details: bool,
    /// The source and assembly in those details.
    pub code: bool,
}

/// A workspace that may be sent.
#[derive(Clone)]
pub struct Cleared {
    pub workspace: Workspace,
    /// The folders, users and hosts that it had, whether it still has them or not.
    pub private_names: Vec<String>,
}

pub fn clear(
    original: &Workspace,
    consent: Consent,
    context: &ReadContext,
) -> Result<Cleared, ImportError> {
    let mut workspace = original.clone();
    let mut aliases = Aliases::new(workspace.document.reports());
    for open in workspace.document.reports_mut() {
        let mut source = open.report.source.clone();
        let has_new_names = hide_in_source(&mut source, &mut aliases);
        if !consent.paths {
            open.title = aliases.hide(&open.title);
            open.report = Arc::new(import::build(source, context)?);
            let view = workspace.views.entry(open.id).or_default();
            hide_in_view(view, open, has_new_names, &mut aliases);
        }
        open.pages = None;
        open.details = Arc::new(match (consent.details, consent.code) {
            (_, true) => open.details.for_sharing(Code::Included),
            (true, false) => open.details.for_sharing(Code::LeftOut),
            (false, false) => Default::default(),
        });
    }
    if !consent.paths {
        let view = &mut workspace.runs.view;
        view.set_filter(aliases.hide(&view.filter));
    }
    if !consent.paths {
        let filter = aliases.hide(&workspace.runs.view.filter);
        if filter != workspace.runs.view.filter {
            workspace.runs.view.set_filter(filter);
        }
    }
    Ok(Cleared {
        workspace,
        private_names: aliases.into_hidden(),
    })
}

/// Returns whether the name or the module of a row has changed.
fn hide_in_source(source: &mut Source, aliases: &mut Aliases) -> bool {
    hide_in_runs(source, aliases);
    for fact in &mut source.facts {
        fact.value = aliases.hide(&fact.value);
    }
    for note in &mut source.notes {
        note.message = aliases.hide(&note.message);
    }
    source.summary.remove_folders();
    for check in &mut source.summary.checks {
        check.verdict = aliases.hide_names(&check.verdict);
        check.explanation = aliases.hide_names(&check.explanation);
    }

    let (mut cells, mut ranges) = (Rewritten::default(), Rewritten::default());
    let strings = &mut source.strings;
    for column in &mut source.columns {
        column.label = aliases.hide(&column.label);
        if let Cells::Texts(texts) = &mut column.cells {
            for text in texts {
                *text = cells.of(*text, strings, &mut |cell| aliases.hide(cell));
            }
        }
    }
    let mut has_new_names = false;
    for row in &mut source.rows {
        row.ranges = ranges.of(row.ranges, strings, &mut |lines| {
            aliases.hide_in_ranges(lines)
        });
        has_new_names |= hide_in_name(row, strings, aliases);
    }
    has_new_names
}

/// A comparison that MAQAO made names its runs after their folders.
fn hide_in_runs(source: &mut Source, aliases: &mut Aliases) {
    for (index, name) in source.runs.iter_mut().enumerate() {
        if aliases.hide(name) == *name {
            continue;
        }
        let private = std::mem::replace(name, format!("run_{index}"));
        for column in source
            .columns
            .iter_mut()
            .filter(|column| column.run == Some(index))
        {
            column.label = column.label.replace(&private, name);
        }
    }
}

/// Few names have a path in them: a lambda's may, and a loop's in old reports.
fn hide_in_name(row: &mut Row, strings: &mut Strings, aliases: &mut Aliases) -> bool {
    let (name, module) = (strings.get(row.name), strings.get(row.module));
    if !name.contains('/') && !module.contains('/') {
        return false;
    }
    let name = match row.site {
        Some(_) => aliases.hide_paths(name),
        None => aliases.hide_in_function(name),
    };
    let module = module.rsplit('/').next().unwrap_or(module).to_owned();
    let renamed = Row::named(&name, &module, strings);
    let has_changed = (row.name, row.module) != (renamed.name, renamed.module);
    (row.name, row.module, row.site) = (renamed.name, renamed.module, renamed.site);
    has_changed
}

fn hide_in_view(
    view: &mut ViewSettings,
    open: &OpenReport,
    has_new_names: bool,
    aliases: &mut Aliases,
) {
    let filter = aliases.hide(&view.filter);
    if filter != view.filter {
        // A part of a path matches nothing once the path is hidden.
        let still_matches = Filter::parse(&filter)
            .kept_rows(&open.report)
            .contains(&true);
        view.set_filter(if still_matches { filter } else { String::new() });
    }
    // The folds of groups hold the names of files and modules.
    if has_new_names {
        view.forget_nodes(Mode::Groups);
    }
}

/// What each text has become. Most cells of a column are the same few texts.
#[derive(Default)]
struct Rewritten(FxHashMap<Text, Text>);

impl Rewritten {
    fn of(
        &mut self,
        text: Text,
        strings: &mut Strings,
        rewrite: &mut dyn FnMut(&str) -> String,
    ) -> Text {
        let known = self.0.entry(text);
        *known.or_insert_with(|| strings.intern(&rewrite(strings.get(text))))
    }
}
