use super::support::*;
use crate::analysis::comparison::{Changes, Durations};
use crate::analysis::pairing::{Confidence, Reason, RowPair, pair};
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::report::{Category, Metric, Report};
use crate::view::sheet::Sheet;

fn all_pairs(before: &Report, after: &Report) -> Vec<RowPair> {
    let functions = pair([before.run(0), after.run(0)], &[]);
    functions
        .iter()
        .flat_map(|function| std::iter::once(function).chain(&function.loops))
        .cloned()
        .collect()
}

fn described(before: &str, after: &str) -> Vec<String> {
    let reports = [before, after].map(|rows| read(&format!("Name;Module;Coverage (%)\n{rows}")));
    let side = |pair: &RowPair, side: usize| {
        pair.rows[side]
            .iter()
            .map(|&row| reports[side].full_label(row))
            .collect::<Vec<_>>()
            .join("+")
    };
    all_pairs(&reports[0], &reports[1])
        .iter()
        .map(|pair| {
            format!(
                "{} | {} | {}",
                side(pair, 0),
                side(pair, 1),
                pair.confidence.name()
            )
        })
        .collect()
}

fn compared(before: Report, after: Report) -> Workspace {
    let mut workspace = Workspace::of([before, after]);
    workspace.compare_with_neighbour();
    workspace
}

#[test]
fn kripke_pair_by_pair() {
    let (aocc, armclang) = (sample("kripke-aocc"), sample("kripke-armclang"));
    let (pairs, runs) = (all_pairs(&aocc, &armclang), [aocc.run(0), armclang.run(0)]);
    let expected: [(&[usize], &[usize], _, _); 5] = [
        (&[3], &[3], [17.40, 34.73], Confidence::Certain),
        (&[7], &[7], [5.16, 18.74], Confidence::Certain),
        (&[20], &[19], [0.55, 0.66], Confidence::Probable),
        (&[29], &[26], [0.08, 0.10], Confidence::Probable),
        (&[9, 14], &[8, 14], [6.65, 4.35], Confidence::Group),
    ];
    for (before, after, seconds, confidence) in expected {
        let rows = [before, after]
            .map(|lines| lines.iter().map(|&line| on_line(line)).collect::<Vec<_>>());
        let found = pairs
            .iter()
            .find(|pair| pair.rows == rows)
            .unwrap_or_else(|| panic!("{before:?} is not paired with {after:?}"));
        assert_eq!(found.confidence, confidence, "{before:?}");
        let values = Changes::new(runs, Metric::Time).of_pair(found).values;
        (0..2).for_each(|side| assert_near(values[side], seconds[side], 1e-9));
    }
    let verdict = screen(&compared(aocc, armclang))
        .state
        .derived
        .verdict()
        .unwrap();
    assert_eq!(
        verdict.warnings[..2],
        [
            "The thread counts differ: 191 against 96.",
            "The compilers differ: AOCC 5.1.0 against Arm Toolchain 22.1.0."
        ]
    );
    assert_eq!(
        (&*verdict.headline, &*verdict.summary),
        ("1.22× slower", "Profiled time 34.82 s to 42.47 s (+7.65 s)")
    );
    assert!(verdict.points[1].contains("(+17.33 s)"), "{verdict:?}");
}

#[test]
fn loop_ids_that_coincide_pair_nothing() {
    let (clover, stripped) = (sample("cloverleaf"), sample("no-debug"));
    let certain: Vec<_> = all_pairs(&clover, &stripped)
        .into_iter()
        .filter(|pair| pair.confidence == Confidence::Certain)
        .collect();
    assert!(
        certain
            .iter()
            .all(|pair| clover.run(0).category(pair.rows[0][0]) != Category::APPLICATION)
    );
    assert!(
        certain
            .iter()
            .any(|pair| clover.name(pair.rows[0][0]) == "__kmp_launch_thread")
    );
}

#[test]
fn a_report_against_itself_pairs_every_row_with_no_difference() {
    let page = fixture("fcts_and_loops.html");
    let flat = "Name,Module,Coverage (%),Coverage Excluding Loops (%)\n\"►void relax<Grid<double, std::allocator<double> > >(Grid&)\",heat,90,2\n\
        ►Loop 3 - heat.cpp:10-30 - heat [...],,88,1\n○Loop 4 - heat.cpp:12-14 - heat,,87,87\n○Loop 5 - heat.cpp:12-14 - heat,,0,0\n○gomp_barrier_wait,libgomp.so.1,10,10";
    for (before, after) in SAMPLES
        .map(|file| (sample(file), sample(file)))
        .into_iter()
        .chain([(read(&page), read(flat))])
    {
        let (pairs, scale) = (
            all_pairs(&before, &after),
            Changes::new([before.run(0), after.run(0)], Metric::Coverage),
        );
        assert_eq!(pairs.len(), before.len());
        for pair in pairs {
            assert_eq!(
                (&pair.rows[0], scale.of_pair(&pair).difference),
                (&pair.rows[1], Some(0.0))
            );
        }
    }
}

#[test]
fn swapping_sides_mirrors_the_result_and_differences_add_up() {
    for (a, b) in SAMPLES
        .into_iter()
        .flat_map(|a| SAMPLES.map(|b| (a, b)))
        .filter(|(a, b)| a < b)
    {
        let (before, after) = (sample(a), sample(b));
        let mut forward: Vec<_> = all_pairs(&before, &after)
            .into_iter()
            .map(|pair| (pair.rows, pair.confidence))
            .collect();
        let mut backward: Vec<_> = all_pairs(&after, &before)
            .into_iter()
            .map(
                |RowPair {
                     rows: [a, b],
                     confidence,
                     ..
                 }| ([b, a], confidence),
            )
            .collect();
        forward.sort();
        backward.sort();
        assert_eq!(forward, backward, "{a} and {b}");

        let whole = Durations::of([before.run(0), after.run(0)])
            .unwrap()
            .difference();
        let sheet = screen(&compared(before, after)).compare();
        assert_near(
            sheet
                .outline()
                .children(None)
                .map(|node| sheet.comparison.changes[node].difference.unwrap())
                .sum::<f64>(),
            whole,
            1e-9,
        );
    }
}

#[test]
fn pairing_survives_what_builds_do() {
    assert_eq!(
        described("○_ZN2ns1fEPi;a;100", "○ns::f(int *);b;100"),
        ["ns::f | ns::f | certain"]
    );
    let clones = |first, second| {
        format!(
            "►k.extracted.{first};a;60\n○Loop {first} - k.c:10-12 - a;;60\n►k.extracted.{second};a;40\n○Loop {second} - k.c:30-39 - a;;40"
        )
    };
    assert_eq!(
        described(&clones(1, 2), &clones(2, 1))[..2],
        [
            "k [extracted.1] | k [extracted.2] | certain",
            "k.c:10-12 (loop 1) | k.c:10-12 (loop 2) | certain"
        ]
    );
    let moved = described(
        "►f;a;100\n○Loop 1 - f.c:10-14 - a;;100",
        "►f;a;100\n○Loop 7 - f.c:22-26 - a;;100",
    );
    assert_eq!(
        moved[1],
        "f.c:10-14 (loop 1) | f.c:22-26 (loop 7) | probable"
    );
    assert_eq!(
        described("○g;a;50\n○g;a;50", "○g;a;100"),
        ["g (#1)+g (#2) | g | group"]
    );
    assert_eq!(
        described("○old;a;100", "○new;a;100"),
        ["old |  | unpaired", " | new | unpaired"]
    );
}

#[test]
fn a_row_on_one_side_has_no_zero_and_no_ratio() {
    let mut workspace = Workspace::of([read(&fixture("comparison.html"))]);
    view(&mut workspace).mode = Mode::Compare;
    let screen = screen(&workspace);
    let cells: Vec<_> = screen
        .table
        .line_view(0, &screen.columns)
        .unwrap()
        .cells
        .into_iter()
        .map(|cell| cell.text)
        .collect();
    assert_eq!(cells, ["only before", "5.00", "", "-5.00", "", ""]);
}

#[test]
fn a_table_without_times_compares_coverage() {
    let screen = screen(&compared(
        read(&fixture("clipboard.html")),
        sample("stream"),
    ));
    assert_eq!(
        (
            screen.compare().comparison.metric,
            &*screen.state.derived.verdict().unwrap().headline
        ),
        (Metric::Coverage, "Coverage only")
    );
}

#[test]
fn pairs_made_by_hand_win_and_follow_a_swap() {
    let mut workspace = compared(sample("kripke-aocc"), sample("kripke-armclang"));
    workspace.pair_by_hand(&[
        [Some(on_line(9)), Some(on_line(14))],
        [Some(on_line(3)), None],
    ]);
    workspace.swap_compared();
    let pairs = &screen(&workspace).compare().comparison.paired.pairs;
    assert_eq!(
        (&pairs[0].rows, pairs[0].reason),
        (&[vec![on_line(14)], vec![on_line(9)]], Reason::ByHand)
    );
    assert_eq!(
        (&pairs[1].rows, pairs[1].reason),
        (&[vec![], vec![on_line(3)]], Reason::UnpairedByHand)
    );
}

#[test]
fn scaling_follows_the_slowest_thread() {
    let mut workspace = Workspace::of([read(&fixture("three-runs.md"))]);
    view(&mut workspace).mode = Mode::Scaling;
    let kernel = |workspace: &Workspace| screen(workspace).scaling().scaling.curves[0].clone();
    assert_eq!(
        kernel(&workspace).speedups,
        [Some(1.0), Some(2.0), Some(6.4)]
    );
    assert_eq!(
        (
            kernel(&workspace).efficiencies[2],
            kernel(&workspace).lost_seconds
        ),
        (Some(0.8), Some(0.5))
    );
    assert_eq!(shown(&workspace), ["read_image", "blur"]);
    workspace.set_thread_count(workspace.document.reports()[0].run_id(2), 0);
    choose_weak(&mut workspace);
    assert_eq!(kernel(&workspace).speedups, [Some(1.0), Some(4.0)]);
}

#[test]
fn scaling_across_reports_pairs_their_rows() {
    let mut workspace = Workspace::of([sample("kripke-aocc"), sample("kripke-armclang")]);
    view(&mut workspace).mode = Mode::Scaling;
    workspace.scale_mixed_builds();
    assert_eq!(
        screen(&workspace).scaling().scaling.curves[0].seconds,
        [Some(33.26), Some(16.63)]
    );
    assert_eq!(
        shown(&workspace)[0],
        "__kmp_hyper_barrier_release",
        "it is not listed on 96 threads"
    );
}
