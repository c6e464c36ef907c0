//! How the time of each function divides into categories.

use rustc_hash::FxHashMap;

use super::{Category, Metric, RawReport, RowId, Strings, Text};

/// The categories of every function in one run. Few cells differ, so each is parsed and kept once.
#[derive(Clone, Debug, Default)]
pub struct CategoryShares {
    pub distinct: Vec<Shares>,
    /// For each row, the place in `distinct` of its function's shares.
    of_rows: Vec<u32>,
}

/// Names of categories with their percentages of one function. There is at least one.
pub type Shares = Vec<(Text, f64)>;

impl CategoryShares {
    /// The names are added to the table's strings.
    pub fn new(raw: &mut RawReport, run: usize) -> Self {
        let mut strings = std::mem::take(&mut raw.strings);
        let column = raw.column(Metric::Categories, run);
        let mut distinct = Vec::new();
        let mut of_rows = Vec::with_capacity(raw.rows.len());
        let mut places: FxHashMap<(Text, Text), u32> = FxHashMap::default();
        let mut place = 0;
        for (index, row) in raw.rows.iter().enumerate() {
            if row.is_function() {
                let cell = column.map_or(Text::default(), |column| column.cells.text(index));
                place = *places.entry((cell, row.module)).or_insert_with(|| {
                    distinct.push(parse(cell, row.module, &mut strings));
                    distinct.len() as u32 - 1
                });
            }
            of_rows.push(place);
        }
        raw.strings = strings;
        Self { distinct, of_rows }
    }

    /// The place in `distinct` of the shares of a row's function.
    pub fn index_of(&self, row: RowId) -> usize {
        self.of_rows[row.index()] as usize
    }

    /// The shares of a row's function.
    pub fn of(&self, row: RowId) -> &Shares {
        &self.distinct[self.index_of(row)]
    }
}

/// Where the cell says nothing, the module's name gives an estimate.
fn parse(cell: Text, module: Text, strings: &mut Strings) -> Shares {
    let cell = strings.get(cell).to_owned();
    let mut shares: Shares = Category::shares(&cell)
        .map(|(category, share)| (strings.intern(category.0), share))
        .collect();
    if shares.is_empty() {
        let estimate = Category::of_module(strings.get(module));
        shares.push((strings.intern(estimate.0), 100.0));
    }
    shares
}
