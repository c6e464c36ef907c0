//! A row's source as a listing: its own file, then the inlined ones.
//!
//! A library function has none, so the lines that call it are listed in its place.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::files::{RowFile, files_of};
use super::lines::{FileQuestion, LineFinder};
use super::listing::focus;
use super::{
    Availability, CodeLineId, LineKind, ListedLine, ListingContent, OwnSources, Place, RowCode,
};
use super::{call_sites, file_name, margin, remarks, routines, shares};
use crate::view::format;
use crate::view::syntax::{Language, Syntax};

/// The lines shown on either side of an inlined line or a call.
const CONTEXT_LINES: u32 = 3;
/// In characters. Generated code can have a megabyte on a line.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowSource {
    /// Empty if no line is known.
    pub listing: Arc<ListingContent>,
    /// The name and the first line of each listed file.
    pub files: Vec<(String, CodeLineId)>,
    /// The names of the row's files of which no line is known.
    pub missing: Vec<String>,
    pub remarks: Vec<String>,
    pub questions: Vec<FileQuestion>,
    /// The user's files that would be shown if they were read.
    pub unread: Vec<usize>,
    /// Something is wrong with the row's page, which may be why it has no source.
    pub has_gap: bool,
}

impl RowSource {
    pub fn new(code: &RowCode, own: &OwnSources) -> Self {
        let mut finder = LineFinder::new(code, own);
        let (mut source, mut listing) = (Self::default(), ListingContent::default());
        let files = files_of(code);
        let function = code.report().function_of(code.row);
        for (position, file) in files.iter().enumerate() {
            let mut lines = finder.lines(file, function);
            if position > 0 {
                lines.retain(|&number, _| file.is_near(number, CONTEXT_LINES));
            }
            let heading = (position > 0).then_some("Inlined from");
            let start = source.add_file(&mut listing, code, file, &lines, heading);
            remarks::insert(&mut listing, start, file.path, code);
            margin::mark_loops(&mut listing, start, file.path, code);
        }
        listing.caption = files.first().map_or("", |at| file_name(at.path)).to_owned();
        if listing.lines.is_empty() {
            source.add_call_sites(&mut listing, code, &mut finder);
        } else {
            shares::mark_source(&mut listing, code);
        }
        listing.focus = focus(&listing.lines);
        Self {
            listing: Arc::new(listing),
            remarks: finder.remarks,
            questions: finder.questions,
            unread: finder.unread,
            has_gap: code.details().is_some_and(|page| !page.gaps.is_empty()),
            ..source
        }
    }

    /// Returns where its lines start.
    fn add_file(
        &mut self,
        listing: &mut ListingContent,
        code: &RowCode,
        file: &RowFile,
        lines: &BTreeMap<u32, &str>,
        heading: Option<&str>,
    ) -> usize {
        let name = file_name(file.path);
        if lines.is_empty() {
            self.missing.push(name.to_owned());
            return listing.lines.len();
        }
        if let Some(heading) = heading {
            let text = format!("{heading} {name}");
            listing.lines.push(remark(LineKind::File, text));
        }
        let (start, path) = (listing.lines.len(), Arc::from(file.path));
        // An excerpt from deep in a nest would start far to the right.
        let indent = heading.map_or(0, |_| common_indent(lines));
        let numbers = Vec::from_iter(lines.keys().copied());
        let routines = match heading {
            None => routines::starts(code, file.path, &numbers),
            Some(_) => BTreeMap::new(),
        };
        let mut previous = None;
        for stretch in numbers.chunk_by(|a, b| b - a == 1) {
            if let Some(skipped) = previous.map(|previous| stretch[0] - previous - 1) {
                let text = format!("{} not shown", format::count(skipped as usize, "line"));
                listing.lines.push(remark(LineKind::Gap, text));
            }
            if let Some(&function) = routines.get(&stretch[0]) {
                let name = code.report().full_label(function);
                listing.lines.push(remark(LineKind::Routine, name));
            }
            let texts = Vec::from_iter(stretch.iter().map(|number| lines[number]));
            let syntaxes = Syntax::of_lines(Language::of_path(file.path), &texts);
            for ((&number, text), syntax) in stretch.iter().zip(texts).zip(syntaxes) {
                let text = text.get(indent..).unwrap_or_default();
                let line = code_line(&path, number, text, file.is_near(number, 0));
                listing.lines.push(ListedLine { syntax, ..line });
            }
            previous = stretch.last().copied();
        }
        let first = &listing.lines[start + focus(&listing.lines[start..]).start];
        self.files.push((name.to_owned(), first.id.clone()));
        start
    }

    fn add_call_sites(
        &mut self,
        listing: &mut ListingContent,
        code: &RowCode,
        finder: &mut LineFinder,
    ) {
        let sites = call_sites::all(code);
        for (position, site) in sites.iter().enumerate() {
            let is_in_file = |other: &&call_sites::CallingLine| other.path == site.path;
            if sites[..position].iter().any(|other| is_in_file(&other)) {
                continue;
            }
            let calls = sites.iter().filter(is_in_file);
            let file = RowFile {
                path: site.path,
                ranges: calls.clone().map(|call| (call.line, call.line)).collect(),
            };
            let mut lines = finder.lines(&file, site.function);
            lines.retain(|&number, _| file.is_near(number, CONTEXT_LINES));
            let start = self.add_file(listing, code, &file, &lines, Some("Called from"));
            for line in &mut listing.lines[start..] {
                let number = line.id.place.as_ref().map(|place| place.line);
                let call = calls.clone().find(|call| Some(call.line) == number);
                line.share = (call.and_then(|call| call.share))
                    .map(format::percent)
                    .unwrap_or_default();
            }
        }
        if !listing.lines.is_empty() {
            listing.caption = "of its callers, with the share of its samples from each".to_owned();
        }
    }

    /// A listed line, by the name of its file.
    pub fn line_at(&self, name: &str, number: u32) -> Option<CodeLineId> {
        let is_there = |place: &Place| place.line == number && file_name(&place.path) == name;
        let mut ids = self.listing.lines.iter().map(|line| &line.id);
        ids.find(|id| id.place.as_ref().is_some_and(is_there))
            .cloned()
    }

    /// The message about missing source. `None` if nothing is missing, or a file is being chosen or
    /// read.
    pub fn lack(&self, availability: Availability) -> Option<String> {
        let is_empty = self.listing.lines.is_empty();
        let is_being_chosen = self.questions.iter().any(|asked| asked.chosen.is_none());
        if is_being_chosen || !self.unread.is_empty() || !is_empty && self.missing.is_empty() {
            return None;
        }
        let names = Vec::from_iter(self.missing.iter().map(String::as_str));
        Some(if is_empty && availability != Availability::Read {
            availability.sentence(false).to_owned()
        } else if names.is_empty() && self.has_gap {
            "No source was read for this code.".to_owned()
        } else if names.is_empty() {
            "The report has no source for this code: it is a library's, or was built without -g."
                .to_owned()
        } else {
            let names = format::some_of(&names);
            format!("The report does not include {names}. Drop your copy here to see it.")
        })
    }
}

/// In bytes. Blank lines do not count.
fn common_indent(lines: &BTreeMap<u32, &str>) -> usize {
    let written = lines.values().filter(|text| !text.trim_ascii().is_empty());
    let indents = written.map(|text| text.len() - text.trim_ascii_start().len());
    indents.min().unwrap_or(0)
}

fn remark(kind: LineKind, text: String) -> ListedLine {
    ListedLine {
        kind,
        text,
        ..ListedLine::default()
    }
}

fn code_line(path: &Arc<str>, number: u32, text: &str, is_own: bool) -> ListedLine {
    let place = Place {
        line: number,
        path: Arc::clone(path),
    };
    ListedLine {
        kind: if is_own {
            LineKind::Own
        } else {
            LineKind::Other
        },
        id: CodeLineId {
            place: Some(place),
            address: None,
        },
        number: number.to_string(),
        text: format::clipped(text.trim_end(), LONGEST_LINE),
        ..ListedLine::default()
    }
}
