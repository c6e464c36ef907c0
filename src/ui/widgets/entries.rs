//! Lists of labels and values.


use super::{each, with_whole_flags};
use crate::view::details::Entry;
use crate::ui::prelude::*;

/// Labels with their values.
pub fn entries(entries: Vec<Entry>) -> AnyView {
    let entry = |(label, value): Entry| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd>{with_whole_flags(value)}</dd>
            </div>
        }
        .into_any()
    };
    view! { <dl class="entries">{each(entries, entry)}</dl> }.into_any()
}
