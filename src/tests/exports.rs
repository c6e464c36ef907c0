//! Report text stays text in every export.

use super::support::*;
use crate::document::workspace::Workspace;
use crate::export;

const HOSTILE: &str = "Name\tModule\tCoverage (%)\n○</script><img src=x onerror=alert(1)>\tapp\t50\n○=cmd|x\t+1\t30\n○a|b\t[x](http://e.org)\t20.5";

#[test]
fn csv_has_no_formula() {
    let screen = screen(&Workspace::of([read(HOSTILE)]));
    let csv = export::csv(&screen.table, &screen.columns);
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "\u{feff}Name,Depth,Module,Total %,Self %,Full name"
    );
    assert_eq!(
        lines[2..],
        [
            "'=cmd|x,0,'+1,30,30,'=cmd|x",
            "a|b,0,[x](http://e.org),20.5,20.5,a|b"
        ]
    );
}

#[test]
fn csv_has_no_formula_where_a_spreadsheet_splits_at_semicolons() {
    let screen = screen(&Workspace::of([read(
        "Name\tModule\tCoverage (%)\n○a;=1+1\tb; @c\t100",
    )]));
    let csv = export::csv(&screen.table, &screen.columns);
    assert_eq!(csv.lines().last(), Some("a;'=1+1,0,b;' @c,100,100,a;'=1+1"));
}

#[test]
fn markdown_has_no_tag_link_mention_or_stray_cell() {
    let table = format!("{HOSTILE}\n○fix #12 `now`\t@ada <b>\t0.5");
    let screen = screen(&Workspace::of([read(&table)]));
    let markdown = export::markdown_table(&screen.table, &screen.columns);
    assert_eq!(
        markdown.lines().skip(2).collect::<Vec<_>>(),
        [
            "| `</script><img src=x onerror=alert(1)>` | app | 50.00 | 50.00 |",
            r"| `=cmd\|x` | +1 | 30.00 | 30.00 |",
            r"| `a\|b` | `[x](http://e.org)` | 20.50 | 20.50 |",
            "| `` fix #12 `now` `` | `@ada` &lt;b&gt; | 0.50 | 0.50 |"
        ]
    );
    let summary = export::markdown_summary("<b>", &screen.open);
    let mut outside_code = summary.split('`').step_by(2);
    assert!(
        summary.starts_with("### &lt;b&gt;") && !outside_code.any(|text| text.contains('<')),
        "{summary}"
    );
}

#[test]
fn a_guessed_loop_keeps_its_mark() {
    let json = r#"{"format": "loopscope", "reports": [{"runs": [{}], "rows": [
        {"depth": 0, "name": "f", "runs": [{"coverage": 100}]},
        {"depth": 1, "name": "Loop 1 - app", "nesting": "guessed", "runs": [{"coverage": 60}]}]}]}"#;
    let screen = screen(&open(json).unwrap());
    assert!(export::csv(&screen.table, &screen.columns).contains("\nloop 1 (innermost) ?,1,"));
    assert!(
        export::markdown_table(&screen.table, &screen.columns).contains("`loop 1 (innermost) ?`")
    );
}

#[test]
fn svg_has_no_foreign_element() {
    let svg = export::svg(
        &screen(&Workspace::of([read(HOSTILE)]))
            .figures(900.0)
            .unwrap(),
    );
    assert!(svg.contains("&lt;/script&gt;&lt;img src=x") && !svg.contains("<img"));
    assert!(!svg.contains(r#"stroke-dasharray="""#));
}

#[test]
fn the_summary_has_the_overview_and_the_findings() {
    let summary = export::markdown_summary(
        "kripke",
        &screen(&Workspace::of([sample("kripke-aocc")])).open,
    );
    assert!(
        summary.starts_with(
            "### kripke\n\n**50% of the time is in one loop nest, Scattering.cpp:88-97**\n\n\
             Profiled time 34.8 s · 191 threads · AOCC 5.1.0"
        ),
        "{summary}"
    );
    assert!(
        summary.contains("| `Scattering.cpp:88-97` | 35.15% | 12.24 s |")
            && summary.contains("(7.66 s · at most 1.28×)")
    );
}
