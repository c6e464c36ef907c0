//! Stand-ins such as `<folder1>`, `<user1>` and `<host1>`.
//!
//! Equal names get the same one in all reports, so runs that differed in their machine or their
//! input still differ, and those that agreed still agree.

use rustc_hash::{FxHashMap, FxHashSet};

use super::paths;
use crate::document::OpenReport;
use crate::symbol::CUT_MARK;

/// What is followed by a name, in a command or among a run's settings.
const BEFORE_HOSTS: [&str; 9] = [
    "-host",
    "--host",
    "-hosts",
    "--hosts",
    "-H",
    "--nodelist",
    "HOST",
    "HOSTNAME",
    "SLURM_NODELIST",
];
const BEFORE_USERS: [&str; 5] = ["USER", "USERNAME", "LOGNAME", "--account", "--mail-user"];

/// A shorter name would be found in texts that have nothing to do with it.
const SHORTEST_NAME: usize = 3;
/// Each is looked for in every text. An experiment has a handful.
const MOST_NAMES: usize = 500;

#[derive(Default)]
pub struct Aliases {
    /// Users and hosts with their stand-ins, the longest first.
    names: Vec<(String, String)>,
    folders: FxHashMap<String, String>,
    /// The tables show these names, so a path that ends in one may keep it.
    modules: FxHashSet<String>,
    /// All that has a stand-in, in the order in which it was met.
    hidden: Vec<String>,
}

impl Aliases {
    /// Learns the users and hosts that the reports name.
    pub fn new(reports: &[OpenReport]) -> Self {
        let mut aliases = Self::default();
        for OpenReport { report, .. } in reports {
            for run in report.runs() {
                let machines = run.info().machine.as_deref().unwrap_or_default();
                aliases.learn("host", machines);
            }
            for fact in &report.source.facts {
                aliases.learn_from_settings(&fact.value);
                if BEFORE_USERS.contains(&&*fact.label) {
                    aliases.learn("user", &fact.value);
                }
            }
            let facts = report.source.facts.iter().map(|fact| &*fact.value);
            let runs = report.runs().map(|run| run.name());
            for text in facts.chain(runs).chain(report.source.strings.iter()) {
                if text.contains('/') {
                    paths::users(text).for_each(|user| aliases.learn("user", user));
                }
            }
            for row in report.functions() {
                if !aliases.modules.contains(report.module(row)) {
                    aliases.modules.insert(report.module(row).to_owned());
                }
            }
        }
        aliases
    }

    fn learn_from_settings(&mut self, text: &str) {
        let words = || text.split([' ', '=']).filter(|word| !word.is_empty());
        for (key, value) in words().zip(words().skip(1)) {
            let key = key.trim_end_matches(':');
            if BEFORE_HOSTS.contains(&key) {
                self.learn("host", value);
            } else if BEFORE_USERS.contains(&key) {
                self.learn("user", value);
            }
        }
    }

    /// `list` may be `node1:4,node2:4`.
    fn learn(&mut self, kind: &str, list: &str) {
        for name in list.split([',', ';', ':', ' ']) {
            let is_name = name.len() >= SHORTEST_NAME && name.starts_with(char::is_alphanumeric);
            let is_new = self.names.iter().all(|(known, _)| known != name);
            if !is_name || !is_new || name.parse::<u32>().is_ok() || self.names.len() == MOST_NAMES
            {
                continue;
            }
            let of_kind = self.names.iter().filter(|(_, alias)| alias.contains(kind));
            let alias = format!("<{kind}{}>", of_kind.count() + 1);
            let place = self
                .names
                .partition_point(|(known, _)| known.len() >= name.len());
            self.names.insert(place, (name.to_owned(), alias));
            self.hidden.push(name.to_owned());
        }
    }

    pub fn into_hidden(self) -> Vec<String> {
        self.hidden
    }

    /// The text without folders, users and hosts.
    pub fn hide(&mut self, text: &str) -> String {
        let without_paths = self.hide_paths(text);
        self.hide_names(&without_paths)
    }

    pub fn hide_names(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, alias) in &self.names {
            if text.contains(name) {
                text = replace_word(&text, name, alias);
            }
        }
        text
    }

    pub fn hide_paths(&mut self, text: &str) -> String {
        self.hide_paths_if(text, |_| true)
    }

    /// A function's name may have a `/` of its own, as Go's have.
    pub fn hide_in_function(&mut self, name: &str) -> String {
        self.hide_paths_if(name, |path| {
            paths::is_rooted(path) || paths::has_known_extension(path)
        })
    }

    /// Each line is a path with its line numbers.
    pub fn hide_in_ranges(&mut self, ranges: &str) -> String {
        let lines = ranges.split('\n').map(|line| match line.rsplit_once('/') {
            Some((folder, place)) => format!("{}/{place}", self.folder(folder)),
            None => line.to_owned(),
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn hide_paths_if(&mut self, text: &str, is_private: fn(&str) -> bool) -> String {
        // The mark says that the text is cut, so it stays, and is no part of a last path.
        let uncut = text.strip_suffix(CUT_MARK).unwrap_or(text);
        let (mut hidden, mut end) = (String::new(), 0);
        for path in paths::find(uncut) {
            if is_private(&text[path.clone()]) {
                hidden += &text[end..path.start];
                hidden += &self.path(&text[path.clone()]);
                end = path.end;
            }
        }
        hidden + &text[end..]
    }

    /// A path keeps its last name only if that is surely a file's.
    fn path(&mut self, path: &str) -> String {
        match path.rsplit_once('/') {
            Some((folder, name))
                if paths::has_known_extension(name) || self.modules.contains(name) =>
            {
                format!("{}/{name}", self.folder(folder))
            }
            _ => self.folder(path),
        }
    }

    fn folder(&mut self, folder: &str) -> String {
        let is_stand_in = folder.starts_with("<folder") && !folder.contains('/');
        if is_stand_in || matches!(folder, "" | "." | "..") {
            return folder.to_owned();
        }
        let number = self.folders.len() + 1;
        let alias = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            self.hidden.push(folder.to_owned());
            format!("<folder{number}>")
        });
        alias.clone()
    }
}

/// Replaces a name where it is not part of a longer word, or a processor as in `-march=knl`.
fn replace_word(text: &str, name: &str, alias: &str) -> String {
    let (mut replaced, mut end) = (String::new(), 0);
    for (start, _) in text.match_indices(name) {
        let (before, after) = (&text[..start], &text[start + name.len()..]);
        let is_joined =
            before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        let is_processor = ["arch=", "tune=", "cpu="]
            .iter()
            .any(|option| before.ends_with(option));
        if !is_joined && !is_processor {
            replaced.extend([&text[end..start], alias]);
            end = start + name.len();
        }
    }
    replaced + &text[end..]
}
