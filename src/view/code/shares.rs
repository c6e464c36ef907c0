//! The share of the run beside each source line and each instruction, from the samples.

use super::files::is_same_file;
use super::{ListedLine, ListingContent, Place, RowCode};
use crate::analysis::sampled_code::RowSamples;
use crate::report::{RowId, largest_first};
use crate::view::format;

/// A percentage under this would be written as zero.
const LEAST_SHOWN: f64 = 0.005;

fn samples_of(code: &RowCode, row: RowId) -> Option<RowSamples<'_>> {
    Some(RowSamples::new(code.open.samples()?, code.report(), row))
}

fn on_line(samples: &RowSamples, place: &Place) -> f64 {
    let lines = samples.files_at(place.line);
    lines
        .filter(|(file, _)| is_same_file(file, &place.path))
        .map(|(_, share)| share)
        .sum()
}

/// The row's own samples are on its lines, and the rest of its function's on the lines around them.
/// Where the row has no samples with a line, the margin keeps the shares of whole loops.
pub fn mark_source(listing: &mut ListingContent, code: &RowCode) {
    let function = code.report().function_of(code.row);
    let (Some(own), Some(around)) = (samples_of(code, code.row), samples_of(code, function)) else {
        listing.footnote = code
            .open
            .samples_gap()
            .map(ToString::to_string)
            .unwrap_or_default();
        return;
    };
    let places = || listing.lines.iter().map(|line| line.id.place.as_ref());
    let own_shares: Vec<f64> = places()
        .map(|place| place.map_or(0.0, |place| on_line(&own, place)))
        .collect();
    let listed: f64 = own_shares.iter().sum();
    if listed <= 0.0 {
        return;
    }
    let shares = places()
        .zip(&own_shares)
        .map(|(place, &share)| match place {
            Some(place) if share == 0.0 => on_line(&around, place),
            _ => share,
        });
    let shares: Vec<f64> = shares.collect();
    mark(listing, &shares, &own_shares);
    let kind = if code.row == function {
        "function"
    } else {
        "loop"
    };
    let count = format::count(own.count as usize, "sample");
    listing.footnote = format!(
        "Share of the run in this {kind}, from {count}.{}",
        remainder(own.share - listed, "line")
    );
}

pub fn mark_assembly(listing: &mut ListingContent, code: &RowCode) {
    let Some(own) = samples_of(code, code.row).filter(|own| !own.by_address.is_empty()) else {
        return;
    };
    let addresses = listing.lines.iter().map(|line| line.id.address);
    let shares: Vec<f64> = addresses
        .map(|address| address.map_or(0.0, |address| own.on_address(address)))
        .collect();
    mark(listing, &shares, &shares);
    let rest = remainder(own.share - shares.iter().sum::<f64>(), "instruction");
    listing.footnote = format!("A sample often lands just after the slow instruction.{rest}");
}

fn remainder(share: f64, noun: &str) -> String {
    if share < LEAST_SHOWN {
        return String::new();
    }
    format!(
        " Another {} is on no listed {noun}.",
        format::percent(share)
    )
}

fn mark(listing: &mut ListingContent, shares: &[f64], own_shares: &[f64]) {
    let largest = shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    for (line, &share) in listing.lines.iter_mut().zip(shares) {
        line.share = if share >= LEAST_SHOWN {
            format::percent(share)
        } else {
            String::new()
        };
        line.heat = share / largest;
    }
    let sampled = (0..own_shares.len()).filter(|&index| own_shares[index] > 0.0);
    listing.hot_lines = largest_first(sampled, |&index| own_shares[index]);
}

impl ListingContent {
    /// The next hot line after the cursor's, from the hottest down, or else the one before.
    pub fn hot_line_after(&self, cursor: Option<usize>, is_forwards: bool) -> Option<&ListedLine> {
        let count = self.hot_lines.len();
        let rank = match self
            .hot_lines
            .iter()
            .position(|&index| Some(index) == cursor)
        {
            Some(rank) if is_forwards => (rank + 1) % count,
            Some(rank) => (rank + count - 1) % count,
            None => 0,
        };
        Some(&self.lines[*self.hot_lines.get(rank)?])
    }
}
