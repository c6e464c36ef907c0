use leptos::prelude::*;

use super::each;
use crate::view::details::Entry;

/// Labels with their values.
pub fn entries(entries: Vec<Entry>) -> AnyView {
    let entry = |(label, value): Entry| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd>{value}</dd>
            </div>
        }
        .into_any()
    };
    view! { <dl class="entries">{each(entries, entry)}</dl> }.into_any()
}
