//! A run's categories as one stacked bar, and its legend.

use leptos::prelude::*;

use super::percent;
use crate::view::overview::Slice;

#[component]
pub fn CategoryBar(slices: Vec<Slice>) -> impl IntoView {
    let labels: Vec<&str> = slices.iter().map(|slice| &*slice.label).collect();
    let label = format!("Categories: {}", labels.join(", "));
    let slices = slices.into_iter().map(|slice| {
        let width = percent(slice.percent / 100.0);
        view! { <i title=slice.label style:width=width style:background=slice.colour /> }
    });
    view! { <div class="stack" role="img" aria-label=label>{slices.collect_view()}</div> }
}

#[component]
pub fn Legend(
    /// Labels with their colours.
    keys: Vec<(String, &'static str)>,
) -> impl IntoView {
    let keys = keys
        .into_iter()
        .map(|(label, colour)| view! { <li><i style:background=colour />{label}</li> });
    view! { <ul class="legend">{keys.collect_view()}</ul> }
}
