//! Markdown for a ticket.

use super::markup::{code, prose};
use super::{name_of, with_values};
use crate::view::findings::observations;
use crate::view::overview::{Overview, summary_without_host};
use crate::view::runs::StudySummary;
use crate::view::sheet::TableColumn;
use crate::view::table::{LineView, Table};
use crate::view::verdict::{TextTable, Verdict};
use crate::view::{OpenRun, format};

const FINDINGS_IN_SUMMARY: usize = 5;

/// The lines and columns on screen.
pub fn table(table: &Table, columns: &[TableColumn]) -> String {
    let columns = with_values(columns);
    let mut text = row("Name", columns.iter().map(|column| prose(&column.title)));
    text += "|---|";
    for column in &columns {
        text += if column.is_text() { "---|" } else { "---:|" };
    }
    text.push('\n');
    for line in (0..table.lines.len()).filter_map(|index| table.line_view(index, &columns)) {
        text += &row(
            &indented_name(&line),
            line.cells.iter().map(|cell| prose(&cell.text)),
        );
    }
    text
}

fn row(first: &str, others: impl IntoIterator<Item = String>) -> String {
    let mut row = format!("| {first} |");
    for cell in others {
        row += &format!(" {cell} |");
    }
    row + "\n"
}

/// Markdown drops leading spaces in a cell.
fn indented_name(line: &LineView) -> String {
    let name = code(&name_of(&line.title));
    match line.depth {
        0 => name,
        depth => format!("{}↳ {name}", "&emsp;".repeat(depth - 1)),
    }
}

/// The overview and the first findings. It names no host, since it is made to be posted.
pub fn summary(title: &str, open: &OpenRun) -> String {
    let overview = Overview::of(open);
    let categories = overview
        .categories
        .iter()
        .map(|slice| Some(slice.label.clone()));
    let basis =
        (overview.are_categories_estimated).then(|| "estimated from module names".to_owned());
    let mut text = format!(
        "### {}\n\n**{}**\n\n{}\n\n{}\n\n",
        prose(title),
        prose(&overview.headline),
        prose(&summary_without_host(open.run())),
        prose(&format::dotted(categories.chain([basis])))
    );
    text += "| Hottest code | Self | Time |\n|---|---:|---:|\n";
    for hotspot in overview.hottest {
        text += &row(&code(&hotspot.label), [hotspot.share, hotspot.time]);
    }
    text += &findings(open);
    for observation in observations(open.run()) {
        text += &format!("\n{}\n", prose(&observation.text));
    }
    text
}

fn findings(open: &OpenRun) -> String {
    let found = &open.findings().found;
    if found.is_empty() {
        return "\nNo findings.\n".to_owned();
    }
    let mut text = "\n**Findings**, largest first. Gains overlap and do not add up.\n\n".to_owned();
    for (number, finding) in (1..).zip(found.iter().take(FINDINGS_IN_SUMMARY)) {
        text += &format!(
            "{number}. {} {}",
            prose(&finding.message()),
            prose(&finding.advice())
        );
        let stake = format::dotted([
            finding.seconds.map(format::seconds),
            Some(finding.gain_in_short()),
        ]);
        if !stake.is_empty() {
            text += &format!(" ({stake})");
        }
        text.push('\n');
    }
    text
}

/// What goes above the table of a comparison or a scaling study.
pub fn verdict(verdict: &Verdict) -> String {
    let mut text = opening(verdict) + &bullets(verdict.points.iter().chain(&verdict.warnings));
    for table in &verdict.tables {
        text += &format!("\n**{}**\n\n{}", table.title, text_table(table));
    }
    text + "\n"
}

/// For a pull request: the result in a few lines, and all else folded. `rows` is a table.
#[cfg(not(target_arch = "wasm32"))]
pub fn folded_verdict(verdict: &Verdict, rows: &str) -> String {
    const SHOWN_POINTS: usize = 3;
    let (shown, others) = verdict
        .points
        .split_at(verdict.points.len().min(SHOWN_POINTS));
    let mut text = opening(verdict) + &bullets(shown.iter().chain(&verdict.warnings));
    let notes = (!others.is_empty()).then(|| ("More about the change", bullets(others.iter())));
    let tables = verdict.tables.iter().map(|it| (&*it.title, text_table(it)));
    let rows = ("Functions and loops", rows.trim_end().to_owned() + "\n");
    for (title, body) in notes.into_iter().chain(tables).chain([rows]) {
        text += &format!("\n<details><summary>{title}</summary>\n\n{body}\n</details>\n");
    }
    text
}

fn opening(verdict: &Verdict) -> String {
    let title = prose(&verdict.title);
    format!(
        "### {title}\n\n**{}.** {}.\n\n",
        verdict.headline, verdict.summary
    )
}

fn bullets<'a>(sentences: impl Iterator<Item = &'a String>) -> String {
    Vec::from_iter(sentences.map(|it| format!("- {}\n", prose(it)))).concat()
}

/// A table of a verdict.
pub fn text_table(table: &TextTable) -> String {
    let line =
        |cells: &Vec<String>| row(&prose(&cells[0]), cells[1..].iter().map(|cell| prose(cell)));
    let rule = format!("|---|{}\n", "---:|".repeat(table.header.len() - 1));
    table
        .lines
        .iter()
        .fold(line(&table.header) + &rule, |text, cells| {
            text + &line(cells)
        })
}

/// What goes above the table of the runs.
pub fn runs(summary: &StudySummary) -> String {
    let pivot = summary.pivot.as_ref();
    let pivot = pivot.map(|it| format!("**{}**\n\n{}\n", it.title, text_table(it)));
    prose(&summary.paragraph()) + "\n\n" + &pivot.unwrap_or_default()
}
