//! The panels of one row's page.

use crate::import::ReadContext;
use crate::import::maqao::details::read_page;
use crate::report::details::{Bound, Gap, Level, ProcessId, RowDetails, SourcePlace, Topic};

pub fn page(panels: &[(&str, &str)]) -> String {
    let panel = |(id, content): &(&str, &str)| {
        format!(r#"<div class="panelcontent" id="OV_panel_{id}">{content}</div>"#)
    };
    format!(
        "<html>{}</html>",
        panels.iter().map(panel).collect::<String>()
    )
}

fn read_html(html: &str) -> RowDetails {
    read_page(html, &ReadContext::default())
}

fn read(panels: &[(&str, &str)]) -> RowDetails {
    read_html(&page(panels))
}

/// A table with a row for each `data-src` and text.
pub fn listing(rows: &[(&str, &str)]) -> String {
    let row = |(tie, text): &(&str, &str)| {
        format!(r#"<tr data-src="{tie}"><td><pre>{text}</pre></td></tr>"#)
    };
    format!(
        "<table>{}</table>",
        rows.iter().map(row).collect::<String>()
    )
}

pub fn chart(test: &str, labels: &str, values: &[&str], axis: &str) -> String {
    let values: Vec<String> = values
        .iter()
        .map(|value| format!("{{value:{value}, i: 0}}"))
        .collect();
    format!(
        "<script>if ({test}) {{\n var ordinals = [{labels}];\n var data = [{}];\n\
         svg.text(\"MAQAO thread rank\");\n svg.text(\"{axis}\");\n}}\n</script>",
        values.join(",")
    )
}

pub fn regular(run: usize) -> String {
    format!("selector_type.value == \"regular\"\n && selector_run.value  == \"{run}\"")
}

pub fn boxed(title: &str, content: &str) -> String {
    format!(
        r#"<div class="_fixed_box"><h3 class="_header">{title}</h3><div class="_content">{content}</div></div>"#
    )
}

pub fn cqa(introduction: &str, level: &str, items: &str) -> String {
    format!(
        r#"<div id="loop_cqa"><div id="loop_cqa_path_1"><div><table><tr><td>Module</td><td>app</td></tr></table>
        {introduction}</div><div class="_tab_box"><ul><li class="_tab_header_li " data-tab="tab3-2">{level}</li></ul>
        <div id="tab3-2">{items}</div></div></div></div>"#
    )
}

fn place(file: usize, line: u32) -> Option<SourcePlace> {
    Some(SourcePlace { file, line })
}

#[test]
fn instructions_are_tied_to_the_lines_of_inlined_files() {
    let source = listing(&[
        ("_u_a.c_nil", "/u/a.c: 7 - 9"),
        ("_u_a.c_nil", "-----"),
        ("_u_a.c_7", "7: \tif (a &lt; b) // &eacute;"),
        ("_u_a.c_nil", "[...]"),
        ("_u_a.c_9", "9: "),
        ("_u_b.h_nil", "/u/b.h: 7 - 7"),
    ]);
    let assembly = listing(&[
        ("_u_a.c_7", "0x18b0 MOV\t(%RSP),%RAX    [1]"),
        ("_u_b.h_7", "  (12) 0x18b4 LDR\tX0, [X1]"),
        ("_0", "0x18b8 CALL\t1140 &lt;f+0x1&gt;"),
    ]);
    let details = read(&[("asm", &assembly), ("src", &source)]);
    let lines = details.source[0]
        .lines
        .iter()
        .map(|line| (line.number, &*line.text));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [(7, "\tif (a < b) // é"), (9, "")]
    );
    assert_eq!(
        (details.source[1].name(), details.source[1].lines.len()),
        ("b.h", 0)
    );
    let instructions = details
        .assembly
        .iter()
        .map(|one| (one.address, &*one.text, one.place, one.inner_loop));
    assert_eq!(
        instructions.collect::<Vec<_>>(),
        [
            (0x18b0, "MOV (%RSP),%RAX", place(0, 7), None),
            (0x18b4, "LDR X0, [X1]", place(1, 7), Some(12)),
            (0x18b8, "CALL 1140 <f+0x1>", None, None),
        ]
    );
    assert_eq!(details.gaps, []);
}

#[test]
fn a_bare_line_number_ties_only_where_one_file_has_that_line() {
    let source = listing(&[
        ("nil", "/a.c: 7 - 8"),
        ("7", "7: a"),
        ("8", "8: b"),
        ("nil", "/b.h: 8 - 9"),
        ("8", "8: c"),
        ("9", "9: d"),
    ]);
    let assembly = listing(&[("7", "0x1 NOP"), ("8", "0x2 NOP"), ("9", "0x3 NOP")]);
    let details = read(&[("src", &source), ("asm", &assembly)]);
    let places: Vec<_> = details.assembly.iter().map(|one| one.place).collect();
    assert_eq!(places, [place(0, 7), None, place(1, 9)]);
}

#[test]
fn advice_keeps_its_lists_and_gives_its_bound() {
    let details = boxed(
        "Details",
        "<ul><li>sqrt: 2 occurrences</li><li>exp: 1 occurrences</li></ul>",
    );
    let workaround = boxed(
        "Workaround",
        "<ul><li>Inline:\n<ul><li>by hand</li></ul></li></ul>",
    );
    let text = "Calls.\nBy removing them, you can lower the cost of an iteration from 3.00 to 1.50 cycles (2.00x speedup).";
    let items = boxed(
        "CALL instructions",
        &format!("{text}\n{details}{workaround}"),
    ) + &boxed("Arithmetic intensity", "It is 0.27.")
        + &boxed("A title to come", "New.");
    let read = read(&[(
        "cqa",
        &cqa("This loop has 66 execution paths.<br/>", "hint", &items),
    )]);
    assert_eq!(read.cqa.path_count, Some(66));
    let path = read.cqa.main_path().unwrap();
    assert_eq!(
        path.introduction.as_str(),
        "This loop has 66 execution paths."
    );
    let kinds = path
        .advice
        .iter()
        .map(|item| (item.level, item.topic, item.only_describes));
    assert_eq!(
        kinds.collect::<Vec<_>>(),
        [
            (Level::Hint, Topic::Calls, false),
            (Level::Hint, Topic::Workload, true),
            (Level::Hint, Topic::Other, false),
        ]
    );
    let calls = &path.advice[0];
    assert_eq!(calls.text.as_str(), text);
    assert_eq!(calls.workaround.as_str(), "• Inline:\n  • by hand");
    let bound = Bound {
        cycles_before: 3.0,
        cycles_after: 1.5,
        speedup: 2.0,
    };
    assert_eq!((calls.bound, path.calls()), (Some(bound), 3));
}

#[test]
fn a_symbol_that_looks_like_a_tag_does_not_swallow_the_next_item() {
    let table = "<table><tr><td>CALL 10 <div></td><td>1</td></tr><tr><td>JMP 20 <main+0x1f></td><td>2</td></table>";
    let items = boxed("ASM code", table) + &boxed("Next", "Here.");
    let details = read(&[("cqa", &cqa("", "expert", &items))]);
    let advice = &details.cqa.paths[0].advice;
    assert_eq!(advice[0].text.as_str(), "CALL 10\t1\nJMP 20\t2");
    assert_eq!(advice[1].title, "Next");
}

#[test]
fn a_figure_that_is_not_available_is_missing() {
    let figures = r#"<div id="loop_static"><div id="loop_static_path_1"><table>
        <tr><th>Metric</th><th>Value</th></tr><tr><td>CQA cycles</td><td>3.00</td></tr>
        <tr><td>Stride 1</td><td>NA</td></tr><tr><td>Bottlenecks</td><td>P4, P5, </td></tr></table></div></div>"#;
    let details = read(&[("cqa", &cqa("", "gain", "")), ("cqa_adv", figures)]);
    let figures = &details.cqa.paths[0].figures;
    assert_eq!((figures.cycles, figures.strides.one), (Some(3.0), None));
    assert_eq!(figures.bottlenecks, ["P4", "P5"]);
    assert_eq!(figures.all.len(), 2);
}

#[test]
fn threads_are_grouped_by_process_for_each_run() {
    let labels = "'my_host_10_10','my_host_20_20','my_host_10_11'";
    let charts = [
        chart(&regular(1), "", &[], "Time (s)"),
        chart(&regular(2), labels, &["50", "60", "70"], "Coverage (%)"),
        chart(&regular(2), labels, &[" 1.5", "nan", "3"], "Time (s)"),
        chart(
            r#"selector_type.value == "all""#,
            "'h_1_1'",
            &["0"],
            "Time (s)",
        ),
    ];
    let details = read(&[("ldbal", &charts.concat())]);
    assert_eq!(details.threads_of(0), None);
    let run = details.threads_of(1).unwrap();
    let processes = run
        .processes
        .iter()
        .map(|process| (&*process.host, process.id.unwrap()));
    assert_eq!(
        processes.collect::<Vec<_>>(),
        [
            ("my_host", ProcessId::Pid(10)),
            ("my_host", ProcessId::Pid(20))
        ]
    );
    let threads = run
        .threads()
        .map(|thread| (thread.id, thread.seconds, thread.coverage));
    assert_eq!(
        threads.collect::<Vec<_>>(),
        [
            (10, Some(1.5), Some(50.0)),
            (11, Some(3.0), Some(70.0)),
            (20, None, Some(60.0))
        ]
    );
}

#[test]
fn the_labels_of_2_10_and_2025_are_understood() {
    let only = |chart: String| read(&[("ldbal", &chart)]).threads[0].processes[0].clone();
    let old = only(chart(
        r#"obj.value == "regular""#,
        "'211'",
        &["4.49"],
        "Coverage",
    ));
    assert_eq!(
        (old.id, old.threads[0].id, old.threads[0].seconds),
        (None, 211, None)
    );
    let ranked = only(chart(&regular(1), "'8.2'", &["1"], "Time (s)"));
    assert_eq!(
        (ranked.id, ranked.threads[0].id),
        (Some(ProcessId::Rank(8)), 2)
    );
}

#[test]
fn call_chains_go_outwards_with_whole_names() {
    let new = r#"<script>var tooltips_texts = ['',
'solve_all&lt;int&gt;'];</script><div class="_div_table"><table><tr><th>Coverage (%)</th></tr>
        <tr id="_tr_2_1"><td>&#x25BA;66.25&#43;</td><td tooltip_id="1">solve_a[...]</td><td>a.F:496</td><td>app</td></tr>
        <tr id="_tr_2_1_1"><td>&#x25CB;</td><td>fork</td><td></td><td>omp.so</td></tr></table></div>"#;
    let old = r#"<div class="_div_table"><table>
        <tr id="_tr_5_1"><td>100.00</td><td>main - /u/main.c:84</td><td>app</td></tr>
        <tr id="_tr_5_1_1"><td></td><td>start - :0</td><td>libc.so</td></tr></table></div>"#;
    let chain = |panel: &str| {
        let chain = read(&[("callchains", panel)]).callers.remove(0);
        let frames = chain
            .frames
            .iter()
            .map(|frame| format!("{} {:?}", frame.name, frame.location()));
        (chain.share.unwrap(), frames.collect::<Vec<_>>().join(", "))
    };
    assert_eq!(
        chain(new),
        (66.25, r#"solve_all<int> Some("a.F:496"), fork None"#.into())
    );
    assert_eq!(chain(&new.replace('\n', "\r\n")), chain(new));
    assert_eq!(
        chain(old),
        (100.0, r#"main Some("main.c:84"), start None"#.into())
    );
}

#[test]
fn damage_is_told_and_costs_only_what_it_hit() {
    let assembly = listing(&[("0", "0x1 NOP")]);
    let uneven = chart(&regular(1), "'1','2'", &["1"], "Time (s)");
    let details = read(&[("asm", &assembly), ("ldbal", &uneven)]);
    assert_eq!(
        (details.assembly.len(), details.gaps),
        (1, vec![Gap::PageDamaged])
    );

    let whole = page(&[("asm", &assembly)]);
    assert_eq!(
        read_html(&whole[..whole.len() - 9]).gaps,
        [Gap::PageCutShort]
    );
    assert_eq!(read_html("<html>Not found</html>").gaps, [Gap::PageDamaged]);
    let blank = listing(&[("", "*** This Panel is Intentionally Left Blank. ***")]);
    assert_eq!(
        read(&[("src", &blank), ("asm", &blank)]),
        RowDetails::default()
    );
}

#[test]
fn a_page_cut_anywhere_keeps_its_ties_sound_and_tells_of_a_lost_end() {
    let whole = include_str!("../../../../../fuzz/seeds/loop-page.html");
    let instructions = read_html(whole).assembly.len();
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = rng.usize(..whole.len());
        let end = rng.usize(start..=whole.len().min(start + 200));
        let damaged = read_html(&[&whole[..start], &whole[end..]].concat());
        let mut places = damaged.assembly.iter().filter_map(|one| one.place);
        assert!(places.all(|place| place.file < damaged.source.len()));
        assert!(damaged.assembly.len() <= instructions, "seed {seed}");
        if start < whole.trim_end().len() {
            assert_ne!(read_html(&whole[..start]).gaps, [], "cut at {start}");
        }
    }
}
