//! The Callchains panel.

use super::number;
use super::tree::Element;
use crate::report::details::{CallChain, Frame};
use crate::symbol::CUT_MARK;

/// Reads the first table, which is the first run's.
///
/// A top row starts a chain with its share and the nearest caller. The rows under it are the
/// further callers, outwards.
pub fn read(panel: Element) -> Vec<CallChain> {
    let table = panel.descendants().find(|div| div.has_class("_div_table"));
    let mut chains: Vec<CallChain> = Vec::new();
    for row in table.into_iter().flat_map(Element::rows) {
        let Some(depth) = row.depth_in_table() else {
            continue;
        };
        let cells: Vec<String> = row.children().map(whole_text).collect();
        if depth == 0 {
            chains.push(CallChain {
                share: cells.first().and_then(|share| number(share)),
                frames: Vec::new(),
            });
        }
        if let Some(chain) = chains.last_mut() {
            chain.frames.extend(frame(&cells));
        }
    }
    chains
}

/// A long name is cut, and whole in its tooltip.
fn whole_text(cell: Element) -> String {
    let shown = cell.cell_text();
    let Some(start) = shown.strip_suffix("[...]").or(shown.strip_suffix(CUT_MARK)) else {
        return shown.to_owned();
    };
    let tooltip = cell.tooltip();
    // A cut may fall inside a character reference, so only the very start is sure to agree.
    if tooltip
        .as_bytes()
        .starts_with(&start.as_bytes()[..start.len().min(8)])
        && !tooltip.is_empty()
    {
        tooltip
    } else {
        shown.to_owned()
    }
}

fn frame(cells: &[String]) -> Option<Frame> {
    let (name, location, module) = match cells {
        [_, name, location, module, ..] => (&**name, &**location, module),
        // Up to 2.13, the name reads `main - /path/main.c:84`, or `main - :0`.
        [_, both, module] => {
            let (name, location) = both.split_once(" - ").unwrap_or((both, ""));
            (name, location, module)
        }
        _ => return None,
    };
    Some(Frame::new(name.to_owned(), location, module.clone()))
}
