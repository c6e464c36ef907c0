//! Markdown for a ticket.

use crate::view::findings::observations;
use crate::view::overview::{Overview, gain_of};
use crate::view::sheet::Column;
use crate::view::table::Table;
use crate::view::verdict::Verdict;
use crate::view::{OpenRun, format};

const FINDINGS_IN_SUMMARY: usize = 5;

/// Report text stays text: no tag, link, mention, emphasis or cell border survives.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '@' | '$' => {
                escaped.extend(['\\', character])
            }
            '\n' | '\r' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped.replace("://", "\\://")
}

/// The lines and columns on screen.
pub fn table(table: &Table, columns: &[Column]) -> String {
    let columns: Vec<Column> = columns
        .iter()
        .filter(|column| !column.is_bar_only())
        .cloned()
        .collect();
    let mut text = "| Name |".to_owned();
    columns
        .iter()
        .for_each(|column| text += &format!(" {} |", escape(&column.title)));
    text += "\n|---|";
    columns.iter().for_each(|column| {
        text += if column.decimals.is_some() {
            "---:|"
        } else {
            "---|"
        }
    });
    for line in (0..table.lines.len()).filter_map(|index| table.line_view(index, &columns)) {
        // Markdown drops leading spaces in a cell.
        let indent = if line.depth == 0 {
            String::new()
        } else {
            "&emsp;".repeat(line.depth - 1) + "↳ "
        };
        text += &format!("\n| {indent}{} |", escape(&line.title.plain()));
        line.cells
            .iter()
            .for_each(|cell| text += &format!(" {} |", escape(&cell.text)));
    }
    text + "\n"
}

pub fn summary(title: &str, open: &OpenRun) -> String {
    let overview = Overview::of(open);
    let categories = overview
        .categories
        .iter()
        .map(|slice| Some(slice.label.clone()));
    let mut text = format!(
        "### {}\n\n**{}** · {}\n\n{}\n\n",
        escape(title),
        overview.headline,
        escape(&overview.summary),
        escape(&format::dotted(categories))
    );
    text += "| Hottest code | Self | Time |\n|---|---:|---:|\n";
    for hotspot in &overview.hottest {
        text += &format!(
            "| {} | {} | {} |\n",
            escape(&hotspot.label),
            hotspot.share,
            hotspot.time
        );
    }
    let found = &open.findings().found;
    text += if found.is_empty() {
        "\nNo findings.\n"
    } else {
        "\n**Findings**, largest first. Gains overlap and do not add up.\n\n"
    };
    for (number, finding) in (1..).zip(found.iter().take(FINDINGS_IN_SUMMARY)) {
        let stake = format::dotted([finding.seconds.map(format::seconds), Some(gain_of(finding))]);
        let stake = if stake.is_empty() {
            stake
        } else {
            format!(" ({stake})")
        };
        text += &format!(
            "{number}. {} {}{stake}\n",
            escape(&finding.message()),
            escape(&finding.next_step)
        );
    }
    observations(open.run())
        .iter()
        .for_each(|seen| text += &format!("\n{}\n", escape(&seen.text)));
    text
}

/// What goes above the table of a comparison.
pub fn verdict(verdict: &Verdict) -> String {
    let names: Vec<String> = verdict.bars.iter().map(|(name, _)| escape(name)).collect();
    let warnings: String = verdict
        .warnings
        .iter()
        .map(|warning| format!("- {}\n", escape(warning)))
        .collect();
    format!(
        "### {}\n\n**{}.** {}\n\n{warnings}\n",
        names.join(" → "),
        verdict.headline,
        verdict.summary
    )
}
