//! Printing a verdict, and the lists of points that follow a headline.

use super::arguments::OutputFormat;
use super::terminal::{PLAIN, STRONG, Terminal, WARNING};
use crate::export;
use crate::view::verdict::Verdict;

pub fn print(out: &mut Terminal, verdict: &Verdict, format: OutputFormat) {
    match format {
        OutputFormat::Text => {
            let headline = format!("{}: {}", verdict.title, verdict.headline);
            out.paragraph(STRONG, "", &headline);
            out.paragraph(PLAIN, "", &verdict.summary);
            print_points(out, &verdict.points, &verdict.warnings);
        }
        OutputFormat::Markdown => out.verbatim(&export::markdown_verdict(verdict)),
        OutputFormat::Csv => {}
    }
}

pub fn print_points(out: &mut Terminal, points: &[String], warnings: &[String]) {
    for point in points {
        out.paragraph(PLAIN, " - ", point);
    }
    for warning in warnings {
        out.paragraph(WARNING, " ! ", warning);
    }
    out.end_line();
}
