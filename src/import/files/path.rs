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

/// The directories above a path, the nearest first.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(move |(end, _)| &path[..end])
}

/// Every path is under the empty directory.
#[cfg(any(target_arch = "wasm32", test))]
pub fn is_under(path: &str, directory: &str) -> bool {
    directory.is_empty() || ancestors(path).any(|above| above == directory)
}

/// The run that a CSV file is of. Only its directory tells: `lprof_npsu_run_3` or `shared/run_3`.
pub fn run_number(path: &str) -> Option<usize> {
    let (above, name) = split(directory(path));
    let (start, number) = name.rsplit_once("run_")?;
    let is_of_a_run =
        start.starts_with("lprof") || (start.is_empty() && file_name(above) == "shared");
    number.parse().ok().filter(|_| is_of_a_run)
}
