//! Which column each cell of a row belongs to.
//!
//! Some converters drop empty cells, so that values move left. MAQAO leaves cells empty only in a
//! few groups of columns, so the number and kinds of the remaining cells nearly always tell which.

use memchr::arch::all::is_equal;

use crate::import::table::header::Header;
use crate::import::table::number::Reading;
use crate::report::Metric;

const MOST_KNOWN: usize = 16;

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

#[derive(Clone, Copy)]
struct Slot {
    holds: Holds,
    group: u8,
}

/// The columns of one kind of row, and each set of them that may be filled.
struct Shape {
    slots: Vec<Slot>,
    patterns: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Whole,
    /// The columns of some cells cannot be told; those are left out.
    Ambiguous,
    /// Cells were lost or added, so no value can be trusted.
    Broken,
}

pub struct Aligner {
    function: Shape,
    inner_loop: Shape,
    /// What the format and the rows so far say of the converter.
    keeps_empty_cells: bool,
    /// A table has only a few sorts of row, so each is worked out once. The last row's comes first.
    known: Vec<Alignment>,
    sort: Vec<u8>,
}

struct Alignment {
    /// All that it depends on.
    sort: Vec<u8>,
    /// What is known of the converter after such a row.
    keeps_empty_cells: bool,
    fit: Fit,
    cell_of: Vec<Option<usize>>,
}

impl Aligner {
    pub fn new(header: &Header, module: Option<usize>, keeps_empty_cells: bool) -> Self {
        Self {
            function: Shape::new(header, module, false),
            inner_loop: Shape::new(header, module, true),
            keeps_empty_cells,
            known: Vec::new(),
            sort: Vec::new(),
        }
    }

    /// For each column, the index of the last row's cell that belongs there.
    pub fn cell_of(&self) -> &[Option<usize>] {
        &self.known[0].cell_of
    }

    pub fn align(&mut self, cells: &[Reading], is_loop: bool) -> Fit {
        self.sort.clear();
        self.sort
            .push(u8::from(is_loop) | u8::from(self.keeps_empty_cells) << 1);
        for cell in cells {
            self.sort.push(cell.kind());
        }
        let at = self
            .known
            .iter()
            .position(|known| is_equal(&known.sort, &self.sort))
            .unwrap_or_else(|| {
                let mut cell_of = Vec::new();
                let fit = self.work_out(cells, is_loop, &mut cell_of);
                self.known.truncate(MOST_KNOWN - 1);
                self.known.push(Alignment {
                    sort: self.sort.clone(),
                    keeps_empty_cells: self.keeps_empty_cells,
                    fit,
                    cell_of,
                });
                self.known.len() - 1
            });
        self.known.swap(0, at);
        self.keeps_empty_cells = self.known[0].keeps_empty_cells;
        self.known[0].fit
    }

    fn work_out(
        &mut self,
        cells: &[Reading],
        is_loop: bool,
        cell_of: &mut Vec<Option<usize>>,
    ) -> Fit {
        let shape = if is_loop {
            &self.inner_loop
        } else {
            &self.function
        };
        let columns = shape.slots.len();
        let filled = &cells[..cells
            .iter()
            .rposition(|c| *c != Reading::Empty)
            .map_or(0, |at| at + 1)];
        cell_of.resize(columns, None);
        let mut place = |pattern: &mut dyn Iterator<Item = (usize, usize)>, fit| {
            pattern.for_each(|(cell, column)| cell_of[column] = Some(cell));
            fit
        };
        if filled.len() > columns {
            return Fit::Broken;
        }

        let has_gap = filled.contains(&Reading::Empty);
        let mut fitting = shape
            .patterns
            .iter()
            .filter(|p| !has_gap && shape.misfits(filled, p) == Some(0));
        let (first, second) = (fitting.next(), fitting.next());
        if let (Some(pattern), None) = (first, second) {
            self.keeps_empty_cells &= pattern.last() == Some(&(filled.len() - 1));
            return place(&mut pattern.iter().copied().enumerate(), Fit::Whole);
        }
        if has_gap || self.keeps_empty_cells {
            let in_place: Vec<usize> = (0..filled.len()).collect();
            let misfits = shape.misfits(filled, &in_place);
            let lacks_cells = shape
                .slots
                .iter()
                .skip(cells.len())
                .any(|s| s.group == group::ALWAYS);
            if !lacks_cells
                && (misfits == Some(0) || (cells.len() == columns && misfits <= Some(2)))
            {
                self.keeps_empty_cells = true;
                return place(&mut in_place.iter().copied().enumerate(), Fit::Whole);
            }
        }
        if let (Some(first), Some(second)) = (first, second) {
            let others: Vec<&Vec<usize>> = fitting.chain([second]).collect();
            let agreed =
                |&(cell, column): &(usize, usize)| others.iter().all(|p| p[cell] == column);
            return place(
                &mut first.iter().copied().enumerate().filter(agreed),
                Fit::Ambiguous,
            );
        }
        match shape.with_one_bad_cell(filled).filter(|_| !has_gap) {
            Some(pattern) => place(&mut pattern.iter().copied().enumerate(), Fit::Whole),
            None => match shape.sure_start(filled).filter(|_| !has_gap) {
                Some(start) => place(&mut start.iter().copied().enumerate(), Fit::Ambiguous),
                None => Fit::Broken,
            },
        }
    }
}

impl Shape {
    fn new(header: &Header, module: Option<usize>, is_loop: bool) -> Self {
        let name = header.find(&["Name"]);
        let slot = |column: usize, metric: Option<Metric>| match metric {
            _ if Some(column) == name => (Holds::Anything, group::ALWAYS),
            _ if Some(column) == module && is_loop => (Holds::Text, group::MODULE),
            _ if Some(column) == module => (Holds::Anything, group::ALWAYS),
            Some(Metric::Categories) => (Holds::Text, group::CATEGORIES),
            Some(Metric::Options) => (Holds::Text, group::OPTIONS),
            Some(Metric::Gflops) => (Holds::Number, group::GFLOPS),
            Some(Metric::Efficiency | Metric::ScalingGain) => (Holds::Number, group::SCALING),
            Some(Metric::SelfCoverage | Metric::SelfTime | Metric::MaxExclusive) if !is_loop => {
                (Holds::Number, group::EXCLUSIVE)
            }
            Some(metric) if !metric.is_text() => (Holds::Number, group::ALWAYS),
            _ => (Holds::Anything, group::OTHER),
        };
        let slots: Vec<Slot> = (header.fields.iter().enumerate())
            .map(|(column, field)| slot(column, field.metric))
            .map(|(holds, group)| Slot { holds, group })
            .collect();
        let mut present = slots.iter().fold(0, |groups, slot| groups | slot.group);
        if is_loop {
            present &= !(group::MODULE | group::CATEGORIES | group::OPTIONS);
        }
        // Both are text, but a function that has options always has categories.
        let is_possible = |groups: &u8| {
            groups & !present == 0
                && (groups & group::OPTIONS == 0 || (present & !groups) & group::CATEGORIES == 0)
        };
        let patterns = (0..=present).filter(is_possible).map(|groups| {
            (0..slots.len())
                .filter(|&column| slots[column].group & !groups == 0)
                .collect()
        });
        Self {
            patterns: patterns.collect(),
            slots,
        }
    }

    /// How many cells are of the wrong kind for the pattern, if they are as many as it has.
    fn misfits(&self, cells: &[Reading], pattern: &[usize]) -> Option<usize> {
        let is_misfit = |&(cell, &column): &(&Reading, &usize)| match cell {
            Reading::Number(_) => self.slots[column].holds == Holds::Text,
            Reading::Text => self.slots[column].holds == Holds::Number,
            Reading::Empty | Reading::Missing => false,
        };
        (cells.len() == pattern.len()).then(|| cells.iter().zip(pattern).filter(is_misfit).count())
    }

    /// The one pattern that fits but for a garbled number. A Categories cell is never that: in a
    /// number's place it shows that a cell before it was lost.
    fn with_one_bad_cell(&self, cells: &[Reading]) -> Option<&[usize]> {
        let texts = cells.iter().filter(|cell| **cell == Reading::Text).count();
        let mut near = self.patterns.iter().filter(|pattern| {
            let has = |group| {
                pattern
                    .iter()
                    .any(|&column| self.slots[column].group == group)
            };
            let lacks = |group| !has(group) && self.slots.iter().any(|slot| slot.group == group);
            let is_function = !self.slots.iter().any(|slot| slot.group == group::MODULE);
            let wordy = pattern
                .iter()
                .filter(|&&c| self.slots[c].holds != Holds::Number)
                .count();
            self.misfits(cells, pattern) == Some(1)
                && texts > wordy
                && !(is_function && lacks(group::CATEGORIES))
        });
        near.next()
            .filter(|_| near.next().is_none())
            .map(|pattern| &**pattern)
    }

    /// With scaling or unknown columns filled in part, the columns before them are still sure.
    fn sure_start(&self, cells: &[Reading]) -> Option<Vec<usize>> {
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
