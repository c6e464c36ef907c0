use super::support::*;
use crate::report::Report;
use crate::view::findings::{Finding, findings, leads};

fn found(report: &Report) -> Vec<Finding> {
    findings(report.run(0)).found
}

/// Findings on the whole run are listed without their row.
fn kinds(report: &Report, first_line: usize) -> Vec<String> {
    let place = |finding: &Finding| {
        finding
            .row
            .filter(|_| !finding.subject.is_empty())
            .map(|row| format!(" L{}", row.index() + first_line))
    };
    found(report)
        .iter()
        .map(|finding| format!("{}{}", finding.kind, place(finding).unwrap_or_default()))
        .collect()
}

#[test]
fn the_samples_have_exactly_these_findings_largest_first() {
    assert_eq!(
        kinds(&sample("kripke-aocc"), 3),
        [
            "outer_loop L6",
            "runtime",
            "serial L33",
            "low_flops L12",
            "low_flops L18",
            "imbalance L27",
            "imbalance L9"
        ]
    );
    assert_eq!(
        kinds(&sample("kripke-armclang"), 3),
        ["outer_loop L6", "runtime", "serial L34", "serial L39"]
    );
    assert_eq!(kinds(&sample("stream"), 3), ["serial L18"]);
    assert_eq!(
        kinds(&sample("no-debug"), 4),
        ["no_debug_info", "runtime", "low_flops L6"]
    );
    assert_eq!(kinds(&sample("cloverleaf"), 3), [""; 0]);
}

#[test]
fn stakes_and_gains() {
    let kripke = found(&sample("kripke-aocc"));
    assert_near(kripke[2].seconds, 7.66, 0.001);
    assert_near(kripke[2].gain, 1.281, 0.0005);
    assert_eq!(
        kripke[2].message(),
        "__GI___strcasecmp_l_sse2 runs on one thread of 191 for 22.03% of the run."
    );
    assert_near(kripke[6].gain, 1.033, 0.0005);
    assert!(kripke[1].serious);
    assert_near(found(&sample("stream"))[0].gain, 1.057, 0.0005);
}

#[test]
fn a_short_flat_run() {
    let rows: String = (0..40).map(|n| format!("○f{n},app,2.5,0.05\n")).collect();
    let report = read(&format!("Name,Module,Coverage (%),Time (s)\n{rows}"));
    assert_eq!(kinds(&report, 2), ["flat_profile", "short_run"]);
}

#[test]
fn a_rule_without_its_columns_is_silent_and_listed() {
    let result =
        findings(read("Name,Module,Coverage (%)\n○__kmp_wait,libomp.so,60\n○main,app,40").run(0));
    assert_eq!(result.found, []);
    assert!(
        result
            .skipped
            .contains(&"OpenMP and MPI time (needs Categories)".to_owned()),
        "{:?}",
        result.skipped
    );
    assert_eq!(result.skipped.len(), 6);
}

#[test]
fn clones_that_outweigh_every_row_are_pointed_at() {
    let texts = |file| {
        leads(sample(file).run(0))
            .into_iter()
            .map(|lead| lead.text)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        texts("cloverleaf"),
        ["advec_mom_kernel is 36.33% of the run, split into 12 clones."]
    );
    assert_eq!(texts("kripke-aocc"), [""; 0]);
}

#[test]
fn a_gain_is_bounded_by_the_slowest_thread_and_the_total_time() {
    let table = "Name,Module,Coverage (%),Max Time Over Threads (s),Time (s)\n►f,a,60,2,12\n►Loop 1 - a.c:1-9 - a,,60,2,12\n\
        ○Loop 2 - a.c:2-3 - a,,0,0,0\n○g,a,40,8,8";
    assert_near(found(&read(table))[0].gain, 20.0 / 18.0, 1e-9);
    let index = fixture("index.html").replace("21.50", "40");
    let report = read_files(&[("a", table), ("b", &index)])
        .unwrap()
        .remove(0);
    assert_near(found(&report)[0].gain, 40.0 / 38.0, 1e-9);
    assert!(
        leads(report.run(0))[0]
            .text
            .starts_with("50% of the Total Time")
    );
}

#[test]
fn atomics_and_mpi_get_advice_of_their_own() {
    let table = "Name,Module,Coverage (%),Categories\n○f,a,45,Exe (%): 100\n○MPI_Bcast,m,28,MPI (%): 100\n○__kmpc_atomic_add,o,27,OMP (%): 100";
    let advice = found(&read(table)).remove(0).next_step;
    assert!(
        advice.contains("reduction") && advice.contains("ranks"),
        "{advice}"
    );
}

#[test]
fn vectorisation_comes_from_the_loop_index() {
    let report = only_report(crate::disk::read(&path("tests/fixtures/experiment.zip")).unwrap());
    let finding = found(&report).remove(0);
    assert_eq!(
        (finding.kind, finding.row),
        ("vectorization", Some(named(&report, "Loop 4")))
    );
    assert_near(finding.gain, 1.0 / (0.13 + 0.87 / 4.0), 1e-9);
}

#[test]
fn imbalance_is_taken_against_the_mean_where_threads_slept() {
    // `work` cannot average 3 s if its slowest thread took 0.5 s, so every Time is six times a mean or more.
    let report = read(
        "Name\tModule\tCoverage\tMax Time Over Threads\tTime\tNb Threads\n\
         ○work\tapp\t30\t0.5\t3\t32\n○io\tapp\t12\t4.2\t1.2\t32",
    );
    let found = found(&report);
    let imbalance = found
        .iter()
        .find(|finding| finding.kind == "imbalance")
        .unwrap();
    assert!(
        imbalance.claim.ends_with("takes 4.20 s against 0.20 s"),
        "{}",
        imbalance.claim
    );
    assert_near(imbalance.seconds, 4.0, 1e-9);
}

#[test]
fn the_runtime_finding_names_all_that_it_adds_up() {
    let report =
        read("Name\tCoverage\tCategories\n○a\t34.75\tMPI (%): 100\n○b\t0.35\tOMP (%): 100");
    let found = found(&report);
    assert_eq!(found[0].claim, "35.10% of thread time is in MPI and OpenMP");
}
