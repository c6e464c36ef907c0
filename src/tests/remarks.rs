//! Compilers' remarks. Those of GCC and Clang are real, on `tests/fixtures/remarks/slope.c`; Intel's
//! and NVHPC's are written in their layout.

use super::support::*;
use crate::analysis::remarks::{MatchConfidence, Misfit, of_row};
use crate::document::Document;
use crate::document::OpenReport;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::import::{File, Folder, ImportError, Input, ReadContext, remarks};
use crate::report::remarks::{LoopRemark, Obstacle};
use crate::store::private::{Code, clear_details};
use crate::store::{json, pack};
use crate::view::code::{LineKind, RowCode, RowSource};
use crate::view::findings::findings;

const TABLE: &str = "Name\tModule\tCoverage (%)\n\
    ►slope\tapp\t60\n○Loop 1 - slope.c:5-7 - app\t\t60\n\
    ►total\tapp\t30\n○Loop 2 - slope.c:15-15 - app\t\t30\n\
    ►scale\tapp\t10\n○Loop 3 - slope.c:21-22 - app\t\t10";

fn text(name: &str) -> String {
    fixture(&format!("remarks/{name}"))
}

fn parsed(text: &str) -> Vec<LoopRemark> {
    remarks::read(text).unwrap().unwrap()
}

fn verdicts(text: &str) -> Vec<(u32, bool, Option<Obstacle>)> {
    let remarks = parsed(text).into_iter();
    remarks
        .map(|remark| (remark.verdict.line, remark.is_vectorised, remark.obstacle))
        .collect()
}

fn with_remarks(name: &str) -> OpenReport {
    let mut open = OpenReport::new(read(TABLE));
    open.add_remarks(&parsed(&text(name))).unwrap();
    open
}

#[test]
fn every_format_is_told_by_its_content() {
    let of_gcc = verdicts(&text("gcc.opt"));
    assert_eq!(
        (of_gcc[0].0, of_gcc[0].1, of_gcc[0].2),
        (5, false, Some(Obstacle::SquareRootCall))
    );
    assert_eq!(of_gcc.last(), Some(&(21, true, Some(Obstacle::AliasCheck))));
    let of_clang = [
        (5, false, None),
        (14, false, Some(Obstacle::SumOrder)),
        (21, true, None),
    ];
    assert_eq!(verdicts(&text("clang.txt")), of_clang);
    assert_eq!(verdicts(&text("clang.opt.yaml")), of_clang);
    assert_eq!(
        verdicts(&text("intel.optrpt")),
        [
            (5, true, None),
            (21, false, Some(Obstacle::AssumedDependence))
        ]
    );
    assert_eq!(
        verdicts(&text("nvhpc.txt")),
        [(5, true, None), (21, false, None)]
    );
    assert!(remarks::read(TABLE).is_none());
}

#[test]
fn windows_line_ends_change_nothing() {
    for name in [
        "gcc.opt",
        "clang.txt",
        "clang.opt.yaml",
        "intel.optrpt",
        "nvhpc.txt",
    ] {
        assert_eq!(
            parsed(&text(name).replace('\n', "\r\n")),
            parsed(&text(name)),
            "{name}"
        );
    }
}

#[test]
fn of_a_file_that_gcc_appended_to_only_the_last_compilation_counts() {
    let last = text("gcc.opt");
    let earlier = last.replace("slope.c:5:", "slope.c:4:");
    assert_eq!(parsed(&(earlier + &last)), parsed(&last));
    let all_moved = last.replace("slope.c:", "slope.c:10");
    let marked = [&all_moved, &last]
        .map(|text| format!("Unit growth for small function inlining: 9->9 (0%)\n{text}"));
    assert_eq!(parsed(&marked.concat()), parsed(&last));
}

#[test]
fn records_that_cannot_be_read_are_refused_by_name() {
    let gcc_record = r#"[{"format": "1", "generator": {"name": "GNU C17"}}]"#;
    assert_eq!(
        remarks::read(gcc_record),
        Some(Err(ImportError::GccOptimizationRecord))
    );
    assert_eq!(
        remarks::read("a.c:1:6: note: vectorized 0 loops in function."),
        Some(Err(ImportError::NoLoopRemarks))
    );
    assert_eq!(
        read_inputs(vec![binary("a.opt.bitstream", b"RMRK\x01\x08\0\0")]).err(),
        Some(ImportError::BinaryRemarks)
    );
}

#[test]
fn a_remark_is_matched_with_its_confidence() {
    let open = with_remarks("clang.txt");
    let confidence =
        |name| of_row(&open.report, &open.details, named(&open.report, name))[0].confidence;
    assert_eq!(confidence("Loop 1"), MatchConfidence::Certain);
    assert_eq!(confidence("Loop 2"), MatchConfidence::Probable);

    let open = with_remarks("nvhpc.txt");
    assert!(
        !of_row(&open.report, &open.details, named(&open.report, "Loop 3"))[0]
            .remark
            .is_vectorised
    );
}

#[test]
fn a_pasted_table_gets_its_causes_from_the_remarks() {
    let causes = |name| {
        let open = with_remarks(name);
        let found = findings(open.report.run(0), &open.details)
            .found
            .into_iter();
        found
            .filter_map(|finding| finding.cause)
            .collect::<Vec<_>>()
    };
    assert_eq!(causes("gcc.opt"), ["math_errno"]);
    assert_eq!(causes("clang.opt.yaml"), ["serial_sum"]);
    assert_eq!(causes("intel.optrpt"), ["assumed_dependence"]);
}

#[test]
fn a_vectorised_loop_whose_scalar_copy_runs_is_a_finding() {
    let table = "Name\tModule\tCoverage (%)\tVectorization Ratio (%)\n►scale\tapp\t100\t\n○Loop 3 - slope.c:21-22 - app\t\t100\t0";
    let cause = |name| {
        let mut open = OpenReport::new(read(table));
        open.add_remarks(&parsed(&text(name))).unwrap();
        findings(open.report.run(0), &open.details).found[0].cause
    };
    assert_eq!(cause("clang.txt"), Some("scalar_copy"));
    assert_eq!(cause("gcc.opt"), Some("alias_check"));
}

#[test]
fn remarks_of_another_build_are_refused() {
    let remarks = parsed(&text("gcc.opt"));
    let misfit = |table: &str| {
        OpenReport::new(read(table))
            .add_remarks(&remarks)
            .unwrap_err()
    };
    let moved = TABLE.replace(":5-7", ":45-47").replace(":15-15", ":55-55");
    assert_eq!(misfit(&moved), Misfit::Stale("slope.c:45-47".to_owned()));
    assert_eq!(
        misfit(&TABLE.replace("slope.c", "tide.c")),
        Misfit::OtherProgram
    );
    let by_clang = "Name\tCoverage (%)\tCompilation Options\n►slope\t60\tclang version 14.0.6 -O3\n○Loop 1 - slope.c:5-7 - app\t60\t";
    assert!(matches!(misfit(by_clang), Misfit::OtherCompiler("GCC", _)));
}

#[test]
fn remarks_in_a_folder_go_to_the_reports_that_they_fit() {
    let stale = TABLE.replace("slope.c:", "slope.c:10");
    let files = [
        ("all/new/run.md", TABLE),
        ("all/old/run.md", &stale),
        ("all/build/gcc.opt", &text("gcc.opt")),
        ("all/mysql.opt", "x=1"),
    ];
    let files = files.map(|(path, text)| File::of_bytes(path, text.as_bytes()));
    let opened = crate::open::open(
        vec![Input::Folder(Folder::new("all", files.into()))],
        &ReadContext::default(),
    );
    let reports = opened.workspace.document.reports().iter();
    assert_eq!(
        reports
            .map(|open| open.details.remarks().is_empty())
            .collect::<Vec<_>>(),
        [false, true]
    );
    assert!(opened.failures.is_empty());
}

#[test]
fn remarks_alone_wait_for_the_report_on_screen() {
    let opened = crate::open::open(
        vec![Input::text("", text("gcc.opt"))],
        &ReadContext::default(),
    );
    let state = state_of(&Workspace::of([read(TABLE)]));
    assert_eq!(state.add_remarks(&opened.remarks), Some(Ok(())));
    assert_eq!(state.derived.mode.get(), Mode::Code);
    assert_eq!(
        state_of(&Workspace::default()).add_remarks(&opened.remarks),
        None
    );
}

#[test]
fn a_remark_stands_under_its_line() {
    let open = with_remarks("gcc.opt");
    let run = crate::view::OpenRun::new(open.shared_run(0), open.details.clone());
    let listing = RowSource::new(
        &RowCode::new(run, None),
        &own_sources(&[("slope.c", &text("slope.c"))]),
    )
    .listing;
    let under = |number: &str| {
        let line = listing
            .lines
            .iter()
            .position(|line| line.number == number)
            .unwrap();
        Some(&listing.lines[line + 1])
            .filter(|next| next.kind == LineKind::Remark)
            .map(|remark| remark.text.clone())
    };
    assert!(under("5").unwrap().starts_with("couldn't vectorize loop"));
    assert!(under("7").unwrap().contains("sqrt"));
    assert_eq!(under("6"), None);
}

#[test]
fn remarks_are_kept_in_packs_and_json_and_count_as_source() {
    let workspace = Workspace::new(Document::new(vec![with_remarks("gcc.opt")]));
    let details = &workspace.document.reports()[0].details;
    let exported = json::write_with_details(&workspace, Some(Code::Included));
    assert!(exported.contains(r#""confidence": "certain""#));
    for stored in [exported.into_bytes(), pack::write(&workspace)] {
        let opened = crate::open::open(vec![binary("stored", &stored)], &ReadContext::default());
        assert_eq!(opened.workspace.document.reports()[0].details, *details);
    }
    assert!(clear_details(details, Code::LeftOut).is_empty());
}
