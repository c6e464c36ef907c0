//! Drop-down lists and check boxes.

use super::span;
use crate::ui::prelude::*;
use crate::view::format::clipped;
use crate::view::options::Options;

/// Runs may be named by paths that differ only at the end.
const LONGEST_OPTION: usize = 40;

/// A labelled drop-down list. `on_choose` gets the position of the option.
pub fn choice(
    label: &'static str,
    options: Vec<String>,
    chosen: usize,
    on_choose: impl Fn(usize) + 'static,
) -> View {
    select(label, options, chosen, Box::new(on_choose))
}

pub fn choice_of<T: Options>(
    label: &'static str,
    chosen: T,
    on_choose: impl Fn(T) + 'static,
) -> View {
    let titles = T::ALL
        .iter()
        .map(|(.., title)| (*title).to_owned())
        .collect::<Vec<_>>();
    choice(label, titles, chosen.position(), move |position| {
        on_choose(T::ALL[position].0)
    })
}

fn select(
    label: &'static str,
    options: Vec<String>,
    chosen: usize,
    on_choose: Box<dyn Fn(usize)>,
) -> View {
    let option = |(position, text): (usize, String)| {
        element("option")
            .prop("selected", position == chosen)
            .child(clipped(&text, LONGEST_OPTION))
            .into_view()
    };
    let on_change = move |event| {
        if let Ok(position) = event_target::<web_sys::HtmlSelectElement>(&event)
            .selected_index()
            .try_into()
        {
            on_choose(position);
        }
    };
    element("label")
        .class("choice")
        .child(span("", label))
        .child(
            element("select")
                .attr("aria-label", label)
                .on(ev::change, on_change)
                .child(each(options.into_iter().enumerate(), option)),
        )
        .into_view()
}

pub fn checkbox(
    label: String,
    hint: String,
    is_checked: bool,
    on_toggle: impl Fn(bool) + 'static,
) -> View {
    draw_checkbox(label, hint, is_checked, Box::new(on_toggle))
}

fn draw_checkbox(
    label: String,
    hint: String,
    is_checked: bool,
    on_toggle: Box<dyn Fn(bool)>,
) -> View {
    div("checkbox")
        .child(
            element("label")
                .child(
                    element("input")
                        .attr("type", "checkbox")
                        .prop("checked", is_checked)
                        .on(ev::change, move |event| {
                            on_toggle(event_target_checked(&event))
                        }),
                )
                .child(label),
        )
        .child(span("hint", hint))
        .into_view()
}
