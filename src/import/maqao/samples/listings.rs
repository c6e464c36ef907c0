//! The assembly listings of a module, which give each offset its address and its source line.

use std::collections::BTreeMap;

use super::files::RunFiles;
use super::symbols::FunctionSymbol;
use crate::import::maqao::details::read_details;
use crate::import::{File, ReadContext};
use crate::report::{Report, RowId};

const PAGE_BYTES: u64 = 4096;
/// No instruction is longer.
const LONGEST_INSTRUCTION: u64 = 15;

/// A file and a line.
pub type Line = (String, u32);
type Listing = Vec<(u64, Option<Line>)>;

#[derive(Default)]
pub struct Listings {
    /// What is added to an offset to give its address. No raw file holds it.
    shift: Option<u64>,
    /// By address.
    instructions: BTreeMap<u64, Option<Line>>,
}

impl Listings {
    /// Reads the listings of these functions of a module, each with its row.
    pub fn read(
        module: &str,
        functions: &[(&FunctionSymbol, Option<RowId>)],
        report: &Report,
        files: &RunFiles,
        context: &ReadContext,
    ) -> Self {
        let mut wanted: Vec<(&File, Option<u64>)> = Vec::new();
        let mut without_file = Vec::new();
        for &(function, row) in functions {
            let found = listing_files(module, function, files);
            without_file.extend(
                row.filter(|_| found.is_empty())
                    .map(|row| (row, function.first_offset())),
            );
            wanted.extend(found);
        }
        wanted.sort_by_key(|(file, _)| file.position());
        let mut listings: Vec<(Listing, Option<u64>)> = Vec::new();
        for (file, first_offset) in wanted {
            listings.extend(file.text().ok().map(|text| (parse(&text), first_offset)));
        }
        listings.extend(from_pages(&without_file, report, files, context));

        let shifts = listings.iter().filter_map(|(listing, first_offset)| {
            let first_address = listing.iter().map(|&(address, _)| address).min()?;
            first_address.checked_sub((*first_offset)?)
        });
        Self {
            shift: commonest_shift(shifts),
            instructions: listings
                .into_iter()
                .flat_map(|(listing, _)| listing)
                .collect(),
        }
    }

    pub fn address(&self, offset: u64) -> Option<u64> {
        offset.checked_add(self.shift?)
    }

    pub fn line_at(&self, address: u64) -> Option<&Line> {
        self.instructions.get(&address)?.as_ref()
    }

    /// The line of the call that returns to an address.
    pub fn line_before(&self, address: u64) -> Option<&Line> {
        let (_, line) = self
            .instructions
            .range(address.saturating_sub(LONGEST_INSTRUCTION)..address)
            .next_back()?;
        line.as_ref()
    }
}

/// The function's listing, or else those of its loops. Each comes with the offset of its code.
fn listing_files<'a>(
    module: &str,
    function: &FunctionSymbol,
    files: &RunFiles<'a>,
) -> Vec<(&'a File, Option<u64>)> {
    if let Some(file) = files.listing(&format!("fct_{module}_{}", function.id)) {
        return vec![(file, function.first_offset())];
    }
    let of_loops = function.loops.iter().filter_map(|inner| {
        let first_offset = inner.ranges.iter().map(|range| *range.start()).min();
        Some((
            files.listing(&format!("{module}_{}", inner.id))?,
            first_offset,
        ))
    });
    of_loops.collect()
}

/// A folder without `static_data/` has the same instructions on its pages.
fn from_pages(
    functions: &[(RowId, Option<u64>)],
    report: &Report,
    files: &RunFiles,
    context: &ReadContext,
) -> Vec<(Listing, Option<u64>)> {
    let rows: Vec<RowId> = functions.iter().map(|&(row, _)| row).collect();
    let details = read_details(report, files.pages, &rows, context);
    let listings = functions.iter().filter_map(|&(row, first_offset)| {
        let page = details.of(row)?;
        let listing = page.assembly.iter().map(|instruction| {
            let line = instruction
                .place
                .map(|place| (page.source[place.file].path.clone(), place.line));
            (instruction.address, line)
        });
        Some((listing.collect(), first_offset))
    });
    listings.collect()
}

/// Lines of `0x1ff3;/path/sobel.c:26;MOV …`. MAQAO 2.12 separates them with `::`.
fn parse(text: &str) -> Listing {
    let instructions = text.lines().filter_map(|line| {
        let line = line.strip_prefix("0x")?;
        let (address, rest) = line.split_at(line.find([';', ':'])?);
        let separator = if rest.starts_with(';') { ";" } else { "::" };
        let source = rest.split(separator).nth(1)?.rsplit_once(':');
        let line = source.and_then(|(file, line)| {
            Some((file.to_owned(), line.parse().ok().filter(|&line| line > 0)?))
        });
        Some((u64::from_str_radix(address, 16).ok()?, line))
    });
    instructions.collect()
}

/// The shift is whole pages. Some listings do not start at their code's first offset.
fn commonest_shift(shifts: impl Iterator<Item = u64>) -> Option<u64> {
    let mut counts: BTreeMap<u64, usize> = BTreeMap::new();
    for shift in shifts.filter(|shift| shift.is_multiple_of(PAGE_BYTES)) {
        *counts.entry(shift).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(shift, _)| shift)
}
