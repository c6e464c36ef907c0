//! Which column each cell of a row belongs to.
//!
//! Some converters drop empty cells, so that values move left. MAQAO leaves cells empty only in a
//! few groups of columns, so the number and kinds of the remaining cells nearly always tell which.

use super::header::Header;
use super::number::Value;
pub use super::shape::Fit;
use super::shape::RowShape;

const MAX_CACHED: usize = 16;

/// Places the cells of a table's rows, one row after the other.
pub struct Aligner {
    of_functions: RowShape,
    of_loops: RowShape,
    /// Whether the converter keeps empty cells, judging by the format and the rows so far.
    keeps_empty_cells: bool,
    /// A cache by signature, of which a table has only a few. The last row's comes first.
    known: Vec<Alignment>,
    signature: Vec<u8>,
}

struct Alignment {
    /// All that it depends on: the kind of row, and the kind of each cell.
    signature: Vec<u8>,
    /// What is known of the converter after such a row.
    keeps_empty_cells: bool,
    fit: Fit,
    cell_of: Vec<Option<usize>>,
}

impl Aligner {
    pub fn new(header: &Header, module: Option<usize>, keeps_empty_cells: bool) -> Self {
        Self {
            of_functions: RowShape::new(header, module, false),
            of_loops: RowShape::new(header, module, true),
            keeps_empty_cells,
            known: Vec::new(),
            signature: Vec::new(),
        }
    }

    /// For each column, the index of the last row's cell that belongs there.
    pub fn cell_of(&self) -> &[Option<usize>] {
        &self.known[0].cell_of
    }

    pub fn align(&mut self, cells: &[Value], is_loop: bool) -> Fit {
        self.signature.clear();
        self.signature
            .push(u8::from(is_loop) | u8::from(self.keeps_empty_cells) << 1);
        for cell in cells {
            self.signature.push(cell.kind());
        }
        let known = self
            .known
            .iter()
            .position(|known| known.signature == self.signature);
        let index = known.unwrap_or_else(|| self.learn(cells, is_loop));
        self.known.swap(0, index);
        self.keeps_empty_cells = self.known[0].keeps_empty_cells;
        self.known[0].fit
    }

    /// As [`Self::cell_of`], for the first cells of a row whose end is lost.
    pub fn align_start(&self, cells: &[Value], is_loop: bool) -> Vec<Option<usize>> {
        let shape = if is_loop {
            &self.of_loops
        } else {
            &self.of_functions
        };
        shape.cell_of(shape.place_start(cells, self.keeps_empty_cells))
    }

    /// Aligns a row of a new signature, and returns its index in the cache.
    fn learn(&mut self, cells: &[Value], is_loop: bool) -> usize {
        let shape = if is_loop {
            &self.of_loops
        } else {
            &self.of_functions
        };
        let (fit, columns) = shape.place(cells, &mut self.keeps_empty_cells);
        let cell_of = shape.cell_of(columns);
        self.known.truncate(MAX_CACHED - 1);
        self.known.push(Alignment {
            signature: self.signature.clone(),
            keeps_empty_cells: self.keeps_empty_cells,
            fit,
            cell_of,
        });
        self.known.len() - 1
    }
}
