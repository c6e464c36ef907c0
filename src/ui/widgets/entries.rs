//! Lists of labels and values.

use super::with_whole_terms;
use crate::ui::prelude::*;
use crate::view::details::Entry;

/// Labels with their values.
pub fn entries(entries: Vec<Entry>) -> View {
    let entry = |(label, value): Entry| {
        element("div")
            .child(element("dt").child(label))
            .child(element("dd").child(with_whole_terms(value)))
            .into_view()
    };
    element("dl")
        .class("entries")
        .child(each(entries, entry))
        .into_view()
}
