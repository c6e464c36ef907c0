//! Searches what is sent for every user, host, folder and argument of the original.
//!
//! The names are collected here from the raw texts, without the code that hides them.

use std::collections::BTreeSet;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::support::*;
use crate::document::OpenReport;
use crate::document::workspace::Workspace;
use crate::import::{ReadContext, hot_rows};
use crate::report::Report;
use crate::store::link;
use crate::store::private::{self, Consent};

/// A shorter name is found by chance among the numbers.
const SHORTEST_NAME: usize = 3;

/// The inflated bytes of the link, as text.
pub fn sent_text(workspace: &Workspace, consent: Consent) -> String {
    let cleared = private::clear(workspace, consent, &ReadContext::default()).unwrap();
    let fragment = link::encode(&cleared.workspace);
    let deflated = URL_SAFE_NO_PAD.decode(&fragment["v2=".len()..]).unwrap();

    // The stream lacks its start: a zlib header, and the dictionary as a stored block.
    let dictionary = include_bytes!("../store/v2/dictionary.txt");
    let length = dictionary.len() as u16;
    let (length, check) = (length.to_le_bytes(), (!length).to_le_bytes());
    let stream = [&[0x78, 1, 0][..], &length, &check, dictionary, &deflated].concat();
    let mut bytes = Vec::new();
    let mut inflater = flate2::read::ZlibDecoder::new(&stream[..]);
    inflater.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes[dictionary.len()..]).replace("\\n", "\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_-.+".contains(c));
    words.map(|word| word.trim_matches('.'))
}

/// What must not be sent of one report.
#[derive(Default)]
struct Secrets {
    /// Hosts, users, and whole arguments and comments.
    names: BTreeSet<String>,
    /// Each folder of each path.
    folders: BTreeSet<String>,
}

impl Secrets {
    fn of(open: &OpenReport) -> Self {
        let (mut secrets, source) = (Self::default(), &open.report.raw);
        let values = source.facts.iter().map(|fact| &*fact.value);
        let runs = source.runs.iter().map(String::as_str);
        for text in values.chain(runs).chain(source.strings.iter()) {
            text.split([' ', '\n'])
                .for_each(|word| secrets.add_path(word));
        }
        for fact in &source.facts {
            let settings = fact.value.split(" · ").filter_map(|it| it.split_once(": "));
            for (label, value) in settings.chain([(&*fact.label, &*fact.value)]) {
                secrets.add_fact(label, value);
            }
        }
        for (_, details) in open.details.iter() {
            for file in &details.source {
                secrets.add_path(&file.path);
            }
            let processes = details.threads.iter().flat_map(|run| &run.processes);
            let hosts = processes.map(|process| process.host.clone());
            secrets.names.extend(hosts);
        }
        secrets
    }

    fn add_fact(&mut self, label: &str, value: &str) {
        let value = value.trim_start_matches("<executable>");
        let value = value.trim_start_matches("<binary>").trim();
        if label.ends_with("Command") || ["Machine", "Comments", "Dataset"].contains(&label) {
            self.names.insert(value.to_owned());
        }
        if label.ends_with("Command") {
            let is_name = |word: &&str| word.starts_with(char::is_alphabetic);
            self.names
                .extend(words(value).filter(is_name).map(str::to_owned));
        }
    }

    fn add_path(&mut self, word: &str) {
        let folders = Vec::from_iter(word.split('/').rev().skip(1));
        if folders.len() < 2 {
            return;
        }
        let users = folders
            .windows(2)
            .filter(|pair| ["home", "user"].contains(&pair[1]));
        self.names.extend(users.map(|pair| pair[0].to_owned()));
        self.folders.extend(folders.into_iter().map(str::to_owned));
    }
}

/// The words that are meant to be sent: those of the table, the labels and MAQAO's checks.
fn public_words(report: &Report) -> BTreeSet<String> {
    let source = &report.raw;
    let mut texts = Vec::new();
    for row in report.rows() {
        let files = report.text(report.row(row).ranges).lines();
        let names = files.chain([report.name(row), report.module(row)]);
        texts.extend(names.filter_map(|name| name.rsplit('/').next().map(str::to_owned)));
    }
    for info in &source.run_infos {
        texts.extend(info.program.clone());
        texts.extend(info.compiler.iter().map(|compiler| compiler.name.clone()));
    }
    texts.extend(source.facts.iter().map(|fact| fact.label.clone()));
    texts.push(format!("{:?}", source.summary));
    let words = texts.iter().flat_map(|text| words(text));
    words.map(str::to_owned).collect()
}

/// Fails on a leak. Returns how many names were looked for.
fn assert_nothing_leaks(open: &OpenReport) -> usize {
    let (title, mut open) = (&open.title, open.clone());
    open.read_details(&hot_rows(&open.report));
    // Titles are sent, and are mostly made of folders.
    open.title = "title".to_owned();
    let (Secrets { names, folders }, public) = (Secrets::of(&open), public_words(&open.report));
    let is_telling = |name: &&String| name.len() >= SHORTEST_NAME && !public.contains(*name);
    let names = Vec::from_iter(names.iter().filter(is_telling));
    let workspace = Workspace::new(crate::document::Document::new(vec![open]));

    for (details, code) in [(false, false), (true, false), (true, true)] {
        let consent = Consent {
            paths: false,
            details,
            code,
        };
        let sent = sent_text(&workspace, consent);
        let sent_words: BTreeSet<&str> = words(&sent).collect();
        let has_word = |name: &&String| sent_words.contains(name.as_str());
        let has_phrase = |name: &&String| words(name).count() > 1 && sent.contains(*name);
        let mut leaks = Vec::from_iter(names.iter().copied().filter(has_phrase));
        // Advice and source code have ordinary words, such as `data`, that folders are called too.
        let is_ordinary = |name: &&String| details && name.chars().all(|c| c.is_ascii_lowercase());
        let is_in_path = |name: &&String| sent.contains(&format!("/{name}/"));
        let all = || {
            names
                .iter()
                .copied()
                .chain(folders.iter().filter(is_telling))
        };
        leaks.extend(all().filter(|name| has_word(name) && !is_ordinary(name)));
        leaks.extend(
            all()
                .chain(&folders)
                .filter(|name| !name.is_empty() && is_in_path(name)),
        );
        assert!(leaks.is_empty(), "{title}, {consent:?}: {leaks:?}");
    }
    names.len() + folders.len()
}

fn assert_folder_leaks_nothing(folder: &std::path::Path) {
    let workspace = crate::disk::open(folder).unwrap().workspace;
    let reports = workspace.document.reports();
    let names: usize = reports.iter().map(assert_nothing_leaks).sum();
    assert!(names > 0, "{} has no private name", folder.display());
    println!(
        "Privacy: none of {names} names of {} reports is sent.",
        reports.len()
    );
}

#[test]
fn no_name_of_a_case_or_the_example_is_sent() {
    for folder in ["tests/cases/names-in-commands", "samples/heat.tar.gz"] {
        assert_folder_leaks_nothing(&path(folder));
    }
}

#[test]
#[ignore = "needs a folder of real reports"]
fn no_name_of_the_corpus_is_sent() {
    assert_folder_leaks_nothing(&super::corpus::experiments());
}

#[test]
fn a_category_that_is_a_librarys_path_loses_its_folders() {
    let table = "Name\tModule\tCoverage (%)\tCategories\n○get\tlibpy.so\t100\t/home/ada/lib/libpy.so (%): 99.5 System (%): 0.5\n";
    let sent = sent_text(&open(table).unwrap(), Consent::default());
    assert!(
        sent.contains("/libpy.so (%): 99.5 System (%): 0.5") && !sent.contains("ada"),
        "{sent}"
    );
}
