//! What all lines of the table are drawn with.

use std::ops::Range;

use leptos::prelude::*;

use crate::document::filter::Filter;
use crate::state::State;
use crate::view::tracks::{self, ColumnLayout};
use crate::view::window::TableViewport;

#[derive(Clone, Copy)]
pub struct GridLayout {
    /// The columns and their widths.
    pub tracks: Memo<ColumnLayout>,
    /// The columns that the table's edges do not cut.
    pub in_sight: Memo<Range<usize>>,
    /// Its matches are highlighted.
    pub filter: Memo<Filter>,
}

impl GridLayout {
    pub fn new(state: State, viewport: RwSignal<TableViewport>) -> Self {
        let derived = state.derived;
        let measured = Memo::new(move |_| match derived.sheet.get() {
            Some(sheet) => tracks::measure(&*sheet, &derived.columns.read()),
            None => Vec::new(),
        });
        let name_width = state.inputs.setting(|view| view.name_width);
        let width = Memo::new(move |_| viewport.get().width);
        let tracks =
            Memo::new(move |_| ColumnLayout::new(measured.get(), name_width.get(), width.get()));
        Self {
            tracks,
            in_sight: Memo::new(move |_| tracks.read().in_sight(viewport.get())),
            filter: Memo::new(move |_| Filter::parse(&derived.filter.read())),
        }
    }
}
