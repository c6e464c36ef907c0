//! Seeded random reports, written in each dialect and read back.

use fastrand::Rng;

use super::documents::{exported, fragment};
use super::support::*;
use crate::document::settings::options::{ChartKind, Mode, Options};
use crate::document::settings::table::{FoldBase, NodeKey};
use crate::document::workspace::Workspace;
use crate::import::ReadContext;
use crate::report::Metric;
use crate::report::RowId;

const CASES: u64 = 60;

/// Coverages are in hundredths, so that sums are exact.
struct Planned {
    name: String,
    depth: u8,
    own: u32,
    total: u32,
}

fn plan(rng: &mut Rng) -> Vec<Planned> {
    const NAMES: [&str; 7] = [
        "solve",
        "ns::f<a, b>(int*, char&)",
        "operator|(A)",
        "x._omp_fn.1",
        "a;b",
        "say \"hi\" now",
        "größe",
    ];
    fn grow(rng: &mut Rng, rows: &mut Vec<Planned>, depth: u8, own: u32) -> u32 {
        let at = rows.len();
        let name = if depth == 0 {
            NAMES[rng.usize(..NAMES.len())].into()
        } else {
            format!("Loop {at} - a-b.c:{at}-{} - app", 900 - at)
        };
        rows.push(Planned {
            name,
            depth,
            own,
            total: 0,
        });
        // Old versions list siblings by falling self coverage.
        let mut selves: Vec<u32> = (0..rng.usize(..4_usize.saturating_sub(depth.into()).max(1)))
            .map(|_| rng.u32(10..300))
            .collect();
        selves.sort_unstable_by(|a, b| b.cmp(a));
        rows[at].total = own
            + selves
                .into_iter()
                .map(|own| grow(rng, rows, depth + 1, own))
                .sum::<u32>();
        rows[at].total
    }
    let mut rows = Vec::new();
    for _ in 0..rng.usize(1..6) {
        let own = rng.u32(..300);
        grow(rng, &mut rows, 0, own);
    }
    rows
}

fn cells(rows: &[Planned], is_inclusive: bool, has_plus: bool) -> Vec<Vec<String>> {
    let second = if is_inclusive {
        "Coverage Excluding Loops r (%)"
    } else {
        "Max Time Over Threads r (s)"
    };
    let header = [
        "Name",
        "Module",
        "Coverage r (%)",
        second,
        "Nb Threads r",
        "Categories r",
        "GFLOPS r",
    ]
    .map(String::from)
    .into();
    let percent = |hundredths: u32| (f64::from(hundredths) / 100.0).to_string();
    let lines = rows.iter().enumerate().map(|(index, row)| {
        let is_parent = rows
            .get(index + 1)
            .is_some_and(|next| next.depth > row.depth);
        let name = if is_parent {
            format!("►{}{}", row.name, if has_plus { "+" } else { "" })
        } else {
            format!("○{}", row.name)
        };
        let of_function = |text: &str| {
            if row.depth == 0 {
                text.to_owned()
            } else {
                String::new()
            }
        };
        let coverage = percent(if is_inclusive || row.depth == 0 {
            row.total
        } else {
            row.own
        });
        vec![
            name,
            of_function("app"),
            coverage,
            percent(row.own),
            index.to_string(),
            of_function("Exe (%): 100.00"),
            format!("{index}.5"),
        ]
    });
    std::iter::once(header).chain(lines).collect()
}

const DIALECTS: [fn(&[String]) -> String; 6] = [
    |cells| cells.join("\t"),
    |cells| format!("| {} |", cells.join(" | ")),
    |cells| {
        format!(
            "| {} | ||",
            cells
                .iter()
                .filter(|cell| !cell.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(" | ")
        )
    },
    |cells| {
        cells
            .iter()
            .map(|cell| {
                cell.replace('|', "\\|")
                    .replace('_', "\\_")
                    .replace('*', "\\*")
            })
            .collect::<Vec<_>>()
            .join("|")
    },
    |cells| {
        cells
            .iter()
            .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
            .collect::<Vec<_>>()
            .join(",")
            + "\r"
    },
    |cells| {
        let cell = |cell: &String| {
            if cell.parse::<f64>().is_ok() {
                cell.replace('.', ",")
            } else {
                format!("\"{}\"", cell.replace('"', "\"\""))
            }
        };
        cells.iter().map(cell).collect::<Vec<_>>().join(";")
    },
];

fn write(
    rows: &[Planned],
    is_inclusive: bool,
    rng: &mut Rng,
    dialect: fn(&[String]) -> String,
) -> String {
    cells(rows, is_inclusive, rng.bool())
        .iter()
        .map(|cells| dialect(cells) + "\n")
        .collect()
}

#[test]
fn every_dialect_reads_back_equal() {
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let (rows, is_inclusive) = (plan(rng), rng.bool());
        for dialect in DIALECTS {
            let text = write(&rows, is_inclusive, rng, dialect);
            let report = read(&text);
            assert_eq!(
                (report.len(), report.notes().find_map(|note| note.line)),
                (rows.len(), None),
                "{text}"
            );
            let is_sure = report.raw.rows.iter().all(|row| !row.guessed);
            assert!(is_sure || !is_inclusive, "sums settle every depth:\n{text}");
            for (id, row) in report.rows().zip(&rows) {
                let value = |metric| report.run(0).value(id, metric);
                assert_eq!(
                    (report.name(id), report.module(id)),
                    (&*row.name, "app"),
                    "{text}"
                );
                assert_eq!(
                    (value(Metric::Threads), value(Metric::Gflops)),
                    (Some(id.index() as f64), Some(id.index() as f64 + 0.5))
                );
                assert_near(
                    value(Metric::SelfCoverage),
                    f64::from(row.own) / 100.0,
                    1e-9,
                );
                assert!(
                    report.row(id).guessed || report.row(id).depth == row.depth,
                    "{text}"
                );
                if is_sure {
                    assert_near(value(Metric::Coverage), f64::from(row.total) / 100.0, 1e-9);
                }
            }
        }
    }
}

#[test]
fn links_and_json_read_back_equal() {
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let odd = ["-3.25", "1e-9", "123456789.123456", "NA", "oops"][rng.usize(..5)];
        let mut random_report = || {
            read(
                &write(&plan(rng), seed % 2 == 0, rng, DIALECTS[0])
                    .replace("\t1.5\n", &format!("\t{odd}\n")),
            )
        };
        let mut workspace = Workspace::of([random_report()]);
        workspace.append(Workspace::of([random_report()]));
        // With its default folds, the Tree would be stored with its hot path spelt out.
        let sent = view(&mut workspace);
        sent.fold_all(FoldBase::Closed);
        sent.mode = rng.choice(Mode::ALL).unwrap().0;
        sent.filter = (0..rng.usize(..5)).map(|_| rng.char(' '..='ÿ')).collect();
        for _ in 0..rng.usize(..4) {
            let key = NodeKey::Row(RowId::new(rng.usize(..9)));
            sent.folds_mut().choose(key, Some(true));
        }
        let sent = sent.clone();
        // A link spells out the default baseline and the compared runs.
        workspace.pin_choices();
        let mut linked = open(&fragment(&workspace)).unwrap();
        let json = exported(&workspace);
        assert_eq!((&exported(&linked), &*view(&mut linked)), (&json, &sent));
        assert_eq!(exported(&open(&json).unwrap()), json);
    }
}

#[test]
fn wild_values_break_no_sort_bar_or_chart() {
    const WILD: [&str; 9] = [
        "NaN", "inf", "-inf", "-5", "0", "1e15", "-1e15", "1e308", "1e-300",
    ];
    for seed in 0..CASES / 3 {
        let rng = &mut Rng::with_seed(seed);
        let mut wild = |text: String| {
            let mut cell = |cell: &str| {
                if cell.parse::<f64>().is_ok() && rng.u8(..3) == 0 {
                    WILD[rng.usize(..WILD.len())]
                } else {
                    cell
                }
                .to_owned()
            };
            // A table left without any possible figure is refused, so another is drawn.
            loop {
                let cells: Vec<String> = text.split(" | ").map(&mut cell).collect();
                if let Ok(mut reports) = try_read(&cells.join(" | ")) {
                    break reports.remove(0);
                }
            }
        };
        let mut workspace = Workspace::of([
            wild(sample_text("kripke-aocc")),
            wild(fixture("three-runs.md")),
        ]);
        for (tab, (mode, ..)) in [0, 1]
            .into_iter()
            .flat_map(|tab| Mode::ALL.iter().map(move |mode| (tab, mode)))
        {
            workspace.active = Some(workspace.document.reports()[tab].id);
            let view = workspace.view_mut().unwrap();
            (view.mode, view.chart.kind) = (*mode, ChartKind::ALL[seed as usize % 4].0);
            view.fold_all(FoldBase::Open);
            let screen = screen(&workspace);
            let lines: Vec<_> = (0..screen.table.lines.len())
                .map(|index| screen.table.line_view(index, &screen.columns))
                .collect();
            let drawn = format!(
                "{lines:?} {:?} {:?}",
                screen.figures(800.0),
                crate::view::overview::Overview::of(&screen.open)
            );
            let words: Vec<&str> = drawn.split(|c: char| !c.is_alphabetic()).collect();
            assert!(
                !words.contains(&"NaN") && !words.contains(&"inf"),
                "seed {seed}, {mode:?}: {drawn}"
            );
        }
    }
}

#[test]
fn a_changed_byte_in_an_archive_never_changes_a_text_unnoticed() {
    for name in ["experiment.zip", "experiment.tar.gz"] {
        let whole = std::fs::read(path("tests/fixtures").join(name)).unwrap();
        let texts = |bytes: &[u8]| -> Option<Vec<(String, String)>> {
            let context = ReadContext::default();
            let crate::import::Input::Folder(folder) =
                binary(name, bytes).unpacked(&context).ok()?
            else {
                return None;
            };
            let texts = folder
                .files()
                .iter()
                .filter_map(|file| Some((file.path().to_owned(), file.text().ok()?.to_string())));
            Some(texts.collect())
        };
        let originals = texts(&whole).unwrap();
        for seed in 0..5 * CASES {
            let (mut rng, mut changed) = (Rng::with_seed(seed), whole.clone());
            changed[rng.usize(..whole.len())] ^= rng.u8(1..);
            let unpacked = texts(&changed).unwrap_or_default();
            let differs = |(path, text): &(String, String)| {
                originals.iter().any(|old| old.0 == *path && old.1 != *text)
            };
            assert!(!unpacked.iter().any(differs), "{name}, seed {seed}");
        }
    }
}
