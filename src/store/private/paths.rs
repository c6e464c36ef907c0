//! Finding the paths in a text, such as a command line or a compiler's options.

use std::ops::Range;

/// What ends a path that is not in quotes.
const BORDERS: [char; 14] = [
    ' ', '\t', '\n', '\r', '"', '\'', '=', ',', ';', ':', '(', ')', '[', ']',
];
/// Options that have a path joined to them, and the mark of a file of options.
const PREFIXES: [&str; 9] = [
    "-isystem", "-iquote", "-MF", "-I", "-L", "-J", "-B", "-o", "@",
];
/// How many words with no `/` a folder's name may have in its middle.
const MOST_INNER_WORDS: usize = 2;

/// A name that ends so is a file's. Any other could be a user's, as in `/scratch/j.doe`.
const EXTENSIONS: &str = "c cc cpp cxx c++ cu h hh hpp hxx inc inl tcc f for f77 f90 f95 f03 f08 rs go py s \
    o a so mod exe x out rsp sh lua txt dat raw bin csv json xml yaml in inp h5 html";

/// Where each path is, in order.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut paths = Vec::new();
    let mut from = 0;
    while let Some(slash) = text[from..].find('/').map(|offset| from + offset) {
        let start = text[from..slash]
            .rfind(BORDERS)
            .map_or(from, |border| from + border + 1);
        let word = &text[start..end_of_word(text, slash)];
        let path = without_prefix(word);
        let end = if is_path(path) || (path.len() < word.len() && path.len() > 1) {
            let start = start + word.len() - path.len();
            let end = end_of_path(text, start);
            paths.push(start_in_quotes(text, from, start)..end);
            end
        } else {
            start + word.len()
        };
        from = end;
    }
    paths
}

fn end_of_word(text: &str, from: usize) -> usize {
    text[from..]
        .find(BORDERS)
        .map_or(text.len(), |length| from + length)
}

fn without_prefix(word: &str) -> &str {
    PREFIXES
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix))
        .unwrap_or(word)
}

/// Tells `/home`, `../b` and `src/c.f90` from `N/A`, `DPC++/C++`, `12/03/2024` and a lone `/`.
fn is_path(word: &str) -> bool {
    let (folder, name) = word.rsplit_once('/').unwrap_or_default();
    let names_a_file = name.trim_end_matches('.').contains('.');
    word.contains(char::is_alphabetic) && (is_rooted(word) || folder.contains('/') || names_a_file)
}

pub fn is_rooted(path: &str) -> bool {
    path.starts_with(['/', '~', '$']) || path.starts_with("./") || path.starts_with("../")
}

/// Where a quote opens before the path's first word, as in `"My Work/a.c"`.
fn start_in_quotes(text: &str, from: usize, start: usize) -> usize {
    let before = &text[from..start];
    let is_quoted = before.matches('"').count() % 2 == 1;
    match before.rfind('"') {
        Some(quote)
            if is_quoted && !is_rooted(&text[start..]) && !before[quote..].contains(" -") =>
        {
            from + quote + 1
        }
        _ => start,
    }
}

/// A folder's name may hold spaces. Quotes say where it ends; without them, the next `/` does.
fn end_of_path(text: &str, start: usize) -> usize {
    let quote = without_prefix_at_end(&text[..start]).chars().next_back();
    if let Some(quote @ ('"' | '\'')) = quote {
        // MAQAO cuts long options, so the quote may never close.
        return text[start..]
            .find([quote, '\n'])
            .map_or(text.len(), |length| start + length);
    }
    let mut end = end_of_word(text, start);
    while is_rooted(&text[start..])
        && !has_known_extension(&text[start..end])
        && let Some(later) = continuation(text, end)
    {
        end = later;
    }
    end
}

fn without_prefix_at_end(text: &str) -> &str {
    PREFIXES
        .iter()
        .find_map(|prefix| text.strip_suffix(prefix))
        .unwrap_or(text)
}

/// The end of the next few words, if they carry on a path that seemed to end at `end`.
fn continuation(text: &str, mut end: usize) -> Option<usize> {
    for _ in 0..=MOST_INNER_WORDS {
        let is_escaped = text[..end].ends_with('\\');
        let next = text[end..].strip_prefix(' ')?;
        let word = &next[..end_of_word(next, 0)];
        if !word.starts_with(char::is_alphanumeric) {
            return None;
        }
        end += 1 + word.len();
        if is_escaped || word.contains('/') {
            return Some(end);
        }
    }
    None
}

pub fn has_known_extension(name: &str) -> bool {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    EXTENSIONS
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(extension))
}

/// The users whose home folders a text names.
pub fn users(text: &str) -> impl Iterator<Item = &str> {
    let parts = || text.split('/');
    let is_home = |folder: &str| {
        let stem = folder.trim_end_matches(|c: char| c == 's' || c.is_ascii_digit());
        stem.eq_ignore_ascii_case("home") || stem.eq_ignore_ascii_case("user")
    };
    let at_home = parts()
        .zip(parts().skip(1))
        .filter(move |(folder, user)| is_home(folder) && !is_home(user));
    at_home.map(|(_, user)| &user[..end_of_word(user, 0)])
}
