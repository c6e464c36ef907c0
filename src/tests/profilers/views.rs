//! What is shown and shared of a report without loops.

use super::*;
use crate::document::settings::options::{CodeTab, Mode};
use crate::document::workspace::Workspace;
use crate::import::ReadContext;
use crate::state::CodeState;
use crate::store::private::{Code, Consent};
use crate::store::share::{self, Scope};
use crate::store::{json, link};
use crate::view::code::{Availability, Callers, GivenFile, RowCode, SourceMatch};
use crate::view::overview::Overview;

fn workspace(name: &str) -> Workspace {
    open(&fixture(&format!("profilers/{name}"))).unwrap()
}

#[test]
fn the_headline_and_the_columns_name_the_unit() {
    let sample = |event| format!("a 7 1.0: 2500000000 {event}: 4a f (/bin/a)\n");
    let cases = [
        (
            sample("task-clock"),
            "CPU time is",
            "CPU time 2.50 s",
            "CPU s",
        ),
        (
            sample("cycles:u"),
            "cycles are",
            "2.5 billion cycles",
            "Cycles",
        ),
        (
            sample("cache-misses"),
            "events are",
            "2.5 billion cache-misses",
            "Events",
        ),
        (
            "a;f_[k] 12\n".to_owned(),
            "profile is",
            "Total weight 12",
            "Weight",
        ),
    ];
    for (text, whole, amount, column) in cases {
        let screen = screen(&open(&text).unwrap());
        let overview = Overview::of(&screen.open);
        assert_eq!(overview.headline, format!("100% of the {whole} in f"));
        assert!(overview.summary.starts_with(amount), "{}", overview.summary);
        let titles = Vec::from_iter(screen.columns.iter().map(|column| &column.title));
        assert_eq!(titles[..3], ["Module", "Self %", column]);
    }
}

#[test]
fn the_measured_example_shows_its_fix() {
    let context = ReadContext::default();
    let input = crate::example::Example::Measured.input(&context).unwrap();
    let opened = crate::open::open(vec![input], &context);
    assert_eq!(opened.failures, []);
    let [before, after] = opened.workspace.document.reports() else {
        panic!("it has two reports");
    };
    let seconds = |open: &OpenReport| figure(&open.report, "diffuse", Metric::Time).unwrap();
    assert!(seconds(before) > 2.0 * seconds(after));
    assert_eq!(
        [notes(&before.report), notes(&after.report)].concat(),
        [""; 0]
    );
}

#[test]
fn only_the_views_with_data_are_offered() {
    let offers = |name| {
        let open = screen(&workspace(name)).open;
        [Mode::Loops, Mode::Calls].map(|mode| open.offers_view(mode))
    };
    assert_eq!(offers("stacks.perf"), [false, true]);
    assert_eq!(offers("events.perf"), [false, false]);
    assert_eq!(offers("gprof.txt"), [false, false]);
}

#[test]
fn the_samples_name_the_source_files() {
    let file = GivenFile {
        path: "src/matrix.c".to_owned(),
        input: crate::document::Handle::new(()),
    };
    let found = SourceMatch::of(&[file], &recorded("stacks.perf"));
    assert!(matches!(found, SourceMatch::Matched(_)));
}

#[test]
fn a_link_and_the_json_bring_back_the_tool_the_unit_and_the_stacks() {
    for name in ["stacks.perf", "events-report.txt", "gprof.txt"] {
        let sent = workspace(name);
        let from_link = link::decode(&link::encode(&sent), &ReadContext::default()).unwrap();
        let exported = json::write_with_details(&sent, Some(Code::Included));
        for received in [from_link, open(&exported).unwrap()] {
            let [sent, received] = [&sent, &received].map(|it| &it.document.reports()[0]);
            let kind = |open: &OpenReport| (open.report.raw.tool, open.report.raw.unit);
            assert_eq!(kind(sent), kind(received));
            assert_eq!(sent.report.run(0).info(), received.report.run(0).info());
            assert_eq!(tree(&sent.report), tree(&received.report));
            let stacks =
                |open: &OpenReport| Some(open.details.of_run(0)?.samples.as_ref()?.stacks.clone());
            assert_eq!(stacks(sent), stacks(received), "{name}");
            assert!(sent.details.iter().eq(received.details.iter()), "{name}");
        }
    }
}

#[test]
fn a_shared_link_keeps_the_notes_but_no_host_folder_or_argument() {
    let text = "# hostname : node17\n# captured on : Wed Aug 15 16:01:24 2018\n\
                # cmdline : /usr/bin/perf record -g /home/ada/heat secret.dat\n\
                heat 7 1.0: 5 cycles: \n\t4a f (/home/ada/heat)\n  /home/ada/heat.c:3\n\n";
    let sent = open(text).unwrap();
    let info = sent.document.reports()[0].report.run(0).info();
    assert_eq!(info.arguments.as_deref(), Some("<executable> secret.dat"));
    assert_eq!(info.date.unwrap().to_string(), "2018-08-15 16:01:24");

    let consent = Consent {
        details: true,
        code: true,
        ..Consent::default()
    };
    let context = ReadContext::default();
    let shared = share::prepare(&sent, Scope::Everything, consent, &context).unwrap();
    let received = link::decode(&shared.fragment, &context).unwrap();
    let all = format!("{:?}", received.document.reports());
    assert!(all.contains("heat.c") && all.contains("stacks are broken"));
    for private in ["node17", "/ada", "secret"] {
        assert!(!all.contains(private), "{private}");
    }
}

#[test]
fn code_has_the_callers_in_the_samples_and_never_asks_for_maqaos_folder() {
    let state = state_of(&open("main;solve;dot 3\nmain;dot 1\nmain 2\n").unwrap());
    let shown = CodeState::new(state);
    assert_eq!(shown.tabs(), [CodeTab::Why, CodeTab::Callers]);
    assert_eq!(shown.availability(), Some(Availability::OtherProfiler));
    let chains = Callers::new(&shown.code.get().unwrap()).unwrap().chains;
    let nearest = chains
        .iter()
        .map(|chain| format!("{} {}", chain.share, chain.nearest[0].label));
    assert_eq!(Vec::from_iter(nearest), ["75.00% solve", "25.00% main"]);
}

#[test]
fn the_hottest_line_is_a_finding_with_the_remark_on_its_loop() {
    let sample = |line| {
        format!(
            "k 7 1.0: 2500000000 cpu-clock:\n\t4a norm (/bin/k)\n  k.c:{line}\n\t5b main (/bin/k)\n  k.c:20\n\n"
        )
    };
    let mut workspace = open(&[7, 7, 7, 6].map(sample).concat()).unwrap();
    let remarks = |file| {
        let text = format!(
            "{file}:6:3: missed: couldn't vectorize loop\n{file}:6:3: missed: not vectorized: control flow in loop.\n{file}:7:9: missed: statement clobbers memory: _2 = sqrtf (_1);\n"
        );
        crate::import::remarks::read(&text).unwrap().unwrap()
    };
    let first = |workspace: &Workspace| screen(workspace).open.findings().found[0].clone();
    assert_eq!(
        first(&workspace).message(),
        "norm takes 100.00% of the run. The cause is not known. Line 7 has 75.00% of all samples."
    );
    assert!(workspace.document.add_remarks(&remarks("other.c")).is_err());
    workspace.document.add_remarks(&remarks("k.c")).unwrap();
    assert_eq!(first(&workspace).cause, Some("math_errno"));

    let callers = Callers::new(&RowCode::new(screen(&workspace).open, None)).unwrap();
    assert_eq!(callers.chains[0].nearest[0].location, "k.c:20");
}

#[test]
fn remarks_beside_a_profile_are_taken_only_if_it_is_alone_with_them() {
    use crate::import::{File, Folder, Input};
    let profile = |period| format!("k 7 1.0: {period} cpu-clock:\n\t4a norm (/bin/k)\n  k.c:7\n\n");
    let remark = "k.c:6:3: optimized: loop vectorized using 16 byte vectors\n".to_owned();
    let files = [
        ("a/k.perf", profile(1)),
        ("a/k.opt", remark.clone()),
        ("b/1.perf", profile(2)),
        ("b/2.perf", profile(3)),
        ("b/k.opt", remark),
    ];
    let files = files.map(|(path, text)| File::of_text(path, text));
    let opened = crate::open::open(
        vec![Input::Folder(Folder::new("all", files.into()))],
        &ReadContext::default(),
    );
    let reports = opened.workspace.document.reports().iter();
    assert_eq!(
        Vec::from_iter(reports.map(|open| open.details.remarks().len())),
        [1, 0, 0]
    );
}
