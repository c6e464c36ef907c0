//! What the Compare, Scaling and Charts views say and draw.

mod charts;
mod comparison;
mod gate;
mod inlining;
mod scaling;

use super::support::*;
use crate::report::Report;
use crate::view::chart::{Figure, FigureShape};

/// A run of the program `heat`. Each function has its seconds, and `facts` are MAQAO's.
fn run(title: &str, threads: u32, functions: &[(&str, f64)], facts: &[(&str, &str)]) -> Report {
    let profiled: f64 = functions.iter().map(|(_, seconds)| seconds).sum();
    let mut table =
        "<table><tr><th>Name<th>Module<th>Coverage (%)<th>Time w.r.t. Wall Time (s)<th>Max Time Over Threads (s)<th>Nb Threads"
            .to_owned();
    for (name, seconds) in functions {
        let coverage = 100.0 * seconds / profiled;
        table += &format!(
            "<tr><td>○{name}<td>heat<td>{coverage}<td>{seconds}<td>{seconds}<td>{threads}"
        );
    }
    let mut index = "<table id='_OV_exp_summary'>".to_owned();
    for (label, value) in facts {
        index += &format!("<tr><td>{label}<td>{}", value.replace('<', "&lt;"));
    }
    let mut files = vec![("x/fcts_and_loops.html", table + "</table>")];
    files.extend((!facts.is_empty()).then(|| ("x/index.html", index + "</table>")));
    let files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (*path, &**text)).collect();
    let mut report = read_files(&files).unwrap().remove(0);
    report.raw.title = title.to_owned();
    report
}

fn texts(figure: &Figure) -> Vec<&str> {
    let shapes = figure.items.iter().flat_map(|item| &item.shapes);
    let texts = shapes.filter_map(|shape| match shape {
        FigureShape::Text { text, .. } => Some(&**text),
        _ => None,
    });
    texts.collect()
}

#[track_caller]
fn assert_shows(figure: &Figure, wanted: &[&str]) {
    let texts = texts(figure);
    for text in wanted {
        assert!(texts.contains(text), "no {text:?} in {texts:?}");
    }
}
