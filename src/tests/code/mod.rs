//! The Code view, on an invented program.

mod own_sources;
mod threads;

use std::sync::Arc;

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::report::RowId;
use crate::report::details::*;
use crate::state::{CodeState, PickedLine, State};
use crate::view::code::{
    Callers, CodeViewport, LINE_HEIGHT, LineKind, ListedLine, ListingContent, MaqaoAdvice,
    PaneState, RowCode, lines_to_draw,
};
use crate::view::keys::{KeyPress, press};

const TABLE: &str = "Name\tModule\tCoverage (%)
►diffuse\theat\t70
►Loop 1 - heat.c:3-8 - heat+\t\t68
○Loop 2 - heat.c:5-6 - heat\t\t60
○Loop 3 - heat.c:5-6 - heat\t\t6
○exp\tlibm.so\t25
○main\theat\t5";

const DIFFUSE: usize = 0;
const OUTER: usize = 1;
const INNER: usize = 2;
const TAIL: usize = 3;
const EXP: usize = 4;

/// The page, with the table above open.
struct Page {
    state: State,
    shown: CodeState,
}

impl Page {
    fn at(row: usize) -> Self {
        let state = state_of(&Workspace::of([read(TABLE)]));
        state.show_code(RowId::new(row), None);
        let shown = CodeState::new(state);
        Self { state, shown }
    }

    fn read(&self, row: usize, page: RowDetails) {
        let details = Details::from_iter([(RowId::new(row), Arc::new(page))]);
        let id = self.state.inputs.active.get().unwrap();
        self.state.add_details(id, &details);
    }

    fn code(&self) -> RowCode {
        self.shown.code.get().unwrap()
    }

    fn source(&self) -> Vec<String> {
        drawn(&self.shown.source.read().listing)
    }
}

/// Each line with its share and a stroke for each bar. A star marks the selection's own lines.
fn drawn(listing: &ListingContent) -> Vec<String> {
    let draw = |(index, line): (usize, &ListedLine)| {
        let bars = "|".repeat(listing.bars_at(index).count());
        let star = if line.kind == LineKind::Own { "*" } else { "" };
        let parts = [
            &line.share,
            &bars,
            star,
            &line.mnemonic,
            &line.text,
            &line.note,
        ];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ")
    };
    listing.lines.iter().enumerate().map(draw).collect()
}

/// Line 3 reads `line3`.
fn file(path: &str, numbers: impl IntoIterator<Item = u32>) -> SourceFile {
    let line = |number| SourceLine {
        number,
        text: format!("line{number}"),
    };
    SourceFile {
        path: path.to_owned(),
        extent: None,
        lines: numbers.into_iter().map(line).collect(),
    }
}

fn with_source(source: Vec<SourceFile>) -> RowDetails {
    RowDetails {
        source,
        ..RowDetails::default()
    }
}

fn function_page() -> RowDetails {
    let instructions = [
        ("PUSH %RBX", 1, None),
        ("CALL 400 <exp>", 4, Some(1)),
        ("VMULPD %YMM0,%YMM1,%YMM1", 6, Some(2)),
        ("VDIVPD %YMM2,%YMM1,%YMM1", 6, Some(2)),
        ("DIVSD %XMM2,%XMM1", 6, Some(3)),
    ];
    let assembly = (0..)
        .zip(instructions)
        .map(|(address, (text, line, inner_loop))| Instruction {
            address,
            text: text.to_owned(),
            place: Some(SourcePlace { file: 0, line }),
            inner_loop,
        });
    RowDetails {
        assembly: assembly.collect(),
        ..with_source(vec![file("/src/heat.c", (1..=1).chain(3..=8))])
    }
}

#[test]
fn enter_leads_to_code_and_escape_back() {
    let state = state_of(&Workspace::of([read(TABLE)]));
    state.switch_to(Mode::Loops);
    let key = KeyPress {
        name: "Enter",
        ..KeyPress::default()
    };
    state.edit_table(|table, view| assert!(press(table, view, &key, 3)));
    assert_eq!(state.derived.mode.get(), Mode::Code);
    assert_eq!(CodeState::new(state).row(), Some(RowId::new(INNER)));
    state.leave_code();
    assert_eq!(state.derived.mode.get(), Mode::Loops);
}

#[test]
fn the_hottest_code_is_by_self_time_and_follows_the_filter() {
    let page = Page::at(INNER);
    let listed = || {
        Vec::from_iter(
            page.shown
                .hottest
                .get()
                .rows
                .into_iter()
                .map(|hot| hot.share),
        )
    };
    assert_eq!(
        listed(),
        ["60.00%", "25.00%", "6.00%", "5.00%", "2.00%", "2.00%"]
    );
    page.state
        .edit_view(|view| view.set_filter("diffuse".into()));
    assert_eq!(listed(), ["60.00%", "6.00%", "2.00%", "2.00%"]);
}

#[test]
fn a_loop_has_its_function_around_it_and_its_inlined_files_after_it() {
    let page = Page::at(INNER);
    let files = vec![file("/usr/math.h", 20..=20), file("/src/heat.c", 5..=6)];
    page.read(INNER, with_source(files));
    page.read(DIFFUSE, function_page());
    let expected = [
        "line1",
        "1 line not shown",
        "2.00% | line3",
        "| line4",
        "66.00% || * line5",
        "|| * line6",
        "| line7",
        "| line8",
        "Inlined from math.h",
        "* line20",
    ];
    assert_eq!(page.source(), expected);
    let listing = page.shown.source.get().listing;
    assert_eq!(listing.text(), "line5\nline6\nline20\n");
    // The two loops of lines 5 and 6 share a bar, which leads from one to the other.
    assert_eq!(listing.loop_at(4), Some(RowId::new(TAIL)));
    assert_eq!(listing.loop_at(3), Some(RowId::new(OUTER)));
}

#[test]
fn keys_move_over_gaps_from_the_start_of_the_loop() {
    let page = Page::at(OUTER);
    page.read(DIFFUSE, function_page());
    let listing = page.shown.source.get().listing;
    let after = |cursor, step| &*listing.line_after(cursor, step).unwrap().text;
    assert_eq!(after(None, 1), "line3");
    assert_eq!(after(None, isize::MAX), "line8");
    assert_eq!(after(Some(0), 1), "line3");
    assert_eq!(after(Some(2), -1), "line1");
}

#[test]
fn another_file_of_the_same_name_lends_neither_lines_nor_loops() {
    let page = Page::at(INNER);
    page.read(INNER, with_source(vec![file("/a/heat.c", 5..=6)]));
    page.read(TAIL, with_source(vec![file("/b/heat.c", 4..=6)]));
    page.read(OUTER, with_source(vec![file("/b/heat.c", 3..=8)]));
    assert_eq!(page.source(), ["60.00% | * line5", "| * line6"]);
}

#[test]
fn a_loop_without_a_page_has_its_part_of_the_function_and_is_tied_both_ways() {
    let page = Page::at(OUTER);
    page.read(DIFFUSE, function_page());
    let (source, assembly) = (page.shown.source.get(), page.shown.assembly.get());
    let expected = [
        "* CALL 400 <exp> call",
        "| VMULPD %YMM0,%YMM1,%YMM1 packed 256",
        "| VDIVPD %YMM2,%YMM1,%YMM1 packed 256, division",
        "| DIVSD %XMM2,%XMM1 scalar, division",
    ];
    assert_eq!(drawn(&assembly), expected);
    assert_eq!(
        assembly.caption,
        "1 instruction · none packed · 3 more in its loops"
    );
    let line = source.line_at("heat.c", 6).unwrap();
    assert_eq!(assembly.cursor(&line), Some(1));
    assert_eq!(assembly.tie(&line), "3 from heat.c:6");
    let tied = source.listing.cursor(&assembly.lines[0].id).unwrap();
    assert_eq!(source.listing.lines[tied].text, "line4");
}

#[test]
fn a_library_function_shows_the_lines_that_call_it() {
    let frame = |name: &str, file: &str, line| Frame {
        name: name.to_owned(),
        file: file.to_owned(),
        line,
        module: String::new(),
    };
    let chain = |share, frames| CallChain {
        share: Some(share),
        frames,
    };
    let direct = frame("diffuse", "heat.c", Some(8));
    let callers = vec![
        chain(50.0, vec![direct.clone(), frame("main", "", None)]),
        chain(30.0, vec![frame("_Z7wrapperd", "", None), direct]),
    ];
    let page = Page::at(EXP);
    page.read(
        EXP,
        RowDetails {
            callers,
            ..RowDetails::default()
        },
    );
    assert!(page.code().rows_to_read().contains(&RowId::new(DIFFUSE)));
    page.read(DIFFUSE, function_page());
    let expected = [
        "Called from heat.c",
        "line5",
        "line6",
        "line7",
        "80.00% * line8",
    ];
    assert_eq!(page.source(), expected);

    let callers = Callers::new(&page.code()).unwrap();
    assert_eq!(callers.remark, "These account for 80.00% of its samples.");
    let [wrapper, diffuse] = &callers.chains[1].nearest[..] else {
        panic!("a library's frame comes with the nearest line");
    };
    assert_eq!((&*wrapper.label, wrapper.row), ("wrapper", None));
    page.state
        .show_code(diffuse.row.unwrap(), diffuse.line.clone());
    let led_to = page.shown.line_led_to().unwrap();
    assert_eq!(led_to.place.unwrap().label(), "heat.c:8");
}

#[test]
fn advice_is_by_confidence_with_bounds_on_self_time() {
    let advice = |level, title: &str, speedup: Option<f64>| Advice {
        level,
        title: title.to_owned(),
        bound: speedup.map(|speedup| Bound {
            speedup,
            ..Bound::default()
        }),
        only_describes: title == "describes",
        ..Advice::default()
    };
    let advice = vec![
        advice(Level::Gain, "small", Some(1.25)),
        advice(Level::Gain, "describes", None),
        advice(Level::Gain, "large", Some(4.0)),
        advice(Level::Hint, "hint", Some(8.0)),
        advice(Level::Expert, "table", None),
    ];
    let paths = vec![CqaPath {
        number: 1,
        advice,
        ..CqaPath::default()
    }];
    let cqa = Cqa {
        paths,
        ..Cqa::default()
    };
    let bounds = |row| {
        let page = Page::at(row);
        page.read(
            row,
            RowDetails {
                cqa: cqa.clone(),
                ..RowDetails::default()
            },
        );
        let diagnosis = MaqaoAdvice::new(&page.code(), None).unwrap();
        assert_eq!(
            (diagnosis.descriptions.len(), diagnosis.expert_tables.len()),
            (1, 1)
        );
        let items = diagnosis.advice.iter();
        Vec::from_iter(items.map(|item| format!("{}: {}", item.advice.title, item.bound())))
    };
    let expected = [
        "large: whole run at most 1.82×",
        "small: whole run at most 1.14×",
        "hint: whole run at most 2.11×",
    ];
    assert_eq!(bounds(INNER), expected);
    // The outer loop has 68% with its loops, and 2% itself.
    assert_eq!(bounds(OUTER)[0], "large: whole run at most 1.015×");
}

#[test]
fn lines_that_arrive_later_move_nothing() {
    let page = Page::at(INNER);
    let shown = |picked| PaneState {
        row: page.code().row,
        listing: page.shown.source.get().listing,
        picked,
    };
    let scrolled_to = |top| CodeViewport { top, height: 200.0 };
    page.read(INNER, with_source(vec![file("/src/heat.c", 100..=200)]));
    let first = shown(None);
    page.read(DIFFUSE, with_source(vec![file("/src/heat.c", 50..=200)]));
    let later = shown(None);
    assert_eq!(
        later.top_after(Some(&first), scrolled_to(305.0)),
        305.0 + 50.0 * LINE_HEIGHT
    );

    let top_for = |line| {
        let picked = page.shown.source.get().line_at("heat.c", line);
        shown(picked).top_after(Some(&later), scrolled_to(0.0)) / LINE_HEIGHT
    };
    // In sight, just below, and far away, which goes to the middle.
    assert_eq!([55, 60, 150].map(top_for), [0.0, 1.0, 96.0]);
    assert_eq!(lines_to_draw(scrolled_to(20_000.0), 50_000), 992..1026);
}

#[test]
fn a_picked_line_does_not_follow_into_another_row_of_its_file() {
    let page = Page::at(INNER);
    for row in [INNER, OUTER] {
        page.read(row, with_source(vec![file("/src/heat.c", 3..=8)]));
    }
    let picked = PickedLine::new(page.shown);
    let line = page.shown.source.read().line_at("heat.c", 6);
    picked.set(line.clone());
    assert!(line.is_some() && picked.get() == line);
    page.state.show_row(RowId::new(OUTER));
    assert_eq!(picked.get(), None);
}

#[test]
fn the_lines_of_each_routine_stand_under_its_name() {
    const MAIN: usize = 5;
    let page = Page::at(DIFFUSE);
    page.read(DIFFUSE, with_source(vec![file("/src/heat.c", [1, 2, 9])]));
    let names = || {
        let lines = page.shown.source.get().listing.lines.clone().into_iter();
        Vec::from_iter(lines.map(|line| (line.kind == LineKind::Routine, line.text)))
    };
    assert!(names().iter().all(|(is_routine, _)| !is_routine));
    // The caller has inlined one line of `diffuse`.
    page.read(MAIN, with_source(vec![file("/src/heat.c", [9, 20, 21])]));
    let (routines, texts): (Vec<bool>, Vec<String>) = names().into_iter().unzip();
    assert_eq!(
        texts.join("|"),
        "diffuse|line1|line2|6 lines not shown|line9|10 lines not shown|main|line20|line21"
    );
    assert!(routines[0] && routines[6]);
}

#[test]
fn the_filter_moves_the_panes_unless_their_code_matches() {
    let page = Page::at(TAIL);
    for (filter, row) in [("diffuse", TAIL), ("exp", EXP), ("nothing", EXP), ("", EXP)] {
        page.state.set_filter(filter.to_owned());
        assert_eq!(page.code().row.index(), row, "{filter}");
    }
}

#[test]
fn enter_on_a_hot_line_never_selects_a_loop_without_time() {
    let table = "Name\tModule\tCoverage (%)\n►f\ta\t100\n○Loop 1 - a.c:2-6 - a\t\t90\n\
                 ○Loop 2 - a.c:2-4 - a\t\t0\n○Loop 3 - a.c:2-6 - a\t\t0";
    let state = state_of(&Workspace::of([read(table)]));
    let page = Page {
        state,
        shown: CodeState::new(state),
    };
    page.read(1, with_source(vec![file("a.c", 2..=6)]));
    let listing = page.shown.source.get().listing;
    assert_eq!(listing.lines[0].share, "90.00%");
    assert_eq!(listing.loop_at(0), Some(RowId::new(1)));
    assert_eq!(listing.loop_at(1), Some(RowId::new(2)));
}
