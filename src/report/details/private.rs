//! Details without what should not leave the machine: folders, hosts and the program itself.

use std::sync::Arc;

use super::code::base_name;
use super::{CqaPath, Details, Gap, RowDetails, Summary, Topic};

/// Whether source and assembly go along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Included,
    LeftOut,
}

impl Details {
    /// A copy in which files have no folders, and hosts are `node 1`, `node 2` and so on.
    pub fn for_sharing(&self, code: Code) -> Self {
        let mut hosts = Vec::new();
        let mut shared = Self::default();
        for (row, details) in self.iter() {
            let mut details = RowDetails::clone(details);
            details.remove_folders();
            details.number_hosts(&mut hosts);
            if code == Code::LeftOut {
                details.remove_code();
            }
            shared.insert(row, Arc::new(details));
        }
        shared
    }
}

impl Summary {
    /// A check may quote compiler options.
    pub fn remove_folders(&mut self) {
        for check in &mut self.checks {
            remove_folders(&mut check.verdict);
            remove_folders(&mut check.explanation);
        }
    }
}

impl RowDetails {
    fn remove_folders(&mut self) {
        for file in &mut self.source {
            file.path = file.name().to_owned();
        }
        for frame in self.callers.iter_mut().flat_map(|chain| &mut chain.frames) {
            frame.file = base_name(&frame.file).to_owned();
            frame.module = base_name(&frame.module).to_owned();
        }
        self.cqa.paths.iter_mut().for_each(CqaPath::remove_folders);
    }

    /// `hosts` are those met so far, so that a process stays the same from row to row.
    fn number_hosts(&mut self, hosts: &mut Vec<String>) {
        let processes = self.threads.iter_mut().flat_map(|run| &mut run.processes);
        for process in processes.filter(|process| !process.host.is_empty()) {
            let known = hosts.iter().position(|host| *host == process.host);
            let index = known.unwrap_or(hosts.len());
            if known.is_none() {
                hosts.push(process.host.clone());
            }
            process.host = format!("node {}", index + 1);
        }
    }

    fn remove_code(&mut self) {
        let has_lines = self.source.iter().any(|file| !file.lines.is_empty());
        if has_lines || !self.assembly.is_empty() {
            self.gaps.push(Gap::CodeLeftOut);
        }
        self.source.iter_mut().for_each(|file| file.lines.clear());
        self.assembly.clear();
        for path in &mut self.cqa.paths {
            path.advice.retain(|advice| advice.topic != Topic::Assembly);
        }
    }
}

impl CqaPath {
    fn remove_folders(&mut self) {
        remove_folders(&mut self.introduction.0);
        for advice in &mut self.advice {
            remove_folders(&mut advice.text.0);
            remove_folders(&mut advice.details.0);
            remove_folders(&mut advice.workaround.0);
        }
        for figure in &mut self.figures.all {
            remove_folders(&mut figure.value);
        }
    }
}

/// Cuts each line from the start of its first path to its last `/`, since a folder's name may hold
/// spaces. Of two paths on one line, only the second's name is left.
fn remove_folders(text: &mut String) {
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        match start_of_path(line) {
            Some(start) => kept.extend([&line[..start], base_name(line)]),
            None => kept.push_str(line),
        }
    }
    *text = kept;
}

fn start_of_path(line: &str) -> Option<usize> {
    let mut start = 0;
    for word in line.split_inclusive([' ', '\t', '(', '"', '\'', '=', ',']) {
        if is_path(word.trim_end()) {
            return Some(start);
        }
        start += word.len();
    }
    None
}

/// Tells `/home/a`, `-I../b` and `src/c.f90:12` from `ADD/SUB`, `and/or` and a lone `/`.
fn is_path(word: &str) -> bool {
    let Some((first, _)) = word.split_once('/') else {
        return false;
    };
    let is_rooted = matches!(first, "" | "." | ".." | "~" | "-I" | "-L") || first.ends_with("..");
    let names_a_file = base_name(word).trim_end_matches('.').contains('.');
    word.len() > 1 && (is_rooted || names_a_file)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_folders(text: &str) -> String {
        let mut text = text.to_owned();
        remove_folders(&mut text);
        text
    }

    #[test]
    fn folders_go_even_with_spaces_in_them() {
        let text = "The loop is defined in /home/a/My Work/k.c:25-27.\n• src/b/k.h:3\n";
        assert_eq!(
            without_folders(text),
            "The loop is defined in k.c:25-27.\n• k.h:3\n"
        );
    }

    #[test]
    fn a_slash_in_a_sentence_stays() {
        let text = "Presence of both ADD/SUB and MUL, 1 / 2 of loads and/or stores (GB/s @ 1GHz).";
        assert_eq!(without_folders(text), text);
    }
}
