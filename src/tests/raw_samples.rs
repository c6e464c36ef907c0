//! MAQAO's raw samples, from the invented example's folder to the views that show them.

use super::support::*;
use crate::analysis::calls::{CallTree, Direction};
use crate::analysis::groups::Grouping;
use crate::document::OpenReport;
use crate::document::settings::options::{CallsLayout, ChartKind, Mode};
use crate::document::workspace::Workspace;
use crate::example::Example;
use crate::import::{self, File, Folder, Input, Limit, ReadContext, SamplesBuilder};
use crate::report::details::{RunDetails, SamplesGap, ThreadTime};
use crate::report::samples::{Function, Location, Samples};
use crate::store::private::{Code, clear_details};
use crate::view::code::{self, OwnSources, RowCode, RowSource};

const RAW: &str = "collect_data.lprof";

/// The example with all its details, after `change` has seen each file. It drops those that it empties.
fn example_with(mut change: impl FnMut(&str, &mut Vec<u8>)) -> Workspace {
    let context = ReadContext::default();
    let folder = folder_of(Example::Report.input(&context).unwrap());
    let files = folder.files().iter().filter_map(|file| {
        let mut bytes = file.bytes(Limit::TEXT_BYTES).unwrap();
        change(file.path(), &mut bytes);
        (!bytes.is_empty()).then(|| File::of_bytes(file.path(), &*bytes))
    });
    let mut workspace = crate::open::open(
        vec![Input::Folder(Folder::new("heat", files.collect()))],
        &context,
    )
    .workspace;
    let open = &mut workspace.document.reports_mut()[0];
    open.read_details(&import::rows_with_page(&open.report));
    open.read_runs(&[0]);
    workspace
}

fn example() -> Workspace {
    example_with(|_, _| ())
}

fn only(workspace: &Workspace) -> &OpenReport {
    &workspace.document.reports()[0]
}

fn gap_if(name: &str, change: impl Fn(&mut Vec<u8>)) -> Option<SamplesGap> {
    let workspace = example_with(|path, bytes| {
        if path.ends_with(name) {
            change(bytes);
        }
    });
    let details = &only(&workspace).details;
    assert!(details.iter().count() > 5, "everything else still opens");
    let run = details.of_run(0).unwrap();
    assert_eq!(run.samples.is_none(), run.samples_gap.is_some());
    run.samples_gap.clone()
}

#[test]
fn samples_that_cannot_be_proved_are_not_shown_and_say_why() {
    assert_eq!(gap_if(RAW, |_| ()), None);
    assert_eq!(gap_if(RAW, Vec::clear), Some(SamplesGap::Missing));
    assert_eq!(
        gap_if(RAW, |bytes| bytes.truncate(900)),
        Some(SamplesGap::Damaged(RAW.to_owned()))
    );
    assert_eq!(
        gap_if(RAW, |bytes| *bytes =
            b"version https://git-lfs.github.com/spec/v1".into()),
        Some(SamplesGap::LfsPointer(RAW.to_owned()))
    );
    assert_eq!(
        gap_if("executable.lprof", |bytes| bytes[8..10]
            .copy_from_slice(b"99")),
        Some(SamplesGap::UnknownLayout("99.0".to_owned()))
    );
    let other_run = |bytes: &mut Vec<u8>| {
        *bytes = String::from_utf8_lossy(bytes)
            .replace("70.86", "60.86")
            .into()
    };
    assert!(matches!(
        gap_if("fcts_and_loops.html", other_run),
        Some(SamplesGap::Mismatch(..))
    ));
}

#[test]
fn no_damage_to_a_raw_file_panics() {
    let mut random = fastrand::Rng::with_seed(22);
    for _ in 0..40 {
        let workspace = example_with(|path, bytes| {
            if path.ends_with(".lprof") && random.bool() {
                let at = random.usize(..bytes.len());
                bytes[at] = random.choice([0, 1, 0x7f, 0xff]).unwrap();
            }
        });
        let run = only(&workspace).details.of_run(0).unwrap();
        assert!(
            run.samples
                .as_ref()
                .is_none_or(|samples| samples.is_well_formed(only(&workspace).report.len()))
        );
    }
}

#[test]
fn lines_and_instructions_add_up_to_their_loop() {
    let code = RowCode::new(screen(&example()).open, None);
    let (source, assembly) = (
        RowSource::new(&code, &OwnSources::default()).listing,
        code::assembly(&code),
    );
    for listing in [&*source, &assembly] {
        let shares = listing.hot_lines.iter().map(|&line| {
            listing.lines[line]
                .share
                .trim_end_matches('%')
                .parse::<f64>()
                .unwrap()
        });
        assert_near(shares.sum::<f64>(), 70.86, 0.05);
    }
    assert!(source.footnote.contains("46,7"), "{}", source.footnote);
    let hottest = source.hot_lines[0];
    assert_eq!(
        source.hot_line_after(Some(hottest), true),
        Some(&source.lines[source.hot_lines[1]])
    );
}

#[test]
fn groups_lists_the_hottest_lines() {
    let mut workspace = example();
    view(&mut workspace).show_groups(Grouping::Line);
    assert!(
        shown(&workspace)
            .iter()
            .take(3)
            .all(|line| line.starts_with("heat.c:"))
    );
}

#[test]
fn calls_are_shown_from_the_top_from_the_bottom_and_as_a_flame_graph() {
    let mut workspace = example();
    view(&mut workspace).mode = Mode::Calls;
    assert_eq!(shown(&workspace)[..2], ["gomp_thread_start", "  diffuse"]);
    view(&mut workspace).set_calls_layout(CallsLayout::BottomUp);
    assert_eq!(shown(&workspace)[..2], ["diffuse", "  gomp_thread_start"]);

    view(&mut workspace).set_calls_layout(CallsLayout::Flame);
    view(&mut workspace).set_filter("exp".to_owned());
    let figure = screen(&workspace).figures(800.0).unwrap().remove(0);
    assert!(
        figure.title.ends_with("5.82% matches the filter"),
        "{}",
        figure.title
    );
    let main = figure
        .items
        .iter()
        .find(|item| item.tooltip.starts_with("main:"))
        .unwrap();
    view(&mut workspace).zoom_into(None, main.key.clone());
    assert!(
        screen(&workspace).figures(800.0).unwrap()[0]
            .title
            .starts_with("main: 12.48%")
    );
}

/// Stacks written as `a;b;c`, the outermost first.
fn stacks(written: &[(&str, u64)]) -> Samples {
    let mut builder = SamplesBuilder::default();
    for (stack, weight) in written {
        let frames = stack.rsplit(';').map(|name| {
            let function = builder.function(Function {
                name: name.to_owned(),
                ..Function::default()
            });
            builder.location(Location {
                function,
                ..Location::default()
            })
        });
        let frames: Vec<u32> = frames.collect();
        builder.add_stack(&frames, *weight);
    }
    builder.finish(written.iter().map(|(_, weight)| weight).sum())
}

#[test]
fn recursion_counts_once_and_samples_without_callers_are_their_own_part() {
    let samples = stacks(&[
        ("main;even;odd;even", 50),
        ("main;even;even", 30),
        ("alone", 20),
    ]);
    let even = samples
        .functions
        .iter()
        .position(|function| function.name == "even");
    assert_eq!(samples.shares_with_callees()[even.unwrap()], 80.0);
    let tree = CallTree::new(&samples, Direction::TopDown);
    let totals: Vec<(f64, f64)> = tree
        .nodes
        .iter()
        .map(|node| (node.total, node.own))
        .collect();
    assert_eq!(
        totals,
        [
            (80.0, 0.0),
            (80.0, 30.0),
            (50.0, 0.0),
            (50.0, 50.0),
            (20.0, 0.0),
            (20.0, 20.0)
        ]
    );
}

#[test]
fn a_thousand_threads_share_bars_and_keep_their_ranks() {
    let mut workspace = example();
    (view(&mut workspace).mode, view(&mut workspace).chart.kind) =
        (Mode::Charts, ChartKind::Threads);
    let figure = screen(&workspace).figures(800.0).unwrap().remove(0);
    assert_eq!(figure.title, "Time on each of 8 threads");
    assert!(
        figure
            .items
            .iter()
            .any(|item| item.tooltip.starts_with("Thread 7: Application"))
    );

    let thread = |thread| ThreadTime {
        process: thread / 4,
        rank: Some(thread / 4),
        thread,
        seconds: vec![("MPI".to_owned(), 2.0)],
        ..ThreadTime::default()
    };
    let run = RunDetails {
        threads: (0..1000).map(thread).collect(),
        ..RunDetails::default()
    };
    std::sync::Arc::make_mut(&mut workspace.document.reports_mut()[0].details)
        .insert_run(0, run.into());
    let figure = screen(&workspace).figures(800.0).unwrap().remove(0);
    assert!(
        figure.title.ends_with("a bar is the mean of 6"),
        "{}",
        figure.title
    );
    assert!(
        figure
            .items
            .iter()
            .any(|item| item.tooltip.starts_with("Rank.thread 0.0 to 1.1"))
    );
}

#[test]
fn shares_of_lines_and_instructions_never_leave_without_the_code() {
    let workspace = example();
    let shared = |code| {
        clear_details(&only(&workspace).details, code)
            .of_run(0)
            .unwrap()
            .samples
            .clone()
            .unwrap()
    };
    let without = shared(Code::LeftOut);
    assert!(
        without.files.is_empty()
            && without
                .locations
                .iter()
                .all(|location| location.address.is_none())
    );
    assert_eq!(
        without.total_weight(),
        shared(Code::Included).total_weight()
    );
    assert!(shared(Code::Included).files.contains(&"heat.c".to_owned()));
}
