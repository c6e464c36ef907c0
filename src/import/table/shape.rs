//! The ways in which MAQAO fills the cells of a function's or a loop's row.

use super::header::Header;
use super::number::Value;
use crate::report::Metric;

/// How well a row's cells could be placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Whole,
    /// The columns of some cells cannot be told; those are left out.
    Ambiguous,
    /// Cells were lost or added, so no value can be trusted.
    Broken,
    /// The text stops in it. Only the cells that are whole, and sure of their columns, are kept.
    Cut,
}

/// The column of each cell, where it can be told.
type Columns = Vec<Option<usize>>;

/// Columns that are filled or empty together, as bits.
mod group {
    pub const ALWAYS: u8 = 0;
    pub const EXCLUSIVE: u8 = 1;
    pub const MODULE: u8 = 2;
    pub const CATEGORIES: u8 = 4;
    pub const OPTIONS: u8 = 8;
    pub const GFLOPS: u8 = 16;
    pub const SCALING: u8 = 32;
    pub const OTHER: u8 = 64;
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Number,
    Text,
    Anything,
}

/// What a column holds, and when.
#[derive(Clone, Copy)]
struct Slot {
    holds: Holds,
    group: u8,
}

/// The columns of one kind of row, and each set of them that may be filled.
pub struct RowShape {
    slots: Vec<Slot>,
    patterns: Vec<Vec<usize>>,
}

impl Slot {
    const NAME: Self = Self::new(Holds::Anything, group::ALWAYS);

    const fn new(holds: Holds, group: u8) -> Self {
        Self { holds, group }
    }

    fn of_metric(metric: Option<Metric>, is_loop: bool) -> Self {
        match metric {
            Some(Metric::Categories) => Self::new(Holds::Text, group::CATEGORIES),
            Some(Metric::Options) => Self::new(Holds::Text, group::OPTIONS),
            Some(Metric::Gflops) => Self::new(Holds::Number, group::GFLOPS),
            Some(Metric::Efficiency | Metric::ScalingGain) => {
                Self::new(Holds::Number, group::SCALING)
            }
            Some(Metric::SelfCoverage | Metric::SelfTime | Metric::MaxExclusive) if !is_loop => {
                Self::new(Holds::Number, group::EXCLUSIVE)
            }
            Some(metric) if !metric.is_text() => Self::new(Holds::Number, group::ALWAYS),
            _ => Self::new(Holds::Anything, group::OTHER),
        }
    }
}

impl RowShape {
    pub fn new(header: &Header, module: Option<usize>, is_loop: bool) -> Self {
        let name = header.name_column();
        let slots = header
            .fields
            .iter()
            .enumerate()
            .map(|(column, field)| match Some(column) {
                column if column == module && is_loop => Slot::new(Holds::Text, group::MODULE),
                column if column == module || column == name => Slot::NAME,
                _ => Slot::of_metric(field.metric, is_loop),
            });
        let slots: Vec<Slot> = slots.collect();
        let mut optional = slots.iter().fold(0, |groups, slot| groups | slot.group);
        if is_loop {
            optional &= !(group::MODULE | group::CATEGORIES | group::OPTIONS);
        }
        let mut patterns = Vec::new();
        for filled in (0..=optional).filter(|filled| filled & !optional == 0) {
            // Both are text, but a function that has options always has categories.
            let lacks_categories = optional & !filled & group::CATEGORIES != 0;
            if filled & group::OPTIONS == 0 || !lacks_categories {
                let columns = (0..slots.len()).filter(|&column| slots[column].group & !filled == 0);
                patterns.push(columns.collect());
            }
        }
        Self { slots, patterns }
    }

    /// Finds the column of each cell, and learns from it whether the converter keeps empty cells.
    pub fn place(&self, cells: &[Value], keeps_empty_cells: &mut bool) -> (Fit, Columns) {
        let last_filled = cells.iter().rposition(|cell| *cell != Value::Empty);
        let filled = &cells[..last_filled.map_or(0, |last| last + 1)];
        if filled.len() > self.slots.len() {
            return (Fit::Broken, Vec::new());
        }
        let has_gap = filled.contains(&Value::Empty);
        let fitting = self
            .patterns
            .iter()
            .filter(|pattern| !has_gap && self.misfits(filled, pattern) == Some(0));
        let fitting: Vec<&Vec<usize>> = fitting.collect();
        if let [pattern] = fitting[..] {
            *keeps_empty_cells &= pattern.last() == Some(&(filled.len() - 1));
            return (Fit::Whole, as_columns(pattern));
        }
        if (has_gap || *keeps_empty_cells) && self.fits_in_place(cells, filled) {
            *keeps_empty_cells = true;
            return (Fit::Whole, (0..filled.len()).map(Some).collect());
        }
        if has_gap {
            (Fit::Broken, Vec::new())
        } else if let [first, others @ ..] = &fitting[..] {
            (Fit::Ambiguous, agreed_columns(first, others))
        } else if let Some(pattern) = self.with_one_bad_cell(filled) {
            (Fit::Whole, as_columns(pattern))
        } else if let Some(start) = self.sure_start(filled) {
            (Fit::Ambiguous, as_columns(&start))
        } else {
            (Fit::Broken, Vec::new())
        }
    }

    /// The columns of a row's first cells. If empty ones were dropped, they are sure only up to the
    /// first column that may be empty.
    pub fn place_start(&self, cells: &[Value], keeps_empty_cells: bool) -> Columns {
        let in_place: Vec<usize> = (0..cells.len().min(self.slots.len())).collect();
        if (keeps_empty_cells || cells.contains(&Value::Empty))
            && self.misfits(cells, &in_place) == Some(0)
        {
            return as_columns(&in_place);
        }
        let filled =
            (0..self.slots.len()).filter(|&column| self.slots[column].group != group::MODULE);
        let sure: Vec<usize> = filled
            .take_while(|&column| self.slots[column].group == group::ALWAYS)
            .take(cells.len())
            .collect();
        let start = &cells[..sure.len()];
        if start.contains(&Value::Empty) || self.misfits(start, &sure) != Some(0) {
            return Vec::new();
        }
        as_columns(&sure)
    }

    /// For each column, the cell that is in it.
    pub fn cell_of(&self, columns: Columns) -> Vec<Option<usize>> {
        let mut cell_of = vec![None; self.slots.len()];
        for (cell, column) in columns.into_iter().enumerate() {
            if let Some(column) = column {
                cell_of[column] = Some(cell);
            }
        }
        cell_of
    }

    /// Whether the cells fit the columns that they stand in. A row of full width may have two bad ones.
    fn fits_in_place(&self, cells: &[Value], filled: &[Value]) -> bool {
        let misfits = self.misfits(filled, &Vec::from_iter(0..filled.len()));
        let mut absent = self.slots.iter().skip(cells.len());
        let lacks_cells = absent.any(|slot| slot.group == group::ALWAYS);
        !lacks_cells
            && (misfits == Some(0) || (cells.len() == self.slots.len() && misfits <= Some(2)))
    }

    /// How many cells are of the wrong kind for the pattern, if they are as many as it has.
    fn misfits(&self, cells: &[Value], pattern: &[usize]) -> Option<usize> {
        let is_misfit = |&(cell, &column): &(&Value, &usize)| match cell {
            Value::Number(_) | Value::Failed => self.slots[column].holds == Holds::Text,
            Value::Text => self.slots[column].holds == Holds::Number,
            Value::Empty | Value::Missing => false,
        };
        (cells.len() == pattern.len()).then(|| cells.iter().zip(pattern).filter(is_misfit).count())
    }

    /// The one pattern that fits but for a garbled number. A Categories cell is never that: in a
    /// number's place it shows that a cell before it was lost.
    fn with_one_bad_cell(&self, cells: &[Value]) -> Option<&[usize]> {
        let texts = cells.iter().filter(|cell| **cell == Value::Text).count();
        let mut near = self.patterns.iter().filter(|pattern| {
            let text_columns = pattern
                .iter()
                .filter(|&&column| self.slots[column].holds != Holds::Number);
            self.misfits(cells, pattern) == Some(1)
                && texts > text_columns.count()
                && !self.skips_categories(pattern)
        });
        match (near.next(), near.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    }

    /// Whether a function's row would leave its Categories cell empty.
    fn skips_categories(&self, pattern: &[usize]) -> bool {
        let is_filled = pattern
            .iter()
            .any(|&column| self.slots[column].group == group::CATEGORIES);
        !self.has(group::MODULE) && self.has(group::CATEGORIES) && !is_filled
    }

    fn has(&self, group: u8) -> bool {
        self.slots.iter().any(|slot| slot.group == group)
    }

    /// With scaling or unknown columns filled in part, the columns before them are still sure.
    fn sure_start(&self, cells: &[Value]) -> Option<Vec<usize>> {
        let start = self
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.group != group::MODULE);
        let sure = start.take_while(|(_, slot)| slot.group <= group::EXCLUSIVE);
        let sure: Vec<usize> = sure.map(|(column, _)| column).collect();
        let open_ended = self.slots.iter().any(|slot| slot.group >= group::SCALING);
        let fits = cells.len() > sure.len() && self.misfits(&cells[..sure.len()], &sure) == Some(0);
        (open_ended && fits).then_some(sure)
    }
}

fn as_columns(pattern: &[usize]) -> Columns {
    pattern.iter().copied().map(Some).collect()
}

/// The cells that all the patterns put in the same column.
fn agreed_columns(first: &[usize], others: &[&Vec<usize>]) -> Columns {
    let columns = first.iter().enumerate();
    columns
        .map(|(cell, &column)| {
            others
                .iter()
                .all(|other| other[cell] == column)
                .then_some(column)
        })
        .collect()
}
