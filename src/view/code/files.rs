//! Which source files a row was compiled from.

use std::collections::{BTreeMap, BTreeSet};

use super::{RowCode, file_name};
use crate::document::OpenReport;
use crate::report::details::{RowDetails, SourceFile};
use crate::report::{Report, RowId, largest_first};
use crate::symbol::{LineRange, split_location};

/// A file that a row was compiled from.
pub struct RowFile<'a> {
    pub path: &'a str,
    /// The row's lines in it. They may be unknown.
    pub ranges: Vec<LineRange>,
}

/// The names of the source files that a report's table or details have.
pub fn named_files(open: &OpenReport) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for row in open.report.loops() {
        let ranges = table_ranges(&open.report, row);
        names.extend(ranges.into_iter().map(|(path, _)| file_name(path)));
    }
    for (_, page) in open.details.iter() {
        names.extend(page.source.iter().map(SourceFile::name));
    }
    for samples in open
        .details
        .runs()
        .filter_map(|(_, run)| run.samples.as_ref())
    {
        names.extend(samples.files.iter().map(|path| file_name(path)));
    }
    names
}

/// Whether two paths can be the same file. One without folders can be any file of its name.
pub fn is_same_file(a: &str, b: &str) -> bool {
    let (a_name, b_name) = (file_name(a), file_name(b));
    a == b || a_name == b_name && (a == a_name || b == b_name)
}

/// A loop's source ranges as the table has them: those of its tooltip, or else the one in its name.
fn table_ranges(report: &Report, row: RowId) -> Vec<(&str, LineRange)> {
    let listed = report.text(report.row(row).ranges).lines();
    let mut ranges: Vec<_> = listed
        .filter_map(|range| split_location(range.trim()))
        .collect();
    if let Some(site) = report.row(row).site.filter(|_| ranges.is_empty()) {
        ranges.extend(site.lines.map(|lines| (report.text(site.file), lines)));
    }
    ranges.retain(|(path, _)| !path.is_empty());
    ranges
}

/// The file in a loop's name, with its folders where the table or the loop's page has them.
pub fn path_of_loop(code: &RowCode, row: RowId) -> &str {
    let report = code.report();
    let name = report.row(row).site.map_or("", |at| report.text(at.file));
    let page = code.open.details().of(row);
    let of_page = page.into_iter().flat_map(|page| &page.source);
    let of_table = table_ranges(report, row).into_iter().map(|(path, _)| path);
    let mut paths = of_page.map(|file| &*file.path).chain(of_table);
    paths.find(|path| file_name(path) == name).unwrap_or(name)
}

/// The row's files: its own first, then the inlined ones.
pub fn files_of(code: &RowCode) -> Vec<RowFile<'_>> {
    let mut files = match code.details().filter(|page| !page.source.is_empty()) {
        Some(page) => page.source.iter().map(RowFile::of_page).collect(),
        None => files_in_table(code),
    };
    if files.is_empty() {
        return files_in_samples(code);
    }
    let main = main_path(code);
    if let Some(position) = files.iter().position(|file| is_same_file(file.path, main)) {
        let main = files.remove(position);
        files.insert(0, main);
    }
    files
}

/// A loop's file is in its name. A function's is that of its first instruction, or else of its
/// hottest loop.
fn main_path(code: &RowCode) -> &str {
    let report = code.report();
    let entry = code.details().filter(|_| report.is_function(code.row));
    let of_site = || report.site(code.row).map(|site| report.text(site.file));
    let of_entry = entry.and_then(|page| entry_path(page));
    of_entry.or_else(of_site).unwrap_or_default()
}

fn entry_path(page: &RowDetails) -> Option<&str> {
    let place = page.assembly.first()?.place?;
    Some(&page.source.get(place.file)?.path)
}

/// The table has no lines for a function, so its loops stand for it.
fn files_in_table(code: &RowCode) -> Vec<RowFile<'_>> {
    let report = code.report();
    let mut rows = vec![code.row];
    if report.is_function(code.row) {
        rows.extend(report.loops_of(code.row));
    }
    let mut files: Vec<RowFile> = Vec::new();
    let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (path, lines) in rows.into_iter().flat_map(|row| table_ranges(report, row)) {
        let same_name = by_name.entry(file_name(path)).or_default();
        match same_name
            .iter()
            .find(|&&index| is_same_file(files[index].path, path))
        {
            Some(&index) => files[index].ranges.push(lines),
            None => {
                same_name.push(files.len());
                files.push(RowFile {
                    path: in_full(code, report.function_of(code.row), path),
                    ranges: vec![lines],
                });
            }
        }
    }
    files
}

/// A function without loops has the lines on which it was sampled or made a call. Its own file is
/// taken to be the one with the most of them.
fn files_in_samples(code: &RowCode) -> Vec<RowFile<'_>> {
    let Some(samples) = code.open.samples() else {
        return Vec::new();
    };
    let mut lines: BTreeMap<&str, BTreeSet<u32>> = BTreeMap::new();
    let own = (samples.locations.iter()).filter(|at| samples.row_at(at) == Some(code.row));
    for place in own.filter_map(|location| location.place) {
        let of_file = lines.entry(&samples.files[place.file]).or_default();
        of_file.insert(place.line);
    }
    let files = largest_first(lines, |(_, lines)| lines.len() as f64).into_iter();
    files
        .map(|(path, lines)| RowFile {
            path,
            ranges: ranges_around(lines),
        })
        .collect()
}

/// Lines that are far apart are mostly of different functions, one inlined into the other.
fn ranges_around(lines: BTreeSet<u32>) -> Vec<LineRange> {
    const WIDEST_GAP: u32 = 12;
    let lines = Vec::from_iter(lines);
    let runs = lines.chunk_by(|a, b| b - a <= WIDEST_GAP);
    runs.map(|run| (run[0], run[run.len() - 1])).collect()
}

/// The full path of a file, as the pages of a function or of its loops give it.
pub fn in_full<'a>(code: &'a RowCode, function: RowId, path: &'a str) -> &'a str {
    let pages = code
        .open
        .details()
        .iter()
        .filter(|&(row, _)| code.report().function_of(row) == function)
        .map(|(_, page)| page);
    let mut paths = pages.flat_map(|page| &page.source).map(|file| &*file.path);
    paths.find(|full| is_same_file(full, path)).unwrap_or(path)
}

impl<'a> RowFile<'a> {
    fn of_page(file: &'a SourceFile) -> Self {
        let runs = file
            .lines
            .chunk_by(|a, b| a.number.checked_add(1) == Some(b.number));
        let mut ranges: Vec<LineRange> = runs
            .map(|run| (run[0].number, run[run.len() - 1].number))
            .collect();
        if ranges.is_empty() {
            ranges.extend(file.extent);
        }
        Self {
            path: &file.path,
            ranges,
        }
    }

    /// Whether a line is the row's, or at most `distance` lines from one.
    pub fn is_near(&self, line: u32, distance: u32) -> bool {
        self.ranges.iter().any(|&(first, last)| {
            (first.saturating_sub(distance)..=last.saturating_add(distance)).contains(&line)
        })
    }
}
