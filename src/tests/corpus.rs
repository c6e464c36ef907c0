//! Accuracy on a corpus of real reports that is not part of the project: `./run corpus DIR`.

mod evidence;
mod verdicts;

use std::fs;
use std::path::{Path, PathBuf};

use super::support::{fact, named, only_report, read};
use crate::analysis::pairing::{self, Confidence};
use crate::analysis::{comparison, findings, summary};
use crate::document::workspace::Workspace;
use crate::report::{Cells, Metric, Report, RowId};

pub fn corpus() -> PathBuf {
    std::env::var_os("LOOPSCOPE_CORPUS")
        .expect("run this through ./run corpus DIR")
        .into()
}

/// The corpus's experiments. Any other folder of experiments will do for the checks that use this.
pub fn experiments() -> PathBuf {
    let reports = corpus().join("reports");
    if reports.is_dir() { reports } else { corpus() }
}

pub fn names() -> Vec<String> {
    let entries = fs::read_dir(corpus().join("reports")).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    assert!(!names.is_empty());
    names
}

fn open(path: &Path) -> Report {
    only_report(
        crate::disk::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())),
    )
}

pub fn folder(name: &str) -> Report {
    open(&corpus().join("reports").join(name))
}

pub fn page(name: &str) -> Report {
    open(
        &corpus()
            .join("reports")
            .join(name)
            .join("RESULTS/app_one_html/fcts_and_loops.html"),
    )
}

fn flat(name: &str) -> Report {
    read(&fs::read_to_string(corpus().join(format!("flat/{name}.md"))).unwrap())
}

#[test]
#[ignore = "needs the corpus"]
fn pages_and_folders_match_the_expected_rows() {
    let (mut rows, mut blanks, mut worst_share) = (0, 0, 0.0_f64);
    for name in names() {
        let expected = fs::read_to_string(corpus().join(format!("expected/{name}.tsv"))).unwrap();
        let (page, folder) = (page(&name), folder(&name));
        for report in [&page, &folder] {
            assert_eq!(report.len(), expected.lines().count() - 1, "{name}");
            assert!(report.notes().all(|note| note.line.is_none()), "{name}");
            for (row, line) in report.rows().zip(expected.lines().skip(1)) {
                let cells: Vec<&str> = line.split('\t').collect();
                assert_eq!(
                    (report.row(row).depth.to_string(), report.row(row).guessed),
                    (cells[0].into(), false),
                    "{name}: {line}"
                );
                // The expected file has 0.00 for a blank or 0.00 cell. A function without loops is all self.
                let is_blank = report
                    .raw
                    .numbers(Metric::SelfCoverage, 0)
                    .is_some_and(|own| {
                        own[row.index()].is_nan()
                            || (report.is_function(row) && own[row.index()] == 0.0)
                    });
                let own = if is_blank && report.loops_of(row).count() == 0 {
                    cells[1]
                } else {
                    cells[2]
                };
                blanks += usize::from(own != cells[2] && std::ptr::eq(report, &page));
                for (metric, cell) in [(Metric::Coverage, cells[1]), (Metric::SelfCoverage, own)] {
                    let found = report
                        .run(0)
                        .value(row, metric)
                        .map_or(String::new(), |value| format!("{value:.2}"));
                    assert_eq!(found, cell, "{name}: {line}");
                }
            }
        }
        rows += page.len();
        let shares = summary::loop_shares(folder.run(0));
        for (ours, ending) in [
            (shares.all, " loops (%)"),
            (shares.innermost, " innermost loops (%)"),
        ] {
            let labels = [
                format!("Time in{ending}"),
                format!("Time in analyzed{ending}"),
            ];
            let theirs: f64 = labels
                .iter()
                .find_map(|label| fact(folder.run(0), label))
                .expect(&name)
                .parse()
                .unwrap();
            assert!(
                (ours - theirs).abs() <= 0.25,
                "{name}:{ending} {ours} against {theirs}"
            );
            worst_share = worst_share.max((ours - theirs).abs());
        }
        let joined = folder
            .loops()
            .filter(|&row| !folder.run(0).text(row, Metric::Level).is_empty())
            .count();
        assert!(
            joined > 0 || folder.loops().count() == 0,
            "{name}: the loop index was not joined"
        );
    }
    println!(
        "Pages and folders: {} of {rows} rows in {} reports match.",
        rows - blanks,
        names().len()
    );
    println!(
        "In the other {blanks}, MAQAO gave a function without loops a blank or zero self coverage: it is read as the total."
    );
    println!(
        "Shares in loops and innermost loops: at most {worst_share:.2} from MAQAO's (limit 0.25)."
    );
}

#[test]
#[ignore = "needs the corpus"]
fn flat_text_keeps_every_value_and_rebuilds_the_nesting() {
    let (mut loops, mut right, mut hot, mut hot_right, mut hot_exact, mut values) =
        (0, 0, 0, 0, 0, 0);
    for name in names() {
        let (truth, flat) = (page(&name), flat(&name));
        assert_eq!(
            (flat.len(), flat.raw.columns.len()),
            (truth.len(), truth.raw.columns.len()),
            "{name}"
        );
        for (ours, theirs) in flat.raw.columns.iter().zip(&truth.raw.columns) {
            for row in 0..truth.len() {
                assert_eq!(
                    ours.cells.number(row),
                    theirs.cells.number(row),
                    "{name}: row {row}, {}",
                    ours.label
                );
                if let Cells::Texts(_) = ours.cells {
                    let start = |text: &str| text.chars().take(100).collect::<String>();
                    assert_eq!(
                        start(flat.text(ours.cells.text(row))),
                        start(truth.text(theirs.cells.text(row))),
                        "{name}: row {row}"
                    );
                }
                values += 1;
            }
        }
        for row in truth.loops() {
            let is_right = flat.outline.parent(row.index()) == truth.outline.parent(row.index());
            let is_exact = !flat.row(row).guessed;
            assert!(
                !is_exact || (is_right && flat.row(row).depth == truth.row(row).depth),
                "{name}: {} is marked exact",
                flat.name(row)
            );
            let is_hot = truth.run(0).amount(row, Metric::Coverage) > 0.0;
            loops += 1;
            right += usize::from(is_right);
            hot += usize::from(is_hot);
            hot_right += usize::from(is_hot && is_right);
            hot_exact += usize::from(is_hot && is_exact);
        }
    }
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    println!("Flat text: all {values} cells are in place, and no row marked exact is wrong.");
    println!(
        "Right parent: {:.2}% of {loops} loops (target 97).",
        percent(right, loops)
    );
    println!(
        "Right parent: {:.2}% of {hot} loops with coverage (target 99.3).",
        percent(hot_right, hot)
    );
    println!(
        "Marked exact: {:.2}% of those (target 50).",
        percent(hot_exact, hot)
    );
    assert!(
        percent(right, loops) >= 97.0
            && percent(hot_right, hot) >= 99.3
            && percent(hot_exact, hot) >= 50.0
    );
}

#[test]
#[ignore = "needs the corpus"]
fn copies_other_pages_and_listings_agree_with_their_reports() {
    let mut count = 0;
    for entry in fs::read_dir(corpus().join("clipboard")).unwrap() {
        let path = entry.unwrap().path();
        let (copy, stem) = (open(&path), path.file_stem().unwrap().to_str().unwrap());
        let truth = page(stem.rsplit_once('-').unwrap().0);
        assert!(
            copy.notes()
                .any(|note| note.message.contains("partial copy")),
            "{stem}"
        );
        assert!(copy.notes().all(|note| note.line.is_none()), "{stem}");
        assert_eq!(
            copy.raw.loops_inclusive, truth.raw.loops_inclusive,
            "{stem}"
        );
        for row in copy.rows() {
            let is_same = |&other: &RowId| {
                truth
                    .name(other)
                    .starts_with(copy.name(row).trim_end_matches("..."))
            };
            let same = truth
                .rows()
                .find(is_same)
                .unwrap_or_else(|| panic!("{stem}: {}", copy.name(row)));
            assert!(
                copy.row(row).guessed || copy.row(row).depth == truth.row(same).depth,
                "{stem}: {}",
                copy.name(row)
            );
        }
        count += 1;
    }
    for entry in fs::read_dir(corpus().join("other-pages")).unwrap() {
        let report = open(&entry.unwrap().path());
        assert_eq!(report.raw.notes, []);
        assert!(
            report.runs().len() > 1
                || report
                    .raw
                    .columns
                    .iter()
                    .any(|column| column.label.starts_with("med"))
        );
        count += 1;
    }
    for name in names() {
        let (root, truth) = (corpus().join("reports").join(&name), page(&name));
        let in_loops = summary::loop_shares(truth.run(0)).all;
        for part in [
            "shared/lprof",
            "shared/lprof_npsu_run_0",
            "RESULTS/app_one_html/loops_index.html",
        ] {
            if root.join(part).exists() && in_loops > 0.0 {
                let listing = open(&root.join(part));
                assert!(
                    listing.notes().all(|note| note.line.is_none()),
                    "{name}/{part}"
                );
                let listed = summary::loop_shares(listing.run(0)).all;
                assert!(
                    (listed - in_loops).abs() < 0.5,
                    "{name}/{part}: {listed} in loops against {in_loops}"
                );
                count += 1;
            }
        }
    }
    println!(
        "Clipboard copies, other pages, CSV files and loop indexes: {count} agree with their reports."
    );
}

#[test]
#[ignore = "needs the corpus"]
fn pairing_and_scaling() {
    for name in names() {
        let (page, flat) = (page(&name), flat(&name));
        let runs = [page.run(0), flat.run(0)];
        let scale = comparison::Changes::new(runs, Metric::Coverage);
        for function in pairing::pair(runs, &[]) {
            for pair in function.loops.iter().chain([&function]) {
                assert_eq!(pair.rows[0], pair.rows[1], "{name}: {:?}", pair.reason);
                assert!(
                    scale.of_pair(pair).difference.unwrap().abs() < 1e-9,
                    "{name}"
                );
            }
        }
    }
    println!("Pairing: each page pairs with its flat text row for row, with no difference.");

    let reports = [page("2026.0.0-cp2k-before"), page("2026.0.0-cp2k-after")];
    let pairs = pairing::pair([reports[0].run(0), reports[1].run(0)], &[]);
    let mut unique = 0;
    for row in reports[0].functions() {
        let namesakes = reports.each_ref().map(|report| -> Vec<RowId> {
            let is_same = |&other: &RowId| {
                (report.name(other), report.module(other))
                    == (reports[0].name(row), reports[0].module(row))
            };
            report.functions().filter(is_same).collect()
        });
        if namesakes.iter().all(|rows| rows.len() == 1) {
            assert!(
                pairs
                    .iter()
                    .any(|pair| pair.rows == namesakes && pair.confidence <= Confidence::Probable),
                "{}",
                reports[0].name(row)
            );
            unique += 1;
        }
    }
    assert!(unique > 0);
    println!(
        "Pairing: all {unique} functions with a unique name in cp2k-before and cp2k-after are paired."
    );

    let sobel = super::support::screen(&Workspace::of([page("2.15.5-sobel-6-runs")]));
    let scaling = &sobel.scaling().scaling;
    let row = named(sobel.open.report(), "main._omp_fn.0");
    let speedup = scaling.curves[row.index()].speedups[5].unwrap();
    println!(
        "Scaling: main._omp_fn.0 of sobel-6-runs is {speedup:.1} times faster on {} threads.",
        scaling.steps[5].counts.threads
    );
    assert_eq!(
        (format!("{speedup:.1}"), scaling.steps[5].counts.threads),
        ("21.5".into(), 32)
    );
}

#[test]
#[ignore = "needs the corpus"]
fn labels_are_distinct_and_findings_are_bounded() {
    for name in names() {
        let report = folder(&name);
        let labels: std::collections::HashSet<String> = report
            .functions()
            .map(|row| report.full_label(row))
            .collect();
        assert_eq!(labels.len(), report.functions().count(), "{name}");
        for finding in report
            .runs()
            .flat_map(|run| findings::findings(run, &Default::default()).found)
        {
            assert!(
                finding.percent <= 101.0 && finding.gain.is_none_or(|gain| gain >= 1.0),
                "{name}: {finding:?}"
            );
        }
    }
}
