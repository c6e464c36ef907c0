//! Finds the table's row for a function or loop of the symbol files.

use rustc_hash::FxHashMap;

use super::symbols::FunctionSymbol;
use crate::report::{Report, RowId};

pub const KERNEL: &str = "kernel";
/// MAQAO's name for code that it could not attribute to a module.
pub const UNKNOWN_MODULE: &str = "Unknown module";

/// Rows by their module and their id or name.
pub struct Rows<'a> {
    report: &'a Report,
    loops: FxHashMap<(&'a str, u32), RowId>,
    functions: FxHashMap<(&'a str, u32), RowId>,
    /// `None` where several functions have the name.
    by_name: FxHashMap<(&'a str, &'a str), Option<RowId>>,
}

impl<'a> Rows<'a> {
    pub fn new(report: &'a Report) -> Self {
        let mut rows = Self {
            report,
            loops: FxHashMap::default(),
            functions: FxHashMap::default(),
            by_name: FxHashMap::default(),
        };
        for row in report.rows() {
            let module = report.module(report.function_of(row));
            if let Some(site) = report.row(row).site {
                rows.loops.insert((module, site.id), row);
            } else if is_unnamed(report, row) {
                rows.add_name(module, "", row);
            } else {
                rows.add_name(module, report.name(row), row);
                rows.functions
                    .extend(function_id(report, row).map(|id| ((module, id), row)));
            }
        }
        rows
    }

    fn add_name(&mut self, module: &'a str, name: &'a str, row: RowId) {
        self.by_name
            .entry((module, name))
            .and_modify(|known| *known = None)
            .or_insert(Some(row));
    }

    pub fn name(&self, row: RowId) -> &'a str {
        self.report.name(row)
    }

    pub fn of_loop(&self, module: &str, id: u32) -> Option<RowId> {
        self.loops.get(&(module, id)).copied()
    }

    /// A function without a page has no id in the table, and is known by a loop or by its name.
    pub fn of_function(&self, module: &str, symbol: &FunctionSymbol) -> Option<RowId> {
        let by_loop = || {
            let listed = symbol
                .loops
                .iter()
                .find_map(|inner| self.of_loop(module, inner.id))?;
            Some(self.report.function_of(listed))
        };
        let by_name = || {
            let names = [&symbol.name, &symbol.source_name]
                .into_iter()
                .filter(|name| !name.is_empty());
            let mut rows = names.filter_map(|name| self.named(module, name));
            rows.find(|&row| function_id(self.report, row).is_none())
        };
        self.functions
            .get(&(module, symbol.id))
            .copied()
            .or_else(by_loop)
            .or_else(by_name)
    }

    /// The row that holds a module's code without symbols. The kernel has one only where MAQAO
    /// names none of its functions either.
    pub fn of_unnamed(&self, module: &str) -> Option<RowId> {
        let has_kernel_names = || {
            self.by_name
                .keys()
                .any(|&(own, name)| own == KERNEL && !name.is_empty())
        };
        self.named(module, "")
            .filter(|_| module != KERNEL || !has_kernel_names())
    }

    pub fn named(&self, module: &str, name: &str) -> Option<RowId> {
        self.by_name.get(&(module, name)).copied().flatten()
    }
}

/// Such as `unknown_function`, `Unknown function` or `unknown_kernel_region`.
pub fn is_unnamed(report: &Report, row: RowId) -> bool {
    let name = report.name(row).to_ascii_lowercase().replace('_', " ");
    name.starts_with("unknown function") || name.starts_with("unknown kernel")
}

/// The key of a function's page is its module and its id: `app_12`.
fn function_id(report: &Report, row: RowId) -> Option<u32> {
    report
        .text(report.row(row).page)
        .rsplit_once('_')?
        .1
        .parse()
        .ok()
}
