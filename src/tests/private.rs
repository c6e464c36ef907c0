//! What is sent holds no folder, user, host, source or assembly unless the user asks.

use std::sync::Arc;

use super::documents::{exported, fragment};
use super::support::*;
use crate::import::{ImportError, ReadContext};
use crate::report::details::{
    Instruction, Process, RowDetails, RunThreads, SourceFile, SourceLine,
};
use crate::report::{Details, Metric, RowId};
use crate::store::private::{self, Consent};
use crate::store::{details, pack, settings};
use crate::view::workspace::Workspace;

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

#[test]
fn paths_in_options_become_stand_ins() {
    let cases = [
        ("@/home/ada/f.rsp -O2", "@<folder1>/f.rsp -O2"),
        ("-o CMakeFiles/app.dir/home/ada/x.o", "-o <folder1>/x.o"),
        (
            "-I/scratch/j.doe -I /scratch/j.doe -Isrc/inc",
            "-I<folder1> -I <folder1> -I<folder2>",
        ),
        (
            r#"-c "/data/My Secret Work/x.c" -g"#,
            r#"-c "<folder1>/x.c" -g"#,
        ),
        (r#"-I"/data/Ada King" -g"#, r#"-I"<folder1>" -g"#),
        ("-c /data/My Secret Work/x.c -g", "-c <folder1>/x.c -g"),
        (r"-I/data/Ada\ King -g", "-I<folder1> -g"),
        (
            "-Wl,-rpath=/opt/a:/opt/b -fprofile-use=~/p",
            "-Wl,-rpath=<folder1>:<folder2> -fprofile-use=<folder3>",
        ),
        ("-DBY=ada -c /home/ada/x.c", "-DBY=<user1> -c <folder1>/x.c"),
        ("-O2 -I/data/j.d...", "-O2 -I<folder1>..."),
        (
            "DPC++/C++ 12/03/2024 N/A -c ../x.c",
            "DPC++/C++ 12/03/2024 N/A -c ../x.c",
        ),
    ];
    for (written, sent) in cases {
        let table = format!("Name\tCoverage (%)\tCompilation Options\n○f\t100\tcc {written}");
        let report = only_report(received(&Workspace::of([read(&table)]), Consent::default()));
        assert_eq!(
            report.run(0).text(RowId::new(0), Metric::Options),
            format!("cc {sent}")
        );
    }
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
            "run<(lambda at <folder1>/a.cpp:3:9)> in app",
            "Loop 1 - <folder1>/a.cpp:3-9 - app in app",
            "example.org/fold/paper.Crease in app"
        ]
    );
}

#[test]
fn no_user_or_host_is_left_in_facts_runs_titles_or_the_filter() {
    let experiment = std::fs::read(path("tests/fixtures/experiment.zip")).unwrap();
    let mut reports = read_inputs(vec![binary("experiment.zip", &experiment)]).unwrap();
    reports.extend([read(&fixture("comparison.html")), sample("kripke-aocc")]);
    let mut workspace = Workspace::of(reports);
    workspace
        .document
        .rename(workspace.active.unwrap(), "ada on node7");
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
    assert!(sent.contains("<user1> on <host1>"));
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
