//! One run of an open report, with what every view of it needs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::sheet::{Badge, Title};
use super::{format, palette};
use crate::report::{Children, Report, RowId, Run};
use crate::view::findings::{self, Findings};

/// Cheap to clone, and equal only to its clones.
#[derive(Clone)]
pub struct OpenRun(Arc<Shared>);

struct Shared {
    report: Arc<Report>,
    index: usize,
    findings: Findings,
    badges: FxHashMap<RowId, Vec<&'static str>>,
}

impl PartialEq for OpenRun {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl OpenRun {
    pub fn new(report: Arc<Report>, index: usize) -> Self {
        let findings = findings::findings(report.run(index));
        let mut badges: FxHashMap<RowId, Vec<&str>> = FxHashMap::default();
        for finding in &findings.found {
            if let Some(row) = finding.row {
                badges.entry(row).or_default().push(finding.badge);
            }
        }
        Self(Arc::new(Shared {
            report,
            index,
            findings,
            badges,
        }))
    }

    pub fn report(&self) -> &Report {
        &self.0.report
    }

    pub fn run(&self) -> Run<'_> {
        self.0.report.run(self.0.index)
    }

    pub fn findings(&self) -> &Findings {
        &self.0.findings
    }

    pub fn colour(&self, row: RowId) -> &'static str {
        palette::colour(self.run().category(row))
    }

    pub fn title(&self, id: RowId) -> Title {
        let mut title = title_of(self.report(), id);
        let findings = self.0.badges.get(&id).into_iter().flatten();
        title.badges.extend(findings.map(|badge| Badge {
            text: (*badge).to_owned(),
            is_finding: true,
        }));
        title
    }
}

pub fn title_of(report: &Report, id: RowId) -> Title {
    let (row, label, text) = (report.row(id), report.function_label(id), report.label(id));
    let place = match row.site {
        Some(site) => site.lines.map(|_| format!("loop {}", site.id)),
        None if label.nameless && !text.starts_with(label.base) => Some(label.base.to_owned()),
        None => report
            .location(id)
            .filter(|location| !text.contains(location)),
    };
    let state = match row.children {
        Children::Hidden if !report.outline.has_children(id.index()) => Some("loops not listed"),
        _ => (row.site.is_some() && report.is_innermost(id)).then_some("innermost"),
    };
    let clone = Some(report.badge(id)).filter(|badge| !badge.is_empty());
    Title {
        text,
        detail: format::dotted([place, state.map(str::to_owned)]),
        badges: clone
            .map(|text| Badge {
                text: text.to_owned(),
                is_finding: false,
            })
            .into_iter()
            .collect(),
        full_name: report.name(id).to_owned(),
        is_guess: row.guessed,
        is_heading: row.is_function(),
    }
}

/// For each row, whether its label, full name, file or module holds the text, in any case.
pub fn matching_rows(report: &Report, filter: &str) -> Vec<bool> {
    let needle = filter.trim().to_lowercase();
    let finder = memchr::memmem::Finder::new(&needle);
    let mut known: Vec<Option<bool>> = vec![None; report.source.strings.len()];
    let mut lower = String::new();
    let mut holds = |text: &str| {
        if needle.is_ascii() {
            text.clone_into(&mut lower);
            lower.make_ascii_lowercase();
        } else {
            lower = text.to_lowercase();
        }
        finder.find(lower.as_bytes()).is_some()
    };
    let is_match = |id| {
        // A loop's label is part of its name.
        let (row, label) = (report.row(id), report.function_label(id));
        let written = [row.module, row.name, row.ranges];
        written
            .into_iter()
            .any(|text| *known[text.index()].get_or_insert_with(|| holds(report.text(text))))
            || [label.text, label.badge, label.demangled]
                .into_iter()
                .any(&mut holds)
    };
    report.rows().map(is_match).collect()
}
