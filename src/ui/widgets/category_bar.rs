//! A run's categories as one bar.


use super::{each, percent};
use crate::view::overview::Slice;
use crate::ui::prelude::*;

/// A stacked bar. The legend under it says the same in words.
pub fn category_bar(slices: &[Slice], has_legend: bool) -> AnyView {
    let slice = |slice: &Slice| {
        view! {
            <i
                title=slice.label.clone()
                style:width=percent(slice.percent / 100.0)
                style:background=slice.colour
            ></i>
        }
        .into_any()
    };
    let key = |slice: &Slice| {
        view! {
            <li>
                <i style:background=slice.colour></i>
                {slice.label.clone()}
            </li>
        }
        .into_any()
    };
    let in_words: Vec<&str> = slices.iter().map(|slice| &*slice.label).collect();
    view! {
        <div class="stack" role="img" aria-label=format!("Categories: {}", in_words.join(", "))>
            {each(slices, slice)}
        </div>
        {has_legend.then(|| view! { <ul class="legend">{each(slices, key)}</ul> }.into_any())}
    }
    .into_any()
}
