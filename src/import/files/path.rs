//! Paths within an input, which have `/` between folders on every system.

/// The directory and the file's name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn directory(path: &str) -> &str {
    split(path).0
}

pub fn file_name(path: &str) -> &str {
    split(path).1
}

/// Without its extension, or both of them in `a.tar.gz`.
pub fn stem(file_name: &str) -> &str {
    let stem = file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}

/// The experiment that a directory is part of: what is above its `RESULTS` or `shared`.
pub fn experiment_of(directory: &str) -> &str {
    let mut end = 0;
    let mut experiment = directory;
    for name in directory.split('/') {
        if name == "RESULTS" || name == "shared" {
            experiment = directory[..end].trim_end_matches('/');
        }
        end += name.len() + 1;
    }
    experiment
}
