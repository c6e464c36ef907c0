//! Report text stays text in every export.

use super::support::*;
use crate::export;
use crate::view::workspace::Workspace;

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
fn markdown_has_no_tag_link_or_stray_cell() {
    let screen = screen(&Workspace::of([read(HOSTILE)]));
    let table = export::markdown_table(&screen.table, &screen.columns);
    assert_eq!(
        table.lines().last(),
        Some(r"| a\|b | \[x\](http\://e.org) | 20.50 | 20.50 |")
    );
    for text in [table, export::markdown_summary("<b>", &screen.open)] {
        assert!(
            text.contains("&lt;/script&gt;&lt;img src=x") && !text.contains('<'),
            "{text}"
        );
    }
}

#[test]
fn svg_has_no_foreign_element() {
    let svg = export::svg(
        &screen(&Workspace::of([read(HOSTILE)]))
            .figures(900.0)
            .unwrap(),
    );
    assert!(svg.contains("&lt;/script&gt;&lt;img src=x") && !svg.contains("<img"));
}

#[test]
fn the_summary_has_the_overview_and_the_findings() {
    let summary = export::markdown_summary(
        "kripke",
        &screen(&Workspace::of([sample("kripke-aocc")])).open,
    );
    assert!(
        summary.starts_with("### kripke\n\n**about 34.8 s** · 191 threads · AOCC 5.1.0"),
        "{summary}"
    );
    assert!(
        summary.contains("| Scattering.cpp:88-97 | 35.15% | 12.24 s |")
            && summary.contains("(7.66 s · at most 1.28×)")
    );
}
