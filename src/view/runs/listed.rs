//! A filter term that lists its matches, such as `<runs:0.0,3.0>`.
//!
//! A link has one in place of a term that matched text which was not shared.

use crate::document::filter::Term;
use crate::document::settings::table::NodeKey;
use crate::view::sheet::Sheet;

const OPENING: &str = "<runs:";

/// The term that matches exactly the marked nodes.
pub fn term(sheet: &dyn Sheet, is_match: &[bool]) -> String {
    let nodes = (0..is_match.len()).filter(|&node| is_match[node]);
    let names: Vec<String> = nodes.filter_map(|node| name(sheet, node)).collect();
    format!("{OPENING}{}>", names.join(","))
}

/// `None` for an ordinary term.
pub fn matches(sheet: &dyn Sheet, term: &Term) -> Option<Vec<bool>> {
    let list = term.text().strip_prefix(OPENING)?.strip_suffix('>')?;
    let is_listed = |name: String| list.split(',').any(|listed| listed == name);
    let nodes = 0..sheet.outline().len();
    let matches = nodes.map(|node| name(sheet, node).is_some_and(is_listed));
    Some(matches.collect())
}

fn name(sheet: &dyn Sheet, node: usize) -> Option<String> {
    match sheet.key(node) {
        NodeKey::Run(report, run) => Some(format!("{report}.{run}")),
        NodeKey::Program(place) => Some(format!("p{place}")),
        _ => None,
    }
}
