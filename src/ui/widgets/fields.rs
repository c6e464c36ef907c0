//! Drop-down lists and checkboxes.

use leptos::prelude::*;
use web_sys::HtmlSelectElement;

use super::Span;
use crate::document::settings::options::Options;
use crate::view::format::clipped;
use crate::view::names::shortened_paths;

/// Runs may be named by long paths.
const MAX_OPTION_LENGTH: usize = 40;

/// A labelled drop-down list.
#[component]
pub fn Select<T: Clone + PartialEq + 'static>(
    label: &'static str,
    /// Values with their titles.
    options: Vec<(T, String)>,
    /// If no option has this value, the first is shown.
    chosen: T,
    on_choose: impl Fn(T) + 'static,
) -> impl IntoView {
    let chosen = options.iter().position(|(value, _)| *value == chosen);
    let elements = options.iter().enumerate().map(|(position, (_, title))| {
        let is_selected = position == chosen.unwrap_or(0);
        view! { <option prop:selected=is_selected>{clipped(title, MAX_OPTION_LENGTH)}</option> }
    });
    let elements = elements.collect_view();
    let on_change = move |event| {
        let position = event_target::<HtmlSelectElement>(&event).selected_index();
        if let Some((value, _)) = usize::try_from(position)
            .ok()
            .and_then(|at| options.get(at))
        {
            on_choose(value.clone());
        }
    };

    view! {
        <label class="choice">
            <span>{label}</span>
            <select aria-label=label on:change=on_change>{elements}</select>
        </label>
    }
}

/// All variants of an enum, for a [`Select`].
pub fn options_of<T: Options>() -> Vec<(T, String)> {
    T::all()
        .map(|option| (option, option.title().to_owned()))
        .collect()
}

/// Runs or reports for a [`Select`]. Their names are often paths that differ only at the end.
pub fn options_of_paths<T>(named: impl IntoIterator<Item = (T, String)>) -> Vec<(T, String)> {
    let (values, names): (Vec<T>, Vec<String>) = named.into_iter().unzip();
    let names = Vec::from_iter(names.iter().map(String::as_str));
    values.into_iter().zip(shortened_paths(&names)).collect()
}

#[component]
pub fn Checkbox(
    #[prop(into)] label: Signal<String>,
    #[prop(into, optional)] hint: Signal<String>,
    #[prop(into)] checked: Signal<bool>,
    on_toggle: impl Fn(bool) + 'static,
) -> impl IntoView {
    view! {
        <div class="checkbox">
            <label>
                <input
                    type="checkbox"
                    prop:checked=checked
                    on:change=move |event| on_toggle(event_target_checked(&event))
                />
                {label}
            </label>
            {move || view! { <Span class="hint" text=hint.get() /> }}
        </div>
    }
}
