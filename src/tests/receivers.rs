//! The receiver of a link, a saved page, a pack or a JSON export sees what its sender saw.

use std::path::Path;

use fastrand::Rng;

use super::support::*;
use crate::analysis::groups::Grouping;
use crate::analysis::study::{Factor, RunOrder, StudyChoices};
use crate::document::settings::options::{Mode, Options};
use crate::document::settings::table::{FoldBase, Sort};
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport};
use crate::import::{ReadContext, hot_rows};
use crate::report::{Metric, RowId};
use crate::store::private::{self, Code, Consent};
use crate::store::{json, link, pack, page};
use crate::view::overview::Overview;
use crate::view::runs::StudySummary;
use crate::view::sheet::{CellValue, ColumnField};

const TITLES: [&str; 8] = [
    "baseline",
    "gcc/O2/tuned",
    "icx/O3/original",
    "/home/ada/after",
    "before",
    "v10",
    "v9 \"naïve\" <b>",
    "old",
];

/// Empty slots, as the release page has them.
const SHELL: &str = r#"<html><script type="text/plain" id="program"></script>
<script type="text/plain" id="document"></script></html>"#;

/// What a screen says.
struct Seen {
    /// Titles, headline, order and figures.
    exact: Vec<String>,
    /// Sentences and names, in which a stand-in may take the place of a private text.
    sentences: Vec<String>,
}

impl Seen {
    fn of(workspace: &Workspace) -> Self {
        let screen = screen(workspace);
        let (derived, table) = (screen.state.derived, &screen.table);
        let reports = workspace.document.reports().iter();
        let mut exact: Vec<String> = reports.map(|open| open.title.clone()).collect();
        let mut sentences = Vec::new();
        if let Some(verdict) = derived.verdict() {
            exact.push(verdict.headline);
            sentences.push(verdict.summary);
            sentences.extend(verdict.points.into_iter().chain(verdict.warnings));
            let lines = verdict.tables.into_iter().flat_map(|table| table.lines);
            sentences.extend(lines.flatten());
        } else if let Some(sheet) = derived.runs_on_screen() {
            let summary = StudySummary::of(&sheet);
            let studies = sheet.groups().iter().map(|group| group.study());
            exact.extend(
                studies.map(|it| format!("{:?} {:?} {}", it.factors, it.order, it.baseline)),
            );
            sentences.push(summary.paragraph());
        } else {
            let overview = Overview::of(&screen.open);
            exact.push(overview.headline);
            exact.extend(overview.categories.into_iter().map(|slice| slice.label));
            for finding in &screen.open.findings().found {
                let (kind, row) = (finding.kind, finding.row);
                exact.push(format!(
                    "{kind} {row:?} {:?} {:?}",
                    finding.seconds, finding.gain
                ));
                sentences.extend([finding.message(), finding.next_step.clone()]);
            }
        }
        for line in table.lines.iter().filter(|line| !line.is_more()) {
            let node = line.node();
            let figures = screen.columns.iter().filter_map(|column| {
                match table.sheet.value(node, column.field) {
                    CellValue::Number(number) => Some(number),
                    _ => None,
                }
            });
            exact.push(format!("{node} {:?}", Vec::from_iter(figures)));
            sentences.push(table.sheet.title(node).text);
        }
        Self { exact, sentences }
    }

    fn assert_is(&self, sent: &Self, has_stand_ins: bool, case: &str) {
        for (received, sent) in self.exact.iter().zip(&sent.exact) {
            assert_eq!(received, sent, "{case}");
        }
        for (received, sent) in self.sentences.iter().zip(&sent.sentences) {
            let agrees = received == sent || has_stand_ins && fits(received, sent);
            assert!(agrees, "{case}:\n{received}\n{sent}");
        }
        let lengths = |seen: &Self| (seen.exact.len(), seen.sentences.len());
        assert_eq!(lengths(self), lengths(sent), "{case}");
    }
}

/// Whether `received` is `sent` with stand-ins such as `<host1>` or `run_2` for some parts of it.
fn fits(received: &str, sent: &str) -> bool {
    let stand_in = received.char_indices().find_map(|(start, _)| {
        let rest = &received[start..];
        let after_word = match rest.strip_prefix('<') {
            Some(rest) => rest.trim_start_matches(|c: char| c.is_ascii_lowercase()),
            None => rest.strip_prefix("run_")?,
        };
        let after = after_word.trim_start_matches(|c: char| c.is_ascii_digit());
        let end = match after.split_once('>') {
            Some((link, end)) if link.is_empty() || link.starts_with('@') => end,
            _ => after,
        };
        (after.len() < after_word.len()).then_some((start, end))
    });
    let Some((start, after)) = stand_in else {
        return received == sent;
    };
    let Some(rest) = sent.strip_prefix(&received[..start]) else {
        return false;
    };
    let ends = (1..=rest.len()).filter(|&end| rest.is_char_boundary(end));
    ends.into_iter().any(|end| fits(after, &rest[end..]))
}

#[test]
fn only_stand_ins_may_differ() {
    assert!(fits("On <host1> and run_2: 3 s", "On a and /b/c: 3 s"));
    assert!(!fits("On <host1>: 3 s", "On a: 4 s"));
}

/// A few neighbouring reports, which are often a series, with random choices made.
fn random_workspace(all: &[OpenReport], rng: &mut Rng) -> Workspace {
    let start = rng.usize(..all.len());
    let mut reports = all[start..all.len().min(start + rng.usize(1..8))].to_vec();
    for open in &mut reports {
        if rng.u8(..3) == 0 {
            open.title = format!("{} {}", rng.choice(TITLES).unwrap(), rng.u32(..));
        }
    }
    let mut workspace = Workspace::new(Document::new(reports));
    let runs = workspace.document.runs();
    let any_run = |rng: &mut Rng| runs[rng.usize(..runs.len())].id;
    let factor = |rng: &mut Rng| {
        rng.choice(Factor::ALL)
            .map(|it| it.0)
            .filter(|_| rng.u8(..3) == 0)
    };
    workspace.runs.choose(StudyChoices {
        factors: [factor(rng), factor(rng)],
        order: rng
            .choice(RunOrder::ALL)
            .map(|it| it.0)
            .filter(|_| rng.u8(..3) == 0),
        is_one_program: rng.u8(..6) == 0,
        ignores_arguments: rng.u8(..6) == 0,
        separates_repeats: rng.u8(..6) == 0,
    });
    if rng.bool() {
        let choices = workspace.runs.choices();
        workspace.document.set_baseline(any_run(rng), choices);
    }
    if rng.u8(..4) == 0 {
        workspace.set_thread_count(any_run(rng), rng.u32(1..64));
    }
    if rng.bool() && runs.len() > 1 {
        workspace.compare([any_run(rng), any_run(rng)]);
    }
    workspace.open_run(any_run(rng));
    if rng.u8(..4) == 0 {
        choose_weak(&mut workspace);
    }
    choose_view(&mut workspace, rng);
    workspace
}

fn choose_view(workspace: &mut Workspace, rng: &mut Rng) {
    let mode = rng
        .choice(crate::document::workspace::modes(&workspace.document))
        .unwrap();
    let filter = random_filter(workspace.active_report().unwrap(), rng);
    workspace.runs.is_shown = mode == Mode::Runs;
    if mode != Mode::Runs {
        view(workspace).mode = mode;
        view(workspace).grouping = rng.choice(Grouping::ALL).unwrap().0;
    }
    let table = screen(workspace).table;
    // Compiler options sort by words that are not sent.
    let columns = table.sheet.columns().iter();
    let columns =
        Vec::from_iter(columns.filter(|it| it.field != ColumnField::Metric(Metric::Options)));
    let name = table.sheet.name_column();
    let sorted = rng
        .choice(columns)
        .filter(|_| rng.u8(..4) > 0)
        .unwrap_or(&name);

    let view = match mode {
        Mode::Runs => &mut workspace.runs.view,
        _ => view(workspace),
    };
    view.set_filter(filter);
    view.fold_all(rng.choice([FoldBase::Automatic, FoldBase::Open]).unwrap());
    view.table_mut().arrangement.sort = rng.bool().then(|| Sort {
        column: sorted.key.clone(),
        descending: rng.bool(),
    });
}

/// Up to two terms, each a piece of a name, a path, a title or the compiler's options.
fn random_filter(open: &OpenReport, rng: &mut Rng) -> String {
    let report = &open.report;
    let mut terms = Vec::new();
    for _ in 0..rng.usize(..3) {
        let row = RowId::new(rng.usize(..report.len()));
        let options = report.run(0).text(report.function_of(row), Metric::Options);
        let (scope, text) = rng
            .choice([
                ("", report.name(row)),
                ("", &open.title),
                ("", options),
                ("", report.text(report.row(row).ranges)),
                ("file:", report.text(report.row(row).ranges)),
                ("module:", report.module(row)),
            ])
            .unwrap();
        let word = rng.choice(Vec::from_iter(text.split_whitespace()));
        let word = Vec::from_iter(word.unwrap_or("none").chars());
        let piece = word.iter().skip(rng.usize(..word.len()));
        let piece: String = piece.take(rng.usize(1..16)).collect();
        let sign = if rng.u8(..4) == 0 { "-" } else { "" };
        terms.push(format!("{sign}{scope}\"{piece}\""));
    }
    terms.join(" ")
}

fn assert_receivers_see_the_same(sender: &Workspace, has_details: bool, case: &str) {
    let (sent, context) = (Seen::of(sender), ReadContext::default());
    let fragment = |paths| {
        let consent = Consent {
            paths,
            details: has_details,
            code: has_details,
        };
        link::encode(&private::clear(sender, consent, &context).unwrap().workspace)
    };
    let check = |received: Workspace, has_stand_ins, way| {
        Seen::of(&received).assert_is(&sent, has_stand_ins, &format!("{case}, {way}"));
    };
    let private = fragment(false);
    let linked = open(&private).unwrap();
    let forwarded = private::clear(
        &linked,
        Consent {
            details: true,
            code: true,
            paths: false,
        },
        &context,
    );
    check(linked, true, "link");
    check(
        open(&link::encode(&forwarded.unwrap().workspace)).unwrap(),
        true,
        "forwarded link",
    );
    check(
        open(&fragment(true)).unwrap(),
        has_details,
        "link with paths",
    );
    let saved = page::save(SHELL, &[], &private).unwrap();
    check(open(&saved).unwrap(), true, "saved page");
    let packed = binary("sent.loopscope", &pack::write(sender));
    check(
        crate::open::open(vec![packed], &context).workspace,
        false,
        "pack",
    );

    let details = has_details.then_some(Code::Included);
    let exported = json::write_with_details(sender, details);
    check(
        with_view_of(sender, open(&exported).unwrap()),
        has_details,
        "JSON",
    );
}

/// JSON has no view, so its receiver goes to the sender's by hand.
fn with_view_of(sender: &Workspace, mut received: Workspace) -> Workspace {
    let (sent, reports) = (sender.document.reports(), received.document.reports());
    for (sent, open) in sent.iter().zip(reports) {
        let view = sender.view_of(sent.id).into_owned();
        received.views.insert(open.id, view);
        if sender.active == Some(sent.id) {
            received.active = Some(open.id);
        }
    }
    if sender.comparison.runs.is_none() {
        received.comparison = sender.comparison;
    }
    received.runs.view = sender.runs.view.clone();
    received.runs.is_shown = sender.runs.is_shown;
    received
}

fn assert_property(all: &[OpenReport], cases: u64) {
    for seed in 0..cases {
        let rng = &mut Rng::with_seed(seed);
        let mut sender = random_workspace(all, rng);
        let has_details = rng.u8(..4) == 0;
        if has_details {
            let open = sender.document.get_mut(sender.active.unwrap()).unwrap();
            open.read_details(&hot_rows(&open.report));
        }
        assert_receivers_see_the_same(&sender, has_details, &format!("seed {seed}"));
    }
}

fn reports_in(folder: &Path) -> Vec<OpenReport> {
    let workspace = crate::disk::open(folder).unwrap().workspace;
    workspace.document.reports().to_vec()
}

#[test]
fn receivers_of_samples_and_cases_see_the_same() {
    let mut all = Vec::from(SAMPLES.map(|file| OpenReport::new(sample(file))));
    for input in [
        "samples/heat.tar.gz",
        "tests/cases/compare-report-counted-twice",
        "tests/cases/deep-titles",
        "tests/cases/inlined-by-one-compiler",
        "tests/cases/scaling-among-runs",
        "tests/cases/stability-spread",
        "tests/cases/names-in-commands",
        "tests/cases/profiled-time-2.13",
        "tests/fixtures/comparison.html",
        "tests/fixtures/experiment.zip",
        "tests/fixtures/three-runs.md",
    ] {
        all.extend(reports_in(&path(input)));
    }
    assert_property(&all, 40);
}

#[test]
#[ignore = "needs a folder of real reports"]
fn receivers_of_the_corpus_see_the_same() {
    let all = reports_in(&super::corpus::experiments());
    let cases = 20 + all.len() as u64;
    assert_property(&all, cases);
    println!(
        "Receivers: {cases} random views of {} reports arrive unchanged.",
        all.len()
    );
}
