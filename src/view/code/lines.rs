//! All the lines of a source file that are known, from MAQAO's pages and from the user's copy.

use std::collections::BTreeMap;

use super::files::RowFile;
use super::margin::loops_by_extent;
use super::source_check::{Mismatch, SourceCopy};
use super::{OwnSources, RowCode, file_name};
use crate::report::RowId;
use crate::symbol::LineRange;
use crate::view::format;

/// Several of the user's files may be the one that the report names.
#[derive(Clone, Debug, PartialEq)]
pub struct FileQuestion {
    /// As the report has it.
    pub path: String,
    /// The position of each among the user's files, and its path.
    pub candidates: Vec<(usize, String)>,
    pub chosen: Option<usize>,
}

impl FileQuestion {
    pub fn text(&self) -> String {
        let count = self.candidates.len();
        format!(
            "{count} of your files match {}. Which was profiled?",
            self.path
        )
    }

    /// The first option means no choice. The others are numbered, since files added one by one have
    /// no folders.
    pub fn options(&self) -> Vec<String> {
        let numbered = (1..).zip(&self.candidates);
        let paths = numbered.map(|(number, (_, path))| format!("{number}: {path}"));
        ["Choose…".to_owned()].into_iter().chain(paths).collect()
    }

    /// The index of the chosen option.
    pub fn position(&self) -> usize {
        let mut files = self.candidates.iter();
        let chosen = files.position(|&(file, _)| Some(file) == self.chosen);
        chosen.map_or(0, |position| position + 1)
    }

    pub fn answer(&self, position: usize, own: &mut OwnSources) {
        let chosen = self.candidates.get(position.wrapping_sub(1));
        own.choose(&self.path, chosen.map(|&(file, _)| file));
    }
}

/// Looks up the lines of source files, and collects remarks and questions for the user.
pub struct LineFinder<'a> {
    code: &'a RowCode,
    own: &'a OwnSources,
    /// How far the user's copies can be trusted.
    pub remarks: Vec<String>,
    pub questions: Vec<FileQuestion>,
    /// The user's files that are needed, and not read yet.
    pub unread: Vec<usize>,
}

impl<'a> LineFinder<'a> {
    pub fn new(code: &'a RowCode, own: &'a OwnSources) -> Self {
        Self {
            code,
            own,
            remarks: Vec::new(),
            questions: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// A file's lines by number. `function` is the one that the file was named for.
    ///
    /// A copy that contradicts the report is not used. Any other is marked as unchecked.
    pub fn lines(&mut self, file: &RowFile, function: RowId) -> BTreeMap<u32, &'a str> {
        let mut lines = self.lines_of_pages(file.path, function);
        let Some(text) = self.own_text(file.path) else {
            return lines;
        };
        let text = text.trim_start_matches('\u{feff}');
        let copy = SourceCopy {
            name: file_name(file.path),
            lines: text.lines().collect(),
        };
        let loops: Vec<LineRange> = loops_by_extent(self.code, file.path)
            .into_iter()
            .map(|(extent, _)| extent)
            .collect();
        match copy.mismatch(&lines, &file.ranges, &loops) {
            Some(mismatch) => self.remarks.push(refusal(copy.name, mismatch)),
            None => {
                self.remarks.push(unchecked(copy.name, lines.len()));
                lines.extend((1..).zip(text.lines()));
            }
        }
        lines
    }

    /// Without its folders, as in a shared report, a name may mean another file in another function.
    fn lines_of_pages(&self, path: &str, function: RowId) -> BTreeMap<u32, &'a str> {
        let (report, has_folders) = (self.code.report(), path.contains('/'));
        let mut lines = BTreeMap::new();
        for (row, page) in self.code.open.details().iter() {
            if has_folders || report.function_of(row) == function {
                let files = page.source.iter().filter(|file| file.path == path);
                let listed = files.flat_map(|file| &file.lines);
                lines.extend(listed.map(|line| (line.number, &*line.text)));
            }
        }
        lines
    }

    fn own_text(&mut self, path: &str) -> Option<&'a str> {
        let (candidates, chosen) = (self.own.candidates(path), self.own.matching(path));
        if candidates.len() > 1 {
            let with_path = |index| (index, self.own.file(index).path.as_str().to_owned());
            self.questions.push(FileQuestion {
                path: path.to_owned(),
                candidates: candidates.into_iter().map(with_path).collect(),
                chosen,
            });
        }
        match self.own.text(chosen?) {
            Some(Ok(text)) => return Some(text),
            Some(Err(reason)) => self.remarks.push(format!("{}: {reason}", file_name(path))),
            None => self.unread.extend(chosen),
        }
        None
    }
}

fn refusal(name: &str, mismatch: Mismatch) -> String {
    match mismatch {
        Mismatch::Differs(line) => format!(
            "Your {name} differs at line {line} from the one that was profiled, so only MAQAO's \
             lines are shown."
        ),
        Mismatch::TooShort(line) => format!(
            "Your {name} is not shown: it ends before line {line}, so it is not the file that was \
             profiled."
        ),
        Mismatch::NoCode(line) => format!(
            "Your {name} is not shown: a loop starts or ends at line {line}, where this file has \
             no code. It is not the file that was profiled."
        ),
    }
}

fn unchecked(name: &str, matching_lines: usize) -> String {
    if matching_lines == 0 {
        format!(
            "Your {name} is unchecked: the report has no source text to compare it with. If it was \
             edited after the build, the shares are on the wrong lines."
        )
    } else {
        let lines = format::count(matching_lines, "line");
        format!("Your {name} matches the {lines} in MAQAO's pages. The rest of it is unchecked.")
    }
}
