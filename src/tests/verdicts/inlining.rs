//! Loops that move into another function, and groups of loops.

use crate::document::settings::options::Mode;
use crate::report::Report;
use crate::tests::support::*;
use crate::view::sheet::compare::label_of;

/// Each row has its name and its seconds. The functions add up to the run.
fn table(rows: &[(&str, f64)]) -> Report {
    let is_function = |name: &str| !name.contains("Loop");
    let functions = rows.iter().filter(|(name, _)| is_function(name));
    let all: f64 = functions.map(|(_, seconds)| seconds).sum();
    let mut text = "Name\tModule\tCoverage (%)\tTime (s)\n".to_owned();
    for (name, seconds) in rows {
        let module = if is_function(name) { "sobel" } else { "" };
        text += &format!(
            "{name}\t{module}\t{:.2}\t{seconds}\n",
            100.0 * seconds / all
        );
    }
    read(&text)
}

#[test]
fn a_loop_keeps_its_identity_when_it_is_inlined() {
    for lines in ["113-141", "166-176"] {
        let before = table(&[
            ("►filter", 11.0),
            ("○Loop 9 - sobel.c:113-141 - sobel", 11.0),
            ("►main", 5.0),
            ("○Loop 0 - sobel.c:21-30 - sobel", 5.0),
        ]);
        let after = table(&[
            ("►main", 9.0),
            ("○Loop 0 - sobel.c:21-30 - sobel", 5.0),
            (&format!("○Loop 1 - sobel.c:{lines} - sobel"), 4.0),
        ]);
        let verdict = screen(&showing(Mode::Compare, [before, after])).verdict();
        let sentence = format!(
            "The loop sobel.c:{lines}, inlined in one run, goes from 11.00 s in filter to 4.00 s in main."
        );
        assert!(verdict.points.contains(&sentence), "{verdict:?}");
        assert!(
            verdict
                .points
                .contains(&"Faster: main with filter (-7.00 s).".to_owned())
        );
    }
}

#[test]
fn a_group_of_loops_is_named_as_a_group() {
    let before = table(&[("►kernel", 8.0), ("○Loop 1 - k.c:160-167 - sobel", 8.0)]);
    let after = table(&[
        ("►kernel", 4.0),
        ("○Loop 1 - k.c:74-76 - sobel", 2.0),
        ("○Loop 2 - k.c:81-82 - sobel", 2.0),
    ]);
    let screen = screen(&showing(Mode::Compare, [before, after]));
    assert_eq!(
        label_of(&screen.compare().comparison, 1),
        "2 loops in k.c:74-82"
    );
}
