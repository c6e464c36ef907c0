//! The pages behind the table: one for each sampled function and loop, and the Summary.
//!
//! A row's page is a series of panels, any of which may be missing. Each has its reader here.

mod advice;
mod callers;
mod code;
mod cqa;
mod load;
mod prose;
pub mod summary;
#[cfg(test)]
mod tests;
mod threads;
mod tree;

use crate::report::parse_number;
#[cfg(not(target_arch = "wasm32"))]
pub use load::rows_with_page;
pub use load::{hot_rows, read_details};

use tree::Tree;

use crate::import::ReadContext;
use crate::report::details::{Gap, RowDetails};

/// Reads a row's page. What is wrong with it ends up in [`RowDetails::gaps`].
pub fn read_page(html: &str, context: &ReadContext) -> RowDetails {
    let Ok(tree) = Tree::parse(html, context) else {
        return RowDetails::lacking(Gap::PageTooLarge);
    };
    let panel = |name: &str| tree.root().by_id(&format!("OV_panel_{name}"));
    let source_panel = code::SourcePanel::read(panel("src"));
    let assembly = code::read_assembly(panel("asm"), &source_panel);
    let threads = panel("ldbal").map_or(Ok(Vec::new()), threads::read);

    let has_panels = tree
        .root()
        .descendants()
        .any(|div| div.has_class("panelcontent"));
    let gap = if !has_panels {
        Some(Gap::PageDamaged)
    } else if !html.contains("</html>") {
        Some(Gap::PageCutShort)
    } else if threads.is_err() || source_panel.is_damaged || assembly.is_damaged {
        Some(Gap::PageDamaged)
    } else {
        None
    };
    RowDetails {
        source: source_panel.files,
        assembly: assembly.instructions,
        cqa: cqa::read(panel("cqa"), panel("cqa_adv")),
        threads: threads.unwrap_or_default(),
        callers: panel("callchains").map(callers::read).unwrap_or_default(),
        gaps: gap.into_iter().collect(),
    }
}

/// MAQAO writes `NA`, `nan` or `inf` for a figure that it lacks.
fn number(text: &str) -> Option<f64> {
    let number = parse_number(text.trim())?;
    number.is_finite().then_some(number)
}

/// The text from the first `before` to the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(before)?;
    Some(rest.split_once(after)?.0)
}

/// The kind that goes with the first of the phrases that the text has.
fn classify<Kind: Copy + Default>(text: &str, phrases: &[(&str, Kind)]) -> Kind {
    let found = phrases.iter().find(|(phrase, _)| text.contains(phrase));
    found.map(|&(_, kind)| kind).unwrap_or_default()
}
