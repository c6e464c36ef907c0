//! What is sent holds only what is known to be safe, unless the user asks for more.

use std::sync::Arc;

use super::documents::{exported, fragment};
use super::leaks::sent_text;
use super::support::*;
use crate::analysis::comparison::{Caveat, caveats};
use crate::document::settings::options::Mode;
use crate::document::settings::table::{FoldBase, Sort};
use crate::document::workspace::Workspace;
use crate::import::{ImportError, ReadContext};
use crate::report::details::{
    Instruction, Process, RowDetails, RunThreads, SourceFile, SourceLine,
};
use crate::report::{Details, Fact, Metric, Note, RawReport, Report, RowId};
use crate::store::private::{self, Consent};
use crate::store::{details, pack, settings};
use crate::view::runs::StudySummary;

fn received(workspace: &Workspace, consent: Consent) -> Workspace {
    let cleared = private::clear(workspace, consent, &ReadContext::default()).unwrap();
    open(&fragment(&cleared.workspace)).unwrap()
}

/// All that a workspace holds.
fn contents(workspace: &Workspace) -> String {
    let details = details::write(workspace.document.reports());
    exported(workspace) + &settings::write(workspace) + &details
}

fn with_details() -> Workspace {
    let mut workspace = Workspace::of([sample("stream"), read(&fixture("fcts_and_loops.html"))]);
    let details = RowDetails {
        source: vec![SourceFile {
            path: "/home/ada/heat.cpp".into(),
            lines: vec![SourceLine {
                number: 12,
                text: "secret = 1;".into(),
            }],
            ..SourceFile::default()
        }],
        assembly: vec![Instruction {
            text: "VMOVUPD %YMM0,(%RAX)".into(),
            ..Instruction::default()
        }],
        threads: vec![RunThreads {
            run: 0,
            processes: vec![Process {
                host: "node7".into(),
                ..Process::default()
            }],
        }],
        ..RowDetails::default()
    };
    let details = Details::from_iter([(RowId::new(2), Arc::new(details))]);
    workspace.document.reports_mut()[1].details = Arc::new(details);
    workspace
}

fn case(name: &str) -> Workspace {
    let folder = path("tests/cases").join(name);
    crate::disk::open(&folder).unwrap().workspace
}

/// A report of one function, with further things that a reader or an export could give it.
fn report_with(change: impl FnOnce(&mut RawReport)) -> Report {
    let mut source = read("Name\tModule\tCoverage (%)\tTime (s)\n○solve\ttide\t100\t2").raw;
    change(&mut source);
    crate::import::restore(source, &ReadContext::default()).unwrap()
}

fn report_with_facts(facts: &[(&str, &str)]) -> Report {
    let facts = facts
        .iter()
        .map(|(label, value)| Fact::new(None, label, value));
    report_with(|source| source.facts.extend(facts))
}

fn received_report(report: Report) -> Report {
    only_report(received(&Workspace::of([report]), Consent::default()))
}

#[test]
fn only_the_compiler_and_its_optimisation_flags_are_sent() {
    let cases = [
        (
            "GNU C17 13.2.0 -march=znver4 --param l1-cache-size=32 -O3 -flto=8 -DNDEBUG",
            "GNU C17 13.2.0 -march=znver4 --param l1-cache-size=32 -O3 -flto=8 -DNDEBUG",
        ),
        (
            r#"clang version 18.1.3 (ada@lab) /opt/ada/cc -O2 -c "My Work/x.c" -o ada.o -Iada"#,
            "clang version 18.1.3 <options1> -O2",
        ),
        (
            "cc -DBY=ada -D SITE_B -fprofile-use=ada -Wl,-rpath,/ada -lada -frandom-seed=81234567",
            "cc -D<macro1> -D <macro2> -fprofile-use=<text2> -<flag2> -<flag1> -frandom-seed=<text1>",
        ),
        (
            "cc -mllvm -inline-threshold=900 -Xclang -load=ada.so",
            "cc -mllvm -inline-threshold=900 -Xclang -<flag1>",
        ),
        (
            "/home/ada/flang-17.0-x/bin/fc -O2",
            "flang 17.0 <options1> -O2",
        ),
        (r"C:\ada\cc.exe -O2", "<options1> -O2"),
        (
            "cc -O2 -fopenmp -DBY=ad...",
            "cc <options1> -O2 -fopenmp ...",
        ),
    ];
    for (written, sent) in cases {
        let table = format!("Name\tCoverage (%)\tCompilation Options\n○f\t100\t{written}");
        let (original, report) = (read(&table), received_report(read(&table)));
        assert_eq!(report.run(0).text(RowId::new(0), Metric::Options), sent);
        let [before, after] = [&original, &report].map(|report| {
            let compiler = report.run(0).info().compiler.as_ref().unwrap();
            (compiler.name.clone(), compiler.flags.len(), compiler.cut)
        });
        assert_eq!(before, after, "{written}");
    }
}

#[test]
fn commands_comments_and_machines_leave_only_when_asked_for() {
    let workspace = case("names-in-commands");
    let sent = |paths| {
        let consent = Consent {
            paths,
            ..Consent::default()
        };
        sent_text(&workspace, consent).matches("qz").count()
    };
    assert_eq!(sent(false), 0);
    assert!(sent(true) > 20);
    let report = only_report(received(&workspace, Consent::default()));
    let info = report.run(0).info();
    assert_eq!(
        (info.ranks, info.program.as_deref()),
        (Some(8), Some("app"))
    );
}

#[test]
fn equal_things_stay_equal_and_keep_their_order() {
    let run =
        |machine, command| report_with_facts(&[("Machine", machine), ("Run Command", command)]);
    let sent = Workspace::of([
        run("n10", "<binary> 900"),
        run("n9", "./tide  900"),
        run("n10", "<executable> 80"),
    ]);
    let runs = received(&sent, Consent::default()).document.runs();
    let facts = runs.iter().map(|run| {
        let values = run.run().facts().map(|fact| &*fact.value);
        let text = Vec::from_iter(values).join(": ");
        text.split('@').next().unwrap().to_owned()
    });
    assert_eq!(
        Vec::from_iter(facts),
        [
            "<host2>: <binary> <arguments2",
            "<host1>: <command1> <arguments2",
            "<host2>: <executable> <arguments1"
        ]
    );
}

#[test]
fn the_arguments_of_separate_links_are_neither_equal_nor_different() {
    let run = |command, time| {
        let facts = [("Run Command", command), ("Total Time (s)", time)];
        Workspace::of([report_with_facts(&facts)])
    };
    let shared = |workspace: &Workspace| received(workspace, Consent::default());
    let caveats_of = |workspace: &Workspace| {
        let runs = workspace.document.runs();
        caveats([runs[0].run(), runs[1].run()])
    };
    let own = run("<executable> 900", "3");
    for other in [shared(&own), own] {
        let mut both = shared(&run("<executable> 80", "2"));
        both.append(other);
        assert_eq!(caveats_of(&both), [Caveat::HiddenInputs]);
        assert_eq!(caveats_of(&shared(&both)), [Caveat::HiddenInputs]);
    }
}

#[test]
fn unknown_facts_columns_and_notes_become_stand_ins() {
    let table = "Name\tCoverage (%)\tOwner\tCalls\n○f\tqzcell\tqzada\t7\n○g\t60\tqzbob\t8";
    let mut source = read(table).raw;
    source.notes.push(Note::general("Ask qzcarl"));
    source.facts = vec![
        Fact::new(None, "Job", "81234567"),
        Fact::new(None, "QZ_HOME", "1.5"),
        Fact::new(
            None,
            "Run settings",
            "OMP_NUM_THREADS: 4 · QZ_KEY: qzkey · qzrest",
        ),
        Fact::new(None, "A later metric", "1.25"),
    ];
    let mut workspace = Workspace::of([report_with(|own| *own = source), sample("stream")]);
    workspace.runs.view.table_mut().arrangement.sort = Some(Sort::largest_first("fact:QZ_HOME"));

    let sent = sent_text(&workspace, Consent::default());
    assert!(!sent.to_lowercase().contains("qz") && !sent.contains("81234567"));
    let received = received(&workspace, Consent::default());
    let report = &received.document.reports()[0].report;
    assert_eq!(report.run(0).info().omp_threads, Some(4));
    assert_eq!(fact(report.run(0), "A later metric"), Some("1.25"));
    let note = "Line 2: Not a clear number, so left missing: “<text5>” under Coverage (%).";
    assert!(
        notes(report).contains(&note.to_owned()),
        "{:?}",
        notes(report)
    );
}

#[test]
fn the_notes_of_the_readers_are_sent() {
    let reports = ["tests/cases", "tests/fixtures", "samples"].into_iter();
    let files = reports.flat_map(|folder| std::fs::read_dir(path(folder)).unwrap());
    let mut count = 0;
    for file in files {
        let workspace = crate::disk::open(&file.unwrap().path()).unwrap().workspace;
        let cleared = private::clear(&workspace, Consent::default(), &ReadContext::default());
        let cleared = cleared.unwrap().workspace.document;
        for (open, sent) in workspace.document.reports().iter().zip(cleared.reports()) {
            let is_hidden = |note: &Note| note.message.starts_with("<note");
            assert!(
                !sent.report.notes().any(is_hidden),
                "{:?}",
                notes(&open.report)
            );
            count += open.report.raw.notes.len();
        }
    }
    assert!(count > 5);
}

#[test]
fn titles_and_the_baseline_arrive_as_they_are() {
    let sent = case("deep-titles");
    let paragraph = |workspace: &Workspace| {
        let sheet = screen(workspace).state.derived.runs_on_screen().unwrap();
        StudySummary::of(&sheet).paragraph()
    };
    assert!(paragraph(&sent).contains("icx/O3/baseline"));
    assert_eq!(
        paragraph(&received(&sent, Consent::default())),
        paragraph(&sent)
    );
}

#[test]
fn a_run_that_is_named_by_a_path_stays_the_baseline() {
    let mut source = read(&fixture("three-runs.md")).raw;
    source.runs[1] = "/home/ada/baseline".to_owned();
    let sent = Workspace::of([report_with(|own| *own = source)]);
    let received = received(&sent, Consent::default());
    let study = &received.document.studies(Default::default())[0];
    assert_eq!(study.baseline().name, "run_1");
}

#[test]
fn a_filter_on_a_folder_finds_the_same_rows_and_is_not_sent() {
    let report = || {
        let table = "Name\tModule\tCoverage (%)\n►nnp_force\tapp\t60\n○Loop 1 - nnp.F:3-9 - app\t\t50\n\
            ►solve\tapp\t40\n○Loop 2 - grid.F:3-9 - app\t\t30";
        let mut source = read(table).raw;
        source.rows[1].ranges = source.strings.intern("/qzada/src/nnp.F: 3-9");
        source.rows[3].ranges = source.strings.intern("/qzada/nnp/grid.F: 3-9");
        report_with(|own| *own = source)
    };
    for (filter, lines, sent_filter) in [
        ("file:src/nnp", 2, "<filter1>"),
        ("Loop -QZADA/nnp", 2, "loop -<filter1>"),
        ("NNP", 4, "NNP"),
        ("folder", 0, "<filter1>"),
        ("qzada/src e", 2, "<filter1> <filter2>"),
    ] {
        let mut sent = Workspace::of([report()]);
        view(&mut sent).set_filter(filter.to_owned());
        view(&mut sent).fold_all(FoldBase::Open);
        let mut arrived = received(&sent, Consent::default());
        assert_eq!(shown(&sent).len(), lines, "{filter}");
        assert_eq!(shown(&arrived), shown(&sent), "{filter}");
        assert_eq!(view(&mut arrived).filter, sent_filter);
        let text = sent_text(&sent, Consent::default());
        assert!(!text.contains("qzada") && !text.contains("src"), "{filter}");
    }
}

#[test]
fn a_filter_on_a_hidden_flag_finds_the_same_runs() {
    let run = |options| report_with_facts(&[("Compilation Options", options)]);
    let mut sent = Workspace::of([run("a: cc 1.0 -DQZ"), run("a: cc 1.0 -O2")]);
    sent.runs.is_shown = true;
    sent.runs.view.mode = Mode::Runs;
    sent.runs.view.set_filter("dqz".to_owned());
    let keys = |workspace: &Workspace| {
        let table = screen(workspace).table;
        Vec::from_iter(table.lines.iter().map(|line| table.sheet.key(line.node())))
    };
    assert_eq!(keys(&sent).len(), 1);
    assert_eq!(keys(&received(&sent, Consent::default())), keys(&sent));
    assert!(!sent_text(&sent, Consent::default()).contains("qz"));
}

#[test]
fn paths_leave_names_but_a_go_package_stays() {
    let table = "Name\tModule\tCoverage (%)\n►run<(lambda at /home/ada/a.cpp:3:9)>\t/home/ada/app\t60\n\
        ○Loop 1 - /home/ada/a.cpp:3-9 - app\t\t50\n○example.org/fold/paper.Crease\tapp\t40";
    let report = only_report(received(&Workspace::of([read(table)]), Consent::default()));
    let rows = report
        .rows()
        .map(|row| format!("{} in {}", report.name(row), report.module(row)));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            "run<(lambda at <folder1>/a.cpp:3:9)> in <folder1>/app",
            "Loop 1 - <folder1>/a.cpp:3-9 - app in app",
            "example.org/fold/paper.Crease in app"
        ]
    );
}

#[test]
fn no_user_or_host_is_left_in_facts_runs_or_the_filter() {
    let experiment = std::fs::read(path("tests/fixtures/experiment.zip")).unwrap();
    let mut reports = read_inputs(vec![binary("experiment.zip", &experiment)]).unwrap();
    reports.extend([read(&fixture("comparison.html")), sample("kripke-aocc")]);
    let mut workspace = Workspace::of(reports);
    view(&mut workspace).filter = "/home/ada/he".into();

    let sent = contents(&received(&workspace, Consent::default()));
    let asked_for = contents(&received(
        &workspace,
        Consent {
            paths: true,
            ..Consent::default()
        },
    ));
    for name in ["/home", "ada", "node7", "someone"] {
        assert!(!sent.contains(name) && asked_for.contains(name), "{name}");
    }
}

#[test]
fn details_and_code_go_only_when_asked_for() {
    let sent = |details, code| {
        contents(&received(
            &with_details(),
            Consent {
                paths: false,
                details,
                code,
            },
        ))
    };
    let has = |sent: String| {
        ["\"processes\":[", "secret", "VMOVUPD", "ada", "node7"].map(|text| sent.contains(text))
    };
    assert_eq!(has(sent(false, false)), [false; 5]);
    assert_eq!(has(sent(true, false)), [true, false, false, false, false]);
    assert_eq!(has(sent(true, true)), [true, true, true, false, false]);
}

#[test]
fn a_pack_comes_back_whole_and_a_cut_one_does_not_open() {
    let opened = |bytes: &[u8]| {
        crate::open::open(
            vec![binary("heat.loopscope", bytes)],
            &ReadContext::default(),
        )
    };
    let workspace = with_details();
    let packed = pack::write(&workspace);
    let unpacked = opened(&packed).workspace;
    assert_eq!(exported(&unpacked), exported(&workspace));
    assert_eq!(
        unpacked.document.reports()[1].details,
        workspace.document.reports()[1].details
    );

    let cut = opened(&packed[..packed.len() - 20]);
    assert!(cut.workspace.document.is_empty() && cut.failures.len() == 1);
}

#[test]
fn details_that_point_outside_their_report_are_refused() {
    let context = ReadContext::default();
    for line in [
        r#"{"report":1,"row":0,"details":{}}"#,
        r#"{"report":0,"row":999,"details":{}}"#,
        r#"{"report":0,"row":0,"details":{"threads":[{"run":1}]}}"#,
        r#"{"report":0,"row":0,"details":{"assembly":[{"place":{"file":0}}]}}"#,
    ] {
        let mut workspace = Workspace::of([sample("stream")]);
        let read = details::read(line, workspace.document.reports_mut(), &context);
        assert_eq!(read, Err(ImportError::DamagedDocument), "{line}");
    }
}
