//! The five samples against figures that were computed apart from this code.

use super::support::*;
use crate::analysis::groups::{Grouping, groups};
use crate::analysis::{amdahl, hotspots, summary};
use crate::report::{Category, Compiler, Metric};
use crate::view::names;

#[test]
fn every_row_agrees_with_the_expected_file() {
    for file in SAMPLES {
        let report = sample(file);
        let expected =
            std::fs::read_to_string(path("tests/expected").join(file).with_extension("tsv"))
                .unwrap();
        assert_eq!(report.len(), expected.lines().count() - 1, "{file}");
        assert_eq!(report.raw.notes, [], "{file}");
        for (row, line) in report.rows().zip(expected.lines().skip(1)) {
            let [_, depths, total, own, threads, gflops, name] =
                line.split('\t').collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            assert_eq!(report.name(row), name);
            assert!(
                depths
                    .split(',')
                    .any(|depth| depth == report.row(row).depth.to_string()),
                "{file}: {line}"
            );
            assert!(
                !report.row(row).guessed || depths.contains(','),
                "{file}: {line}"
            );
            let value = |metric| report.run(0).value(row, metric);
            assert_eq!(
                (value(Metric::Threads), value(Metric::Gflops)),
                (threads.parse().ok(), gflops.parse().ok()),
                "{file}: {line}"
            );
            assert_near(value(Metric::SelfCoverage), own.parse().unwrap(), 1e-9);
            total
                .parse()
                .into_iter()
                .for_each(|total| assert_near(value(Metric::Coverage), total, 1e-9));
        }
    }
}

#[test]
fn summaries() {
    let expected = [
        ((12, 20), [191.0, 34.82, 70.87, 27.74, 70.85, 35.69], None),
        (
            (52, 97),
            [192.0, 54.92, 95.14, 4.74, 95.14, 94.89],
            Some(22),
        ),
        ((17, 20), [96.0, 42.47, 93.81, 6.04, 93.81, 56.17], Some(2)),
        (
            (18, 201),
            [192.0, 58.56, 94.50, 5.38, 94.48, 94.48],
            Some(22),
        ),
        ((24, 19), [96.0, 18.64, 79.07, 1.75, 79.07, 79.07], None),
    ];
    for (file, (counts, figures, loops_to_80)) in SAMPLES.into_iter().zip(expected) {
        let report = sample(file);
        let (run, shares) = (report.run(0), summary::loop_shares(report.run(0)));
        let share = |wanted| {
            summary::categories(run)
                .into_iter()
                .find(|(category, _)| *category == wanted)
                .map(|found| found.1)
        };
        let found = [
            summary::threads(run),
            summary::profiled_seconds(run),
            share(Category::APPLICATION),
            share(Category::OPENMP),
            Some(shares.all),
            Some(shares.innermost),
        ];
        found
            .into_iter()
            .zip(figures)
            .for_each(|(found, expected)| assert_near(found, expected, 0.00501));
        assert_eq!((report.functions().count(), report.loops().count()), counts);
        assert_eq!(
            hotspots::loops_to_reach(&hotspots::ranked_loops(run), 80.0),
            loops_to_80,
            "{file}"
        );
    }
}

#[test]
fn no_two_functions_look_the_same() {
    for file in SAMPLES {
        let report = sample(file);
        let labels: std::collections::HashSet<_> = report
            .functions()
            .map(|row| report.full_label(row))
            .collect();
        assert_eq!(labels.len(), report.functions().count(), "{file}");
    }
    let kripke = sample("kripke-aocc");
    assert_eq!(
        [3, 9].map(|line| kripke.label(on_line(line))),
        ["Scattering.cpp:88-97", "For.hpp:142 (loop 984)"]
    );
    let twins = read(
        "Name,Module,Coverage (%)\n○f(int),a,20\n○f(long),a,20\n○g,a,20\n○g,b,20\n○h,a,10\n○h,a,10",
    );
    let labels: Vec<_> = twins.rows().map(|row| twins.label(row)).collect();
    assert_eq!(
        labels,
        ["f (int)", "f (long)", "g (a)", "g (b)", "h (#1)", "h (#2)"]
    );
}

#[test]
fn all_mangled_names_of_cloverleaf_demangle() {
    let report = sample("cloverleaf");
    let mangled: Vec<_> = report
        .functions()
        .filter(|&row| report.name(row).starts_with("_Z"))
        .collect();
    assert_eq!(mangled.len(), 47);
    assert!(
        mangled
            .iter()
            .all(|&row| report.function_label(row).demangled.ends_with(')'))
    );
    let row = on_line(6);
    assert_eq!(
        (&*report.full_label(row), report.location(row)),
        (
            "advec_mom_kernel [extracted.7]",
            Some("advec_mom.cpp:180-211".into())
        )
    );
}

#[test]
fn groups_count_nothing_twice() {
    let clover = sample("cloverleaf");
    let top = &groups(clover.run(0), Grouping::Function)[0];
    let name = names::of_group(&clover, top);
    assert_eq!((&*name, top.members.len()), ("advec_mom_kernel", 12));
    assert_near(top.value(clover.run(0), Metric::Coverage), 36.33, 1e-9);
    assert_eq!(top.value(clover.run(0), Metric::Gflops), None);

    let kripke = sample("kripke-aocc");
    let by = |grouping| {
        groups(kripke.run(0), grouping).into_iter().map(|g| {
            (
                g.value(kripke.run(0), Metric::Coverage).unwrap(),
                names::of_group(&kripke, &g),
            )
        })
    };
    for (file, share) in [("Scattering.cpp", 49.97), ("For.hpp", 20.88)] {
        assert_near(
            by(Grouping::File).find(|(_, name)| name == file).unwrap().0,
            share,
            1e-9,
        );
    }
    assert_eq!(
        by(Grouping::Function).count(),
        12,
        "equal cut names are different functions"
    );
    for grouping in [
        Grouping::Function,
        Grouping::File,
        Grouping::Module,
        Grouping::Category,
    ] {
        assert_near(
            by(grouping).map(|(share, _)| share).sum::<f64>(),
            100.01,
            0.03,
        );
    }
}

#[test]
fn what_if_is_amdahls_bound() {
    assert_near(amdahl(49.97, 2.0), 1.333, 0.0005);
    assert_near(amdahl(35.15, 2.0), 1.213, 0.0005);
    assert_near(amdahl(27.74, f64::INFINITY), 1.384, 0.0005);
}

#[test]
fn compilers_and_their_visible_flags() {
    let names = SAMPLES.map(|file| {
        sample(file)
            .run(0)
            .info()
            .compiler
            .clone()
            .map(|compiler| compiler.name)
            .unwrap_or_default()
    });
    assert_eq!(
        names,
        [
            "AOCC 5.1.0",
            "Intel oneAPI 2024.0.0",
            "Arm Toolchain 22.1.0",
            "",
            "Arm Compiler 24.10.1"
        ]
    );
    let cut = Compiler::parse("GNU C17 9.4.0 -I /a/b -O3 -mllvm -gvn-x=1 -D N=4 -g...").unwrap();
    assert_eq!(
        cut,
        Compiler {
            name: "GCC 9.4.0".into(),
            flags: vec!["-O3".into(), "-mllvm -gvn-x=1".into(), "-D N=4".into()],
            cut: true
        }
    );
}

#[test]
fn a_sum_over_threads_is_kept_out_of_the_maxima() {
    let has_fault = |file| {
        notes(&sample(file))
            .iter()
            .any(|note| note.contains("sum over threads"))
    };
    assert_eq!(SAMPLES.map(has_fault), [true, false, true, false, false]);
    let kripke = sample("kripke-aocc");
    assert_eq!(
        [Metric::MaxExclusive, Metric::Slowest]
            .map(|metric| kripke.run(0).value(on_line(8), metric)),
        [None, Some(9.05)]
    );
    assert_eq!(
        kripke.raw.numbers(Metric::MaxExclusive, 0).unwrap()[on_line(8).index()],
        1364.19
    );
}
