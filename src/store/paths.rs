//! File paths in a report, which often hold a user's name.

use crate::report::{Cells, Source, Text};

/// Every text that may hold a path. Names of functions and modules hold none.
fn texts(source: &Source) -> impl Iterator<Item = &str> {
    let of_columns = source
        .columns
        .iter()
        .flat_map(|column| match &column.cells {
            Cells::Texts(texts) => &texts[..],
            Cells::Numbers(_) => &[],
        });
    let mut seen = vec![false; source.strings.len()];
    let interned = source
        .rows
        .iter()
        .map(|row| row.ranges)
        .chain(of_columns.copied());
    let interned = interned.filter(move |text| !std::mem::replace(&mut seen[text.index()], true));
    let plain = source
        .runs
        .iter()
        .chain(source.facts.iter().map(|fact| &fact.value));
    interned
        .map(|text| source.strings.get(text))
        .chain(plain.map(String::as_str))
}

/// What stands before a path in a word such as `-I/home/a/b`, and the path.
fn split(word: &str) -> Option<(&str, &str)> {
    let (before, path) = word.split_at(word.find('/')?);
    let is_absolute = before.is_empty()
        || before.starts_with('-')
        || before.ends_with(['=', '"', '\'', ':', '(', '~', '.']);
    (is_absolute && path[1..].contains('/') && !path.starts_with("//")).then_some((before, path))
}

/// A path to show the user: one under a home directory if there is any.
pub fn example(source: &Source) -> Option<&str> {
    let paths = || {
        texts(source)
            .flat_map(str::split_whitespace)
            .filter_map(split)
            .map(|(_, path)| path)
    };
    paths()
        .find(|path| {
            ["/home/", "/users/", "/user/", "/Users/"]
                .iter()
                .any(|home| path.contains(home))
        })
        .or_else(|| paths().next())
}

/// Keeps of each path only a file name with a short extension: a folder may be a user's name.
fn redact(text: &str) -> String {
    let word = |word: &str| {
        let Some((before, path)) = split(word.trim_end()) else {
            return word.to_owned();
        };
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        let extension = name
            .trim_end_matches([':', ',', '"'])
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension);
        let is_file = (1..=3).contains(&extension.len())
            && !["home", "users", "Users"]
                .iter()
                .any(|home| folder.ends_with(home));
        format!(
            "{before}…/{}{}",
            if is_file { name } else { "" },
            &word[word.trim_end().len()..]
        )
    };
    let redacted: String = text
        .split_inclusive(char::is_whitespace)
        .map(word)
        .collect();
    let lost_its_cut_mark =
        text.ends_with(crate::symbol::CUT_MARK) && !redacted.ends_with(crate::symbol::CUT_MARK);
    if lost_its_cut_mark {
        redacted + crate::symbol::CUT_MARK
    } else {
        redacted
    }
}

pub fn leave_out(source: &mut Source) {
    let mut redacted: Vec<Option<Text>> = vec![None; source.strings.len()];
    let of_columns = source
        .columns
        .iter_mut()
        .flat_map(|column| match &mut column.cells {
            Cells::Texts(texts) => &mut texts[..],
            Cells::Numbers(_) => &mut [],
        });
    for text in source
        .rows
        .iter_mut()
        .map(|row| &mut row.ranges)
        .chain(of_columns)
    {
        *text = *redacted[text.index()]
            .get_or_insert_with(|| source.strings.intern(&redact(source.strings.get(*text))));
    }
    source
        .facts
        .iter_mut()
        .for_each(|fact| fact.value = redact(&fact.value));
    for (index, run) in source
        .runs
        .iter_mut()
        .enumerate()
        .filter(|(_, run)| redact(run) != **run)
    {
        let old = std::mem::replace(run, format!("run_{index}"));
        source
            .columns
            .iter_mut()
            .filter(|column| column.run == Some(index))
            .for_each(|column| column.label = column.label.replace(&old, run));
    }
    source
        .notes
        .iter_mut()
        .for_each(|note| note.message = redact(&note.message));
}
