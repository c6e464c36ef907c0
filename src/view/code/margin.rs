//! The loops of a source file, as bars and shares beside its lines.

use std::cmp::Reverse;
use std::ops::Range;

use super::files::{is_same_file, path_of_loop};
use super::listing::focus;
use super::{ListedLine, ListingContent, LoopBar, RowCode};
use crate::report::{Metric, RowId, largest_first};
use crate::symbol::LineRange;
use crate::view::format;

/// Marks the loops of the file whose lines end the listing, from `start` on.
pub fn mark_loops(listing: &mut ListingContent, start: usize, path: &str, code: &RowCode) {
    if start == listing.lines.len() {
        return;
    }
    let numbers = line_numbers(&listing.lines[start..]);
    let focus = focus(&listing.lines[start..]).start;
    let mut lane_ends: Vec<usize> = Vec::new();
    let mut shares = vec![0.0; numbers.len()];
    for group in loops_by_extent(code, path).chunk_by(|a, b| a.0 == b.0) {
        let (first, last) = group[0].0;
        let from = numbers.partition_point(|&number| number < first);
        let to = numbers.partition_point(|&number| number <= last);
        let is_code = |&index: &usize| listing.lines[start + index].is_code();
        let (Some(from), Some(last)) = ((from..to).find(is_code), (from..to).rfind(is_code)) else {
            continue;
        };
        let rows = group.iter().map(|&(_, row)| row);
        let rows = largest_first(rows, |&row| own_share(code, row));
        // Show the selected loop's share at the line that the pane scrolls to.
        let is_selected = rows.contains(&code.row) && (from..=last).contains(&focus);
        shares[if is_selected { focus } else { from }] +=
            rows.iter().map(|&row| own_share(code, row)).sum::<f64>();
        let lane = take_lane(&mut lane_ends, from..last + 1);
        let lines = start + from..start + last + 1;
        listing.bars.push(bar_of(code, &rows, lines, lane));
    }
    for (line, share) in listing.lines[start..].iter_mut().zip(shares) {
        if share > 0.0 {
            line.share = format::percent(share);
        }
    }
}

/// In rising order: a gap repeats the number before it.
fn line_numbers(lines: &[ListedLine]) -> Vec<u32> {
    let mut number = 0;
    let number_of = |line: &ListedLine| {
        number = line.id.place.as_ref().map_or(number, |place| place.line);
        number
    };
    lines.iter().map(number_of).collect()
}

/// The file's loops by their first line, with an outer loop before those inside it.
pub fn loops_by_extent(code: &RowCode, path: &str) -> Vec<(LineRange, RowId)> {
    let report = code.report();
    let extent_in_file = |row: RowId| {
        let site = report.row(row).site?;
        let is_here = report.text(site.file) == super::file_name(path)
            && is_same_file(path_of_loop(code, row), path);
        is_here.then_some((site.lines?, row))
    };
    let mut loops: Vec<_> = report.loops().filter_map(extent_in_file).collect();
    loops.sort_by_key(|&((first, last), _)| (first, Reverse(last)));
    loops
}

/// The first lane that is free for these lines. `ends` says where each lane's last bar ends.
fn take_lane(ends: &mut Vec<usize>, lines: Range<usize>) -> usize {
    let free = ends.iter().position(|&end| end <= lines.start);
    let lane = free.unwrap_or(ends.len());
    ends.resize(ends.len().max(lane + 1), 0);
    ends[lane] = lines.end;
    lane
}

fn own_share(code: &RowCode, row: RowId) -> f64 {
    code.run().own(row, Metric::Coverage).unwrap_or(0.0)
}

/// One bar for loops with the same extent, the hottest first. Clicks select them in turn.
pub fn bar_of(code: &RowCode, rows: &[RowId], lines: Range<usize>, lane: usize) -> LoopBar {
    let selected = rows.iter().position(|&row| row == code.row);
    let row = rows[selected.map_or(0, |position| (position + 1) % rows.len())];
    let share = |metric: Metric, name: &str| {
        let share = code.run().value(row, metric)?;
        Some(format!("{name} {}", format::percent(share)))
    };
    LoopBar {
        lines,
        lane,
        row,
        row_with_time: [row, rows[0]]
            .into_iter()
            .find(|&row| code.run().amount(row, Metric::Coverage) > 0.0),
        is_selected: selected.is_some(),
        colour: code.open.colour(row),
        tooltip: format::dotted([
            Some(format!("Select {}", code.report().full_label(row))),
            share(Metric::SelfCoverage, "self"),
            share(Metric::Coverage, "total"),
            (rows.len() > 1).then(|| format!("one of {} loops with these lines", rows.len())),
        ]),
    }
}
