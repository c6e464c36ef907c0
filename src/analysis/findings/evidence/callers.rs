//! From call chains to the lines of the program that make the calls.

use super::Evidence;
use crate::analysis::findings::RuleContext;
use crate::report::details::Frame;
use crate::report::{Category, RowId, largest_first};

const MOST_SITES: usize = 4;
/// Chains are sorted by share, so later ones are negligible.
const MOST_CHAINS: usize = 100;
/// Sites that together explain less of a function's time than this would mislead.
const LEAST_PERCENT: f64 = 20.0;

/// A place in the program that calls a function, directly or through libraries.
#[derive(Clone, Debug, PartialEq)]
pub struct CallSite {
    pub frame: Frame,
    /// Of the called function's time.
    pub percent: f64,
}

/// The few places that most calls of a function come from.
pub fn call_sites(context: &RuleContext, row: RowId) -> Option<Evidence> {
    let mut sites: Vec<CallSite> = Vec::new();
    for chain in context.callers(row).iter().take(MOST_CHAINS) {
        let caller = chain.frames.iter().find(|frame| !is_in_library(frame));
        let (Some(frame), Some(percent)) = (caller, chain.share) else {
            continue;
        };
        match sites.iter_mut().find(|site| site.frame == *frame) {
            Some(site) => site.percent += percent,
            None => sites.push(CallSite {
                frame: frame.clone(),
                percent,
            }),
        }
    }
    let mut sites = largest_first(sites, |site| site.percent);
    sites.truncate(MOST_SITES);
    sites.retain(|site| site.percent >= 1.0);
    let explained: f64 = sites.iter().map(|site| site.percent).sum();
    (explained >= LEAST_PERCENT).then_some(Evidence::Callers { row, sites })
}

/// Whether a caller is in a runtime or in the system's libraries, where the user changes nothing.
pub fn is_in_library(frame: &Frame) -> bool {
    match frame.module.as_str() {
        // Up to MAQAO 2.13 a frame has no module, and only the program has source lines.
        "" => frame.file.is_empty(),
        module => is_library(module),
    }
}

pub fn is_library(module: &str) -> bool {
    const SYSTEM_LIBRARIES: [&str; 6] = [
        "libc.",
        "libc-",
        "libstdc++",
        "libgfortran",
        "libifcore",
        "Unknown",
    ];
    match Category::of_module(module) {
        Category::APPLICATION => false,
        Category::OTHERS => SYSTEM_LIBRARIES.iter().any(|name| module.starts_with(name)),
        _ => true,
    }
}
