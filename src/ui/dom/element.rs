//! An element of HTML or SVG, as it is being described.

use std::any::Any;
use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use leptos::ev::{self, EventDescriptor};
use leptos::html::Custom;
use leptos::prelude::RenderEffect;
use leptos::tachys::html::node_ref::NodeRefContainer;
use leptos::tachys::renderer::Rndr;
use rustc_hash::FxBuildHasher;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Event;

use super::value::Value;
use super::view::{IntoView, View};

/// Gives an element's node, once that is made.
pub type NodeRef = leptos::prelude::NodeRef<Custom<String>>;

/// Where an element keeps a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Attribute(&'static str),
    Style(&'static str),
}

pub type LiveText = Box<dyn Fn() -> Option<String>>;

/// Runs on the node each time the element is drawn. What it returns is kept until the next time.
pub type Hook = Box<dyn FnOnce(&web_sys::Element) -> Box<dyn Any>>;

#[must_use]
pub struct Element(pub(super) Box<Parts>);

#[derive(Default)]
pub struct Parts {
    pub tag: &'static str,
    pub key: u64,
    pub texts: Vec<(Slot, String)>,
    pub live_texts: Vec<(Slot, LiveText)>,
    pub hooks: Vec<Hook>,
    pub children: Vec<View>,
}

pub fn element(tag: &'static str) -> Element {
    Element(Box::new(Parts {
        tag,
        ..Parts::default()
    }))
}

pub fn div(class: &str) -> Element {
    element("div").class(class)
}

impl Element {
    pub fn child(mut self, child: impl IntoView) -> Self {
        self.0.children.push(child.into_view());
        self
    }

    /// Under another key the element is made anew, and so forgets its open folds and its scrolling.
    pub fn key(mut self, key: impl Hash) -> Self {
        self.0.key = FxBuildHasher.hash_one(key);
        self
    }

    pub fn class(self, class: impl Value) -> Self {
        self.attr("class", class)
    }

    pub fn attr(self, name: &'static str, value: impl Value) -> Self {
        self.with_text(Slot::Attribute(name), value.into_text())
    }

    /// An attribute that counts by being there, such as `disabled`.
    pub fn flag(self, name: &'static str, is_set: bool) -> Self {
        self.attr(name, is_set.then_some(""))
    }

    /// A property of the node, for state that the user can change too, such as `checked`.
    pub fn prop(self, name: &'static str, value: impl Into<JsValue>) -> Self {
        let value = value.into();
        self.with_hook(move |node| Rndr::set_property(node, name, &value))
    }

    /// The page's Content-Security-Policy allows no `style` attribute, so this sets a property.
    pub fn style(self, name: &'static str, value: impl Value) -> Self {
        self.with_text(Slot::Style(name), value.into_text())
    }

    /// It is set again whenever a signal that `value` reads has changed.
    pub fn live_attr<V: Value>(self, name: &'static str, value: impl Fn() -> V + 'static) -> Self {
        self.with_live_text(Slot::Attribute(name), Box::new(move || value().into_text()))
    }

    pub fn live_style(self, name: &'static str, value: impl Fn() -> String + 'static) -> Self {
        self.with_live_text(Slot::Style(name), Box::new(move || Some(value())))
    }

    pub fn live_prop(self, name: &'static str, value: impl Fn() -> String + 'static) -> Self {
        self.with_hook(move |node| {
            let node = node.clone();
            while_kept(Box::new(move || {
                Rndr::set_property(&node, name, &value().into())
            }))
        })
    }

    pub fn on<E>(self, event: E, handle: impl Fn(E::EventType) + 'static) -> Self
    where
        E: EventDescriptor<EventType: JsCast>,
    {
        let handle = move |event: Event| handle(event.unchecked_into());
        self.listen(event.name(), Box::new(handle))
    }

    fn listen(self, name: Cow<'static, str>, handle: Box<dyn Fn(Event)>) -> Self {
        let listener = ev::on(ev::Custom::<Event>::new(name), handle);
        self.with_hook(move |node| listener.attach(node))
    }

    pub fn node_ref(self, reference: NodeRef) -> Self {
        self.with_hook(move |node| reference.load(node))
    }

    fn with_text(mut self, slot: Slot, text: Option<String>) -> Self {
        if let Some(text) = text {
            self.0.texts.push((slot, text));
        }
        self
    }

    fn with_live_text(mut self, slot: Slot, text: LiveText) -> Self {
        self.0.live_texts.push((slot, text));
        self
    }

    fn with_hook<T: Any>(mut self, hook: impl FnOnce(&web_sys::Element) -> T + 'static) -> Self {
        self.0.hooks.push(Box::new(|node| Box::new(hook(node))));
        self
    }
}

/// Runs now, and again whenever a signal that it read has changed, until the effect is dropped.
pub fn while_kept(run: Box<dyn Fn()>) -> RenderEffect<()> {
    RenderEffect::new(move |_| run())
}
