//! Tables and folders whose symptom is not the usual cause.

use super::support::*;
use crate::import;
use crate::report::Compiler;
use crate::view::OpenRun;
use crate::view::code::{RowCode, assembly};
use crate::view::findings::FindingText;

fn case(name: &str) -> OpenRun {
    let mut workspace = crate::disk::read(&path("tests/cases").join(name)).unwrap();
    let open = &mut workspace.document.reports_mut()[0];
    open.read_details(&import::rows_with_page(&open.report));
    screen(&workspace).open
}

fn first(name: &str) -> FindingText {
    case(name).findings().found[0].clone()
}

#[test]
fn copying_inside_mpi_is_not_waiting() {
    let finding = first("copying-in-mpi.md");
    assert_eq!(finding.cause, Some("message_copies"));
    assert!(
        finding
            .explanation
            .starts_with("19.00% of thread time is copying")
    );
}

#[test]
fn tbb_is_a_runtime() {
    let [finding] = &case("waiting-in-tbb.md").findings().found.clone()[..] else {
        panic!("one finding")
    };
    assert_eq!(finding.claim, "25.00% of thread time is in the TBB runtime");
}

#[test]
fn main_runs_once() {
    assert_eq!(
        first("main-without-loops.md").cause,
        Some("unattributed_loops")
    );
}

#[test]
fn a_vector_maths_library_is_not_advised_to_one() {
    assert_eq!(first("vector-maths-advice").cause, Some("vector_math"));
}

#[test]
fn a_thousand_paths_are_too_many_to_count() {
    let message = first("uncounted-paths").message();
    assert!(
        message.contains("too many execution paths to count") && !message.contains("1000"),
        "{message}"
    );
}

#[test]
fn time_in_mpi_is_that_of_all_its_functions() {
    let message = first("mpi-wait-of-one-function").message();
    assert!(
        message.ends_with("in MPI (5 and 5 s; the most 9 s)."),
        "{message}"
    );
}

#[test]
fn arms_copy_of_a_register_is_not_packed() {
    let listing = assembly(&RowCode::new(case("arm-copy-as-packed"), None));
    assert!(
        listing.caption.contains("none packed"),
        "{}",
        listing.caption
    );
}

#[test]
fn default_targets_are_not_tuned_and_arms_clang_does_not_optimise_unasked() {
    for (flag, is_generic) in [
        ("x86-64-v2", true),
        ("armv8-a", true),
        ("nocona", true),
        ("x86-64-v3", false),
        ("znver4", false),
    ] {
        let compiler = Compiler::parse(&format!("GNU C17 12.2.0 -O2 -march={flag}")).unwrap();
        assert_eq!(compiler.targets_no_processor(), is_generic, "{flag}");
    }
    assert!(
        Compiler::parse("Arm C/C++/Fortran Compiler version 24.04 -g -mcpu=native")
            .unwrap()
            .is_unoptimised()
    );
}

#[test]
fn threads_that_were_asked_for_and_not_observed_are_a_note() {
    let table = "Name,Module,Coverage (%),Categories\n○f,a,99,Exe (%): 100\n○__kmp_fork_call,libomp.so,1,OMP (%): 100";
    let kinds = |observed: u32| {
        let mut report = read(table);
        let info = &mut report.raw.run_infos[0];
        (info.omp_threads, info.processes, info.threads) = (Some(2), Some(8), Some(observed));
        let found = crate::view::findings::findings(report.run(0), &Default::default()).found;
        found
            .into_iter()
            .map(|finding| finding.kind)
            .collect::<Vec<_>>()
    };
    assert_eq!((kinds(8), kinds(16)), (vec!["missing_threads"], vec![]));
}

/// The findings of a table with these rows, whose executable is `program`.
fn findings_of(program: &str, rows: &str) -> Vec<FindingText> {
    let header = "Name\tModule\tCoverage (%)\tCoverage Excluding Loops (%)\tTime (s)\tCategories\n";
    let index = format!("<table id='_OV_exp_summary'><tr><td>Application<td>{program}</table>");
    let files = [
        ("x/table.tsv", &*format!("{header}{rows}")),
        ("x/index.html", &index),
    ];
    let report = read_files(&files).unwrap().remove(0);
    crate::view::findings::findings(report.run(0), &Default::default()).found
}

#[test]
fn a_launcher_that_was_profiled_as_the_executable_comes_first() {
    let rows =
        "○resid\tmg\t80\t80\t16\tOthers (%): 100\n○poll\tlibmpi.so\t20\t20\t4\tMPI (%): 100\n";
    assert_eq!(
        findings_of("/usr/bin/mpirun", rows)[0].claim,
        "MAQAO was given mpirun as the executable, so it lists mg under Others, without its loops"
    );
    assert_eq!(findings_of("./driver", rows)[0].kind, "runtime");
}

#[test]
fn a_function_of_a_shared_library_is_not_advised_to_be_inlined() {
    let rows = "►get\tlibpy.so\t100\t90\t20\t/opt/libpy.so (%): 100\n○Loop 1 - a.c:1-2 - libpy.so\t\t10\t10\t2\t\n";
    assert!(
        findings_of("python", rows)[0]
            .next_step
            .starts_with("Call it less often")
    );
}

#[test]
fn the_maths_function_is_the_hottest_that_has_its_own_name() {
    for (names, called) in [
        (["f64xsubf128", "pow"], "pow"),
        (["__libm_tanh_l9", "__libm_exp_l9"], "tanh"),
    ] {
        let rows = names.iter().zip([60, 40]).map(|(name, share)| {
            format!("○{name}\tlibm.so.6\t{share}\t{share}\t{share}\tMath (%): 100\n")
        });
        assert_eq!(
            findings_of("a", &rows.collect::<String>())[0].explanation,
            format!("The program calls {called} for one element at a time.")
        );
    }
}
