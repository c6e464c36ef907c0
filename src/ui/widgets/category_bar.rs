//! A run's categories as one bar.

use super::percent;
use crate::ui::prelude::*;
use crate::view::overview::Slice;

/// A stacked bar. The legend under it says the same in words.
pub fn category_bar(slices: &[Slice], has_legend: bool) -> View {
    let slice = |slice: &Slice| {
        element("i")
            .attr("title", &slice.label)
            .style("width", percent(slice.percent / 100.0))
            .style("background", slice.colour)
            .into_view()
    };
    let key = |slice: &Slice| {
        element("li")
            .child(element("i").style("background", slice.colour))
            .child(slice.label.clone())
            .into_view()
    };
    let in_words: Vec<&str> = slices.iter().map(|slice| &*slice.label).collect();
    views![
        div("stack")
            .attr("role", "img")
            .attr("aria-label", format!("Categories: {}", in_words.join(", ")))
            .child(each(slices, slice)),
        has_legend.then(|| element("ul")
            .class("legend")
            .child(each(slices, key))
            .into_view())
    ]
}
