//! Paths keep their file's name, and lose their folder.

use super::stand_ins::{Hidden, StandIns};

const SEPARATORS: [char; 2] = ['/', '\\'];
/// What ends a path inside a name. A space may be part of it.
const BORDERS: [char; 9] = ['"', '\'', '=', ',', ':', '(', ')', '<', '>'];
const SOURCE_EXTENSIONS: [&str; 17] = [
    "c", "cc", "cpp", "cxx", "c++", "cu", "h", "hh", "hpp", "hxx", "inc", "inl", "tcc", "f", "f90",
    "rs", "py",
];

pub fn has_folder(text: &str) -> bool {
    text.contains(SEPARATORS)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// `<folder1>/a.c`, for a text that is known to be a file's path.
pub fn clear_path(path: &str, stand_ins: &mut StandIns) -> String {
    match path.rsplit_once(SEPARATORS) {
        None | Some(("" | "." | "..", _)) => path.to_owned(),
        Some((folder, name)) => format!("{}/{name}", stand_ins.of(Hidden::Folder, folder)),
    }
}

/// For a name that may have a path in it, as `(lambda at /src/a.cpp:3:9)` has.
///
/// The `/` of `operator/`, of a Go package and of a unit such as `GB/s` starts no path.
pub fn clear_paths_in(name: &str, stand_ins: &mut StandIns) -> String {
    if !has_folder(name) {
        return name.to_owned();
    }
    let mut cleared = String::new();
    for piece in name.split_inclusive(BORDERS) {
        let text = piece.trim_end_matches(BORDERS);
        let (before, path) = text.split_at(start_of_path(text).unwrap_or(text.len()));
        cleared += before;
        if names_source_file(path) {
            cleared += &clear_path(path, stand_ins);
        } else {
            cleared += &stand_ins.of(Hidden::Folder, path);
        }
        cleared += &piece[text.len()..];
    }
    cleared
}

/// The start of the first word that has a folder, if a path starts there.
fn start_of_path(text: &str) -> Option<usize> {
    let separator = text.find(SEPARATORS)?;
    let start = text[..separator].rfind(' ').map_or(0, |space| space + 1);
    let path = &text[start..];
    // A lone `/name` has no folder to hide.
    let has_more = path.trim_start_matches(SEPARATORS).contains(SEPARATORS);
    let is_rooted =
        path.starts_with(['/', '\\', '~', '.']) && has_more && path.contains(char::is_alphabetic);
    (is_rooted || names_source_file(path)).then_some(start)
}

fn names_source_file(path: &str) -> bool {
    let (_, extension) = path.rsplit_once('.').unwrap_or_default();
    let mut known = SOURCE_EXTENSIONS.iter();
    known.any(|known| known.eq_ignore_ascii_case(extension))
}

/// For MAQAO's sentences. Cuts each line from the start of its first path to its last `/`, since a
/// folder's name may hold spaces. Of two paths on one line, only the second's name is left.
pub fn remove_folders(prose: &mut String) {
    let mut kept = String::new();
    for line in prose.split_inclusive('\n') {
        match start_of_path_in_sentence(line) {
            Some(start) => kept.extend([&line[..start], file_name(line)]),
            None => kept.push_str(line),
        }
    }
    *prose = kept;
}

fn start_of_path_in_sentence(line: &str) -> Option<usize> {
    let mut start = 0;
    for word in line.split_inclusive([' ', '\t', '(', '"', '\'', '=', ',']) {
        if is_path_in_sentence(word.trim_end()) {
            return Some(start);
        }
        start += word.len();
    }
    None
}

/// Tells `/home/a`, `-I../b` and `src/c.f90:12` from `ADD/SUB`, `and/or` and a lone `/`.
fn is_path_in_sentence(word: &str) -> bool {
    let Some((first, _)) = word.split_once(SEPARATORS) else {
        return false;
    };
    let is_rooted = matches!(first, "" | "." | "~" | "-I" | "-L") || first.ends_with("..");
    let names_a_file = file_name(word).trim_end_matches('.').contains('.');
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
    fn a_name_loses_only_what_is_a_folder() {
        let clear = |name| clear_paths_in(name, &mut StandIns::for_link(1));
        assert_eq!(clear("</script>"), "</script>");
        assert!(!clear("f(/home/ada)").contains("ada"));
    }

    #[test]
    fn a_slash_in_a_sentence_stays() {
        let text = "Presence of both ADD/SUB and MUL, 1 / 2 of loads and/or stores (GB/s @ 1GHz).";
        assert_eq!(without_folders(text), text);
    }
}
