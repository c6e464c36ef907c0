//! The columns of `perf report --stdio`, which depend on its options.

use crate::import::ImportError;

pub struct ReportLayout {
    titles: Vec<String>,
    splitting: CellSplitting,
}

enum CellSplitting {
    /// From `--field-separator`.
    Separator(char),
    /// The offset at which each column starts, from the row of dots.
    Offsets(Vec<usize>),
    /// Until the row of dots is read.
    Gaps,
}

impl ReportLayout {
    /// `None` unless the comment, which is without its `#`, is a row of titles.
    pub fn of_titles(comment: &str) -> Option<Self> {
        let comment = comment.trim();
        let first = ["Overhead", "Children"].into_iter();
        let after = first
            .filter_map(|title| comment.strip_prefix(title))
            .next()?;
        let splitting = match after.trim_start_matches(' ').chars().next()? {
            separator if !separator.is_alphanumeric() => CellSplitting::Separator(separator),
            _ if after.starts_with(' ') => CellSplitting::Gaps,
            _ => return None,
        };
        let titles = match splitting {
            CellSplitting::Separator(separator) => {
                comment.split(separator).map(str::trim).collect()
            }
            _ => between_gaps(comment),
        };
        let titles = titles.into_iter().map(str::to_owned).collect();
        Some(Self { titles, splitting })
    }

    /// A hierarchy has each share several times, once at each level.
    pub fn check_is_flat(&self) -> Result<(), ImportError> {
        match self.titles.iter().any(|title| title.contains(" / ")) {
            true => Err(ImportError::PerfHierarchy),
            false => Ok(()),
        }
    }

    /// Takes the columns' widths from a line, if it is the row of dots.
    pub fn read_dots(&mut self, line: &str) {
        if line.contains(|character| !"#. ".contains(character)) {
            return;
        }
        let starts: Vec<usize> = line.match_indices(" .").map(|(at, _)| at + 1).collect();
        if starts.len() == self.titles.len() {
            self.splitting = CellSplitting::Offsets(starts);
        }
    }

    pub fn position(&self, title: &str) -> Option<usize> {
        self.titles.iter().position(|own| own == title)
    }

    /// `None` unless the line has a cell for each column.
    pub fn cells<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let cells = match &self.splitting {
            CellSplitting::Separator(separator) => {
                let cells = line.splitn(self.titles.len(), *separator);
                cells.map(str::trim).collect()
            }
            CellSplitting::Offsets(starts) => {
                at_offsets(line, starts).unwrap_or_else(|| between_gaps(line))
            }
            CellSplitting::Gaps => between_gaps(line),
        };
        (cells.len() == self.titles.len()).then_some(cells)
    }
}

/// `None` if a cell is wider than its column, or the line was indented differently.
fn at_offsets<'a>(line: &'a str, starts: &[usize]) -> Option<Vec<&'a str>> {
    let (mut cells, mut from) = (Vec::new(), 0);
    for &start in starts.iter().skip(1) {
        let cell = line.get(from..start).filter(|cell| cell.ends_with("  "))?;
        cells.push(cell.trim());
        from = start;
    }
    cells.push(line[from..].trim());
    Some(cells)
}

/// Cells are at least two spaces apart.
fn between_gaps(line: &str) -> Vec<&str> {
    let cells = line.split("  ").map(str::trim);
    cells.filter(|cell| !cell.is_empty()).collect()
}
