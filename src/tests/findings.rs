use super::support::*;
use crate::report::{Category, Compiler, Details, Report};
use crate::view::findings::{FindingText, findings, observations};

fn found(report: &Report) -> Vec<FindingText> {
    findings(report.run(0), &Details::default()).found
}

fn of_kind(report: &Report, kind: &str) -> Vec<FindingText> {
    let mut all = found(report);
    all.retain(|finding| finding.kind == kind);
    all
}

/// Invented rows of name, module, coverage, slowest thread, time, threads and category.
fn table(rows: &[&str]) -> Report {
    let rows: Vec<String> = rows.iter().map(|row| format!("{row} (%): 100")).collect();
    read(&format!(
        "Name,Module,Coverage (%),Max Time Over Threads (s),Time (s),Nb Threads,Categories\n{}",
        rows.join("\n")
    ))
}

fn serial_functions(rows: &[&str]) -> Vec<String> {
    let serial = of_kind(&table(rows), "serial").into_iter();
    serial.map(|finding| finding.subject).collect()
}

/// Findings on the whole run are listed without their row.
fn kinds(report: &Report, first_line: usize) -> Vec<String> {
    let place = |finding: &FindingText| {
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
        ["runtime", "low_flops L6", "no_debug_info"]
    );
    assert_eq!(kinds(&sample("cloverleaf"), 3), [""; 0]);
}

#[test]
fn without_debug_information_a_loop_is_named_with_its_function_and_no_gain_is_claimed() {
    let report = sample("no-debug");
    let findings = found(&report);
    assert_eq!(findings[2].gain_in_short(), "gain not known");
    assert_eq!(findings[1].subject, "loop 160 in .omp_outlined.");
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
    let report = read("Name,Module,Coverage (%)\n○__kmp_wait,libomp.so,60\n○main,app,40");
    let result = findings(report.run(0), &Details::default());
    assert_eq!(result.found, []);
    assert!(
        result
            .skipped
            .contains(&"OpenMP and MPI time (needs Categories)".to_owned()),
        "{:?}",
        result.skipped
    );
    assert_eq!(result.skipped.len(), 8);
}

#[test]
fn clones_that_outweigh_every_row_are_pointed_at() {
    let texts = |file| {
        observations(sample(file).run(0))
            .into_iter()
            .map(|observation| observation.text)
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
    assert_near(
        of_kind(&read(table), "outer_loop")[0].gain,
        20.0 / 18.0,
        1e-9,
    );
    let index = fixture("index.html").replace("21.50", "40");
    let report = read_files(&[("a", table), ("b", &index)])
        .unwrap()
        .remove(0);
    assert_near(of_kind(&report, "outer_loop")[0].gain, 40.0 / 38.0, 1e-9);
    assert!(
        observations(report.run(0))[0]
            .text
            .starts_with("50% of the Total Time")
    );
}

#[test]
fn of_two_runtimes_the_one_with_a_known_cause_gets_the_advice() {
    let table = "Name,Module,Coverage (%),Categories\n○f,a,45,Exe (%): 100\n○MPI_Bcast,m,28,MPI (%): 100\n○__kmpc_atomic_add,o,27,OMP (%): 100";
    assert_eq!(found(&read(table))[0].cause, Some("atomics"));
}

#[test]
fn vectorisation_comes_from_the_loop_index() {
    let report = only_report(crate::disk::read(&path("tests/fixtures/experiment.zip")).unwrap());
    let finding = found(&report).remove(0);
    assert_eq!(
        (finding.kind, finding.row),
        ("vectorization", Some(named(&report, "Loop 4")))
    );
    // No advice is given, so the gain is that of the time at stake.
    assert_near(finding.gain, 1.0 / 0.13, 1e-9);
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

#[test]
fn a_sequential_program_has_no_serial_code() {
    let main = [
        "○sweep,app,66,19.8,19.8,1,Exe",
        "○stitch,app,28,8.4,8.4,1,Exe",
    ];
    for other in [
        "○unknown_kernel_region,kernel,0.1,0.03,0.03,2,System",
        "○malloc,libc.so.6,6,1.79,1.8,2,Memory",
        "○blas_thread_server,libopenblas.so.0,0.6,0.01,0.18,15,Math",
        "○blas_thread_server,libopenblas.so.0,6,0.14,1.8,15,Math",
    ] {
        assert_eq!(
            serial_functions(&[main[0], main[1], other]),
            [""; 0],
            "{other}"
        );
    }
}

#[test]
fn a_thread_beside_the_workers_is_not_serial() {
    let eight = [
        "○push,app,88,39.6,35.2,8,Exe",
        "○poll,app,11.1,39.9,4.44,1,Exe",
    ];
    assert_eq!(found(&table(&eight)), []);
    let two = [
        "○push,app,66.5,39.6,26.6,2,Exe",
        "○poll,app,33.5,39.9,13.4,1,Exe",
    ];
    assert_eq!(found(&table(&two)), []);
    let in_blas = ["○dgemm,libblas.so,88,39.6,35.2,8,Math", eight[1]];
    assert_eq!(serial_functions(&in_blas), [""; 0]);
    let pipeline = [
        "○decode,app,48,38.4,19.2,1,Exe",
        "○encode,app,48,38.4,19.2,1,Exe",
        "○memcpy,libc.so.6,4,1.6,1.6,2,String",
    ];
    assert_eq!(serial_functions(&pipeline), [""; 0]);
}

#[test]
fn serial_code_is_found_whether_the_others_spin_or_sleep() {
    // 40 s: 30 s of set-up on one thread, then 10 s of work on eight.
    let spinning = [
        "○gomp_barrier_wait,libgomp.so.1,65.63,30,26.25,7,OMP",
        "○push,app,25,10,10,8,Exe",
        "○set_up,app,9.38,30,3.75,1,Exe",
    ];
    assert_eq!(serial_functions(&spinning), ["set_up"]);
    let by_hand = [
        "○spin_wait,app,65.63,30,26.25,7,Exe",
        spinning[1],
        spinning[2],
    ];
    assert_eq!(serial_functions(&by_hand), ["set_up"]);
    let sleeping = [
        "○push,app,72.73,10,29.09,8,Exe",
        "○set_up,app,27.27,30,10.91,1,Exe",
    ];
    assert_eq!(serial_functions(&sleeping), ["set_up"]);
    let with_polling = [
        "○push,app,53.33,10,21.33,8,Exe",
        "○poll,app,26.67,40,10.67,1,Exe",
        "○set_up,app,20,30,8,1,Exe",
    ];
    assert_eq!(serial_functions(&with_polling), ["set_up"]);
}

#[test]
fn imbalance_is_judged_by_the_mean_that_the_chart_shows() {
    let report = table(&[
        "○buts,app,22.14,3.55,2.92,15,Exe",
        "○wait,libgomp.so.1,16.84,1.66,2.22,15,OMP",
    ]);
    assert_eq!(
        of_kind(&report, "imbalance")[0].message(),
        "buts is unevenly shared: its slowest thread takes 3.55 s against 2.18 s."
    );
}

#[test]
fn uneven_waiting_is_not_laid_to_the_schedule() {
    let report = table(&["○buts,app,80,16,16,4,Exe", "○sync_left,app,20,7,4,4,Exe"]);
    assert!(
        of_kind(&report, "imbalance")[0]
            .next_step
            .contains("threads wait here")
    );
}

#[test]
fn nothing_is_found_in_a_handful_of_samples() {
    let report = read("Name,Module,Coverage (%),Time (s)\n►f,a,90,0.05\n○Loop 1 - - a,,90,0.05");
    assert_eq!(kinds(&report, 2), ["short_run"]);
}

#[test]
fn time_outside_loops_needs_a_table_that_lists_loops() {
    let functions = "Name,Module,Coverage (%),Time (s)\n○count_paths,maze,99,44.55\n";
    assert_eq!(found(&read(&format!("{functions}○main,maze,1,0.45"))), []);
    let report = read(&format!(
        "{functions}►main,maze,1,0.45\n○Loop 1 - m.c:1-2 - maze,,1,0.45"
    ));
    assert_eq!(kinds(&report, 2), ["outside_loops L2"]);
    assert_near(found(&report)[0].seconds, 44.55, 1e-9);
}

#[test]
fn each_kind_of_library_has_its_threshold_and_advice() {
    let report = table(&[
        "○__pow_fma,libm.so.6,61,19.52,19.52,1,Math",
        "○__exp_fma,libm.so.6,30,9.6,9.6,1,Math",
    ]);
    let finding = found(&report).remove(0);
    assert_eq!(
        finding.message(),
        "91.00% of the run is in the maths library. The program calls pow for one element at a time. \
         Hottest there: __pow_fma (61.00%) and __exp_fma (30.00%)."
    );
    assert_eq!(finding.row, Some(named(&report, "__pow")));
    assert_near(finding.seconds, 29.12, 1e-9);

    for (row, badge) in [
        ("○tanh,libm.so.6,12,6,6,1,Math", Some("maths calls")),
        ("○dgemm_kernel,libopenblas.so.0,12,6,6,1,Math", None),
        (
            "○dgemm_kernel,libopenblas.so.0,60,30,30,1,Math",
            Some("numerics"),
        ),
        (
            "○_int_malloc,libc.so.6,30,15,15,1,Memory",
            Some("allocation"),
        ),
        ("○__memcpy,libc.so.6,19,9.5,9.5,1,String", None),
        ("○strtof,libc.so.6,30,15,15,1,String", Some("text I/O")),
        ("○__vfscanf,libc.so.6,30,15,15,1,IO", Some("text I/O")),
        ("○strcmp,libc.so.6,30,15,15,1,String", Some("strings")),
        ("○putenv,libc.so.6,30,15,15,1,System", Some("system")),
    ] {
        let library = of_kind(&table(&[row]), "library");
        assert_eq!(library.first().map(|finding| finding.badge), badge, "{row}");
    }
}

#[test]
fn what_a_runtime_does_is_told_by_the_names_of_its_functions() {
    for (name, category, badge) in [
        ("__kmpc_atomic_float8_add", "OMP", "atomics"),
        ("__kmp_acquire_queuing_lock", "OMP", "locks"),
        ("gomp_mutex_lock_slow", "OMP", "locks"),
        ("__kmp_fork_barrier", "OMP", "barrier"),
        ("gomp_iter_dynamic_next", "OMP", "scheduling"),
        ("__kmp_hardware_timestamp", "OMP", "runtime"),
        ("MPIDI_Bcast_intra", "MPI", "collective"),
        ("PMPI_Recv", "MPI", "messages"),
    ] {
        let report = table(&[&format!("○{name},lib.so,30,15,15,4,{category}")]);
        assert_eq!(of_kind(&report, "runtime")[0].badge, badge, "{name}");
    }
}

#[test]
fn categories_that_come_from_module_names_say_so() {
    let report =
        read("Name,Module,Coverage (%),Nb Threads\n○__kmp_wait,libiomp5.so,74,3\n○f,a,26,4");
    assert_eq!(
        found(&report)[0].fact(),
        "74.00% of thread time is in the OpenMP runtime (estimated from module names)."
    );
}

#[test]
fn only_a_name_with_so_is_a_library() {
    for executable in ["libqubit", "libm.sort", "ld-solver", "libomp_bench"] {
        assert_eq!(
            Category::of_module(executable),
            Category::APPLICATION,
            "{executable}"
        );
    }
    assert_eq!(Category::of_module("libqubit.so.1"), Category::OTHERS);
    assert_eq!(Category::of_module("libm-2.31.so"), Category::MATH);
}

#[test]
fn only_whole_options_prove_that_a_build_is_not_optimised() {
    for (options, is_unoptimised) in [
        ("GNU C17 11.4.0 -march=x86-64 -g", true),
        ("GNU C17 11.4.0 -O3 -g -O0", true),
        ("GNU C17 11.4.0 -O0 -g -O2", false),
        ("GNU C17 11.4.0 -march=znver2 -mmmx -mpopc...", false),
        ("clang version 10.0.0-4ubuntu1", false),
        ("Intel(R) oneAPI DPC++/C++ Compiler 2025.1.0 -g", true),
        ("Intel(R) oneAPI DPC++/C++ Compiler 2025.1.0 -xHost", false),
        ("Cray Fortran 17.0 -g", false),
    ] {
        let compiler = Compiler::parse(options).unwrap();
        assert_eq!(compiler.is_unoptimised(), is_unoptimised, "{options}");
    }
}
