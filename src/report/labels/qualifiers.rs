//! Qualifiers that distinguish functions with the same short name.

use rustc_hash::FxHashMap;

use crate::report::{Report, RowId};

const LONGEST_WORD: usize = 40;

/// One of several functions whose labels are the same so far.
pub struct AmbiguousFunction<'a> {
    pub report: &'a Report,
    pub row: RowId,
    /// `None` where the label is not the function's name, so that no word of the name would help.
    pub signature: Option<&'a str>,
}

/// Gives a possible addition to the label of each function.
pub type Qualifier = fn(&[AmbiguousFunction]) -> Vec<Option<String>>;

/// In order of preference. Signatures are tried again last, since a smaller set may differ at a
/// later word.
pub const QUALIFIERS: [Qualifier; 6] = [
    modules,
    locations,
    own_words,
    first_different_words,
    hottest_loops,
    first_different_words,
];

fn modules(functions: &[AmbiguousFunction]) -> Vec<Option<String>> {
    let modules = functions
        .iter()
        .map(|function| function.report.module(function.row));
    modules
        .map(|module| (!module.is_empty()).then(|| module.to_owned()))
        .collect()
}

fn locations(functions: &[AmbiguousFunction]) -> Vec<Option<String>> {
    functions
        .iter()
        .map(|function| {
            function
                .signature
                .and_then(|_| function.report.location(function.row))
        })
        .collect()
}

fn hottest_loops(functions: &[AmbiguousFunction]) -> Vec<Option<String>> {
    let sites = functions
        .iter()
        .map(|function| function.report.site(function.row));
    sites
        .map(|site| Some(format!("loop {}", site?.id)))
        .collect()
}

/// `None` unless every function has one.
fn signatures<'a>(functions: &[AmbiguousFunction<'a>]) -> Option<Vec<&'a [u8]>> {
    functions
        .iter()
        .map(|function| function.signature.map(str::as_bytes))
        .collect()
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !is_in_word(byte))
        .filter(|word| !word.is_empty())
}

fn as_addition(word: &[u8]) -> Option<String> {
    (word.len() <= LONGEST_WORD).then(|| String::from_utf8_lossy(word).into_owned())
}

/// The first word of each signature that no other has, such as the kernel of a template.
fn own_words(functions: &[AmbiguousFunction]) -> Vec<Option<String>> {
    let Some(signatures) = signatures(functions) else {
        return vec![None; functions.len()];
    };
    // `None` once a second signature has the word.
    let mut owners: FxHashMap<&[u8], Option<usize>> = FxHashMap::default();
    for (index, signature) in signatures.iter().enumerate() {
        for word in words(signature) {
            let owner = owners.entry(word).or_insert(Some(index));
            if *owner != Some(index) {
                *owner = None;
            }
        }
    }
    signatures
        .iter()
        .map(|signature| {
            let mut own_words = words(signature).filter(|word| owners[word].is_some());
            own_words.find_map(as_addition)
        })
        .collect()
}

/// The first word at which the signatures differ: a parameter's type, or a template argument.
fn first_different_words(functions: &[AmbiguousFunction]) -> Vec<Option<String>> {
    let Some(signatures) = signatures(functions) else {
        return vec![None; functions.len()];
    };
    let shared = common_prefix(&signatures);
    let last_gap = shared.iter().rposition(|byte| !is_in_word(byte));
    let word_start = last_gap.map_or(0, |at| at + 1);
    signatures
        .iter()
        .map(|signature| as_addition(words(&signature[word_start..]).next()?))
        .collect()
}

fn common_prefix<'a>(texts: &[&'a [u8]]) -> &'a [u8] {
    let mut prefix = texts[0];
    for text in texts {
        let length = prefix.iter().zip(*text).take_while(|(a, b)| a == b).count();
        prefix = &prefix[..length];
    }
    prefix
}
