//! The categories of each function in one run. Few cells differ, so each is parsed once.

use rustc_hash::FxHashMap;

use super::{Category, Metric, RowId, Source, Strings, Text};

#[derive(Debug, Default)]
pub struct Mixes {
    pub distinct: Vec<Mix>,
    of_rows: Vec<u32>,
}

/// Names of categories with their percentages. There is at least one.
pub type Mix = Vec<(Text, f64)>;

impl Mixes {
    /// The names are added to the source's strings.
    pub fn new(source: &mut Source, run: usize) -> Self {
        let mut strings = std::mem::take(&mut source.strings);
        let column = source.column(Metric::Categories, run);
        let mut mixes = Self {
            distinct: Vec::new(),
            of_rows: Vec::with_capacity(source.rows.len()),
        };
        let (mut known, mut current) = (FxHashMap::<(Text, Text), u32>::default(), 0);
        for (index, row) in source.rows.iter().enumerate() {
            if row.is_function() {
                let cell = column.map_or(Text::default(), |column| column.cells.text(index));
                current = *known.entry((cell, row.module)).or_insert_with(|| {
                    mixes.distinct.push(parse(cell, row.module, &mut strings));
                    mixes.distinct.len() as u32 - 1
                });
            }
            mixes.of_rows.push(current);
        }
        source.strings = strings;
        mixes
    }

    /// The place in `distinct` of the mix of a row's function.
    pub fn index_of(&self, row: RowId) -> usize {
        self.of_rows[row.index()] as usize
    }
}

fn parse(cell: Text, module: Text, strings: &mut Strings) -> Mix {
    let (cell, estimate) = (
        strings.get(cell).to_owned(),
        Category::of_module(strings.get(module)),
    );
    let mut shares: Mix = Category::shares(&cell)
        .map(|(category, share)| (strings.intern(category.0), share))
        .collect();
    if shares.is_empty() {
        shares.push((strings.intern(estimate.0), 100.0));
    }
    shares
}
