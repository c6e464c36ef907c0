//! The categories of each function in one run. Few cells differ, so each is parsed once.

use rustc_hash::FxHashMap;

use super::{Category, Metric, Source, Strings, Text, largest};

#[derive(Debug, Default)]
pub struct Mixes {
    pub distinct: Vec<Mix>,
    /// For each row, the index of its function's mix.
    pub of_rows: Vec<u32>,
}

#[derive(Debug)]
pub struct Mix {
    /// Names of categories with their percentages. There is at least one.
    pub shares: Vec<(Text, f64)>,
    pub leading: Text,
}

impl Mixes {
    pub fn new(source: &mut Source, run: usize) -> Self {
        let column = source.columns.iter().find(|c| c.metric == Some(Metric::Categories) && c.is_of(run));
        let mut mixes = Self { distinct: Vec::new(), of_rows: Vec::with_capacity(source.rows.len()) };
        let (mut known, mut current) = (FxHashMap::<(Text, Text), u32>::default(), 0);
        for (index, row) in source.rows.iter().enumerate() {
            if row.is_function() {
                let cell = column.map_or(Text::default(), |column| column.cells.text(index));
                current = *known.entry((cell, row.module)).or_insert_with(|| {
                    mixes.distinct.push(Mix::new(cell, row.module, &mut source.strings));
                    mixes.distinct.len() as u32 - 1
                });
            }
            mixes.of_rows.push(current);
        }
        mixes
    }
}

impl Mix {
    fn new(cell: Text, module: Text, strings: &mut Strings) -> Self {
        let (cell, estimate) = (strings.get(cell).to_owned(), Category::of_module(strings.get(module)));
        let mut shares: Vec<(Text, f64)> =
            Category::shares(&cell).map(|(category, share)| (strings.intern(category.0), share)).collect();
        if shares.is_empty() {
            shares.push((strings.intern(estimate.0), 100.0));
        }
        let leading = largest(shares.iter(), |(_, share)| *share).map_or(Text::default(), |(name, _)| *name);
        Self { shares, leading }
    }
}
