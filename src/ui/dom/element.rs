//! An element of HTML or SVG, as it is being described.

use std::borrow::Cow;

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::ev::{self, EventDescriptor};
use leptos::prelude::{AddAnyAttr, AnyView, ElementChild};
use leptos::tachys::html::node_ref::node_ref;
use leptos::tachys::html::property::prop;
use leptos::tachys::html::style::style;
use leptos::{html, svg};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Event;

use super::value::Value;
use super::view::{IntoView, View};

/// Gives an element's node, once that is made.
pub type NodeRef = leptos::prelude::NodeRef<html::Custom<String>>;

type Live<T> = Box<dyn Fn() -> T + Send>;

#[must_use]
pub struct Element(Box<Parts>);

struct Parts {
    tag: &'static str,
    attributes: Vec<AnyAttribute>,
    children: Vec<AnyView>,
}

pub fn element(tag: &'static str) -> Element {
    Element(Box::new(Parts {
        tag,
        attributes: Vec::new(),
        children: Vec::new(),
    }))
}

pub fn div(class: &str) -> Element {
    element("div").class(class)
}

impl Element {
    pub fn child(mut self, child: impl IntoView) -> Self {
        self.0.children.push(child.into_view().into_leptos());
        self
    }

    pub fn class(self, class: impl Value) -> Self {
        self.attr("class", class)
    }

    pub fn attr(self, name: &'static str, value: impl Value) -> Self {
        match value.into_text() {
            Some(text) => self.with(custom_attribute(name, text)),
            None => self,
        }
    }

    /// An attribute that counts by being there, such as `disabled`.
    pub fn flag(self, name: &'static str, is_set: bool) -> Self {
        self.attr(name, is_set.then_some(""))
    }

    /// A property of the node, for state that the user can change too, such as `checked`.
    pub fn prop(self, name: &'static str, value: impl Into<JsValue>) -> Self {
        self.with(prop(name, value.into()))
    }

    /// The page's Content-Security-Policy allows no `style` attribute, so this sets a property.
    pub fn style(self, name: &'static str, value: impl Value) -> Self {
        self.with(style((name, value.into_text().unwrap_or_default())))
    }

    /// It is set again whenever a signal that `value` reads has changed.
    pub fn live_attr<V: Value>(
        self,
        name: &'static str,
        value: impl Fn() -> V + Send + 'static,
    ) -> Self {
        let text: Live<Option<String>> = Box::new(move || value().into_text());
        self.with(custom_attribute(name, text))
    }

    pub fn live_prop(
        self,
        name: &'static str,
        value: impl Fn() -> String + Send + 'static,
    ) -> Self {
        self.with(prop(name, Box::new(value) as Live<String>))
    }

    pub fn live_style(
        self,
        name: &'static str,
        value: impl Fn() -> String + Send + 'static,
    ) -> Self {
        self.with(style((name, Box::new(value) as Live<String>)))
    }

    pub fn on<E>(self, event: E, handle: impl Fn(E::EventType) + 'static) -> Self
    where
        E: EventDescriptor<EventType: JsCast>,
    {
        let handle = move |event: Event| handle(event.unchecked_into());
        self.listen(event.name(), Box::new(handle))
    }

    fn listen(self, name: Cow<'static, str>, handle: Box<dyn Fn(Event)>) -> Self {
        self.with(ev::on(ev::Custom::<Event>::new(name), handle))
    }

    pub fn node_ref(self, node: NodeRef) -> Self {
        self.with(node_ref(node))
    }

    fn with(mut self, attribute: impl IntoAnyAttribute) -> Self {
        self.0.attributes.push(attribute.into_any_attr());
        self
    }
}

impl IntoView for Element {
    fn into_view(self) -> View {
        let Parts {
            tag,
            attributes,
            children,
        } = *self.0;
        macro_rules! filled {
            ($element:expr) => {
                View::of($element.add_any_attr(attributes).child(children))
            };
        }
        match tag {
            "svg" => filled!(svg::svg()),
            "g" => filled!(svg::g()),
            "path" => filled!(svg::path()),
            "text" => filled!(svg::text()),
            "title" => filled!(svg::title()),
            // Leptos keeps an element whose `tagName` is the new tag, and that is in upper case.
            _ => filled!(html::custom(tag.to_ascii_uppercase())),
        }
    }
}
