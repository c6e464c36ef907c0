//! Drop-down lists and check boxes.


use super::{each, span};
use crate::view::format::clipped;
use crate::ui::prelude::*;
use crate::view::options::Options;

/// Runs may be named by paths that differ only at the end.
const LONGEST_OPTION: usize = 40;

/// A labelled drop-down list. `on_choose` gets the position of the option.
pub fn choice(
    label: &'static str,
    options: Vec<String>,
    chosen: usize,
    on_choose: impl Fn(usize) + 'static,
) -> AnyView {
    select(label, options, chosen, Box::new(on_choose))
}

pub fn choice_of<T: Options>(
    label: &'static str,
    chosen: T,
    on_choose: impl Fn(T) + 'static,
) -> AnyView {
    let titles = T::ALL
        .iter()
        .map(|(.., title)| (*title).to_owned())
        .collect();
    choice(label, titles, chosen.position(), move |position| {
        on_choose(T::ALL[position].0)
    })
}

fn select(
    label: &'static str,
    options: Vec<String>,
    chosen: usize,
    on_choose: Box<dyn Fn(usize)>,
) -> AnyView {
    let option = |(position, text): (usize, String)| {
        view! { <option prop:selected=position == chosen>{clipped(&text, LONGEST_OPTION)}</option> }
            .into_any()
    };
    let on_change = move |event| {
        if let Ok(position) = event_target::<web_sys::HtmlSelectElement>(&event)
            .selected_index()
            .try_into()
        {
            on_choose(position);
        }
    };
    view! {
        <label class="choice">
            {span("", label)} <select aria-label=label on:change=on_change>
                {each(options.into_iter().enumerate(), option)}
            </select>
        </label>
    }
    .into_any()
}

pub fn checkbox(
    label: String,
    hint: String,
    is_checked: bool,
    on_toggle: impl Fn(bool) + 'static,
) -> AnyView {
    draw_checkbox(label, hint, is_checked, Box::new(on_toggle))
}

fn draw_checkbox(
    label: String,
    hint: String,
    is_checked: bool,
    on_toggle: Box<dyn Fn(bool)>,
) -> AnyView {
    view! {
        <div class="checkbox">
            <label>
                <input
                    type="checkbox"
                    prop:checked=is_checked
                    on:change=move |event| on_toggle(event_target_checked(&event))
                />
                {label}
            </label>
            {span("hint", hint)}
        </div>
    }
    .into_any()
}
