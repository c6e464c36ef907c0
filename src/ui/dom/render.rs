//! Puts an [`Element`] into the page, and later changes only what differs.
//!
//! Leptos' own elements of one type remove and set all their attributes at each draw, after which
//! the browser works out the style of every line of the table anew.

use std::any::Any;

use leptos::prelude::{Mountable, Render, RenderEffect};
use leptos::tachys::renderer::Rndr;
use web_sys::Node;

use super::element::{Element, LiveText, Slot, while_kept};
use super::view::{DrawnView, View};

const SVG: &str = "http://www.w3.org/2000/svg";
const SVG_TAGS: [&str; 5] = ["svg", "g", "path", "text", "title"];

pub struct DrawnElement {
    tag: &'static str,
    key: u64,
    node: web_sys::Element,
    texts: Vec<(Slot, String)>,
    live_texts: Vec<(Slot, RenderEffect<()>)>,
    kept_by_hooks: Vec<Box<dyn Any>>,
    children: Vec<DrawnView>,
}

impl Render for Element {
    type State = DrawnElement;

    fn build(self) -> DrawnElement {
        let tag = self.0.tag;
        let mut drawn = DrawnElement {
            tag,
            key: self.0.key,
            node: Rndr::create_element(tag, SVG_TAGS.contains(&tag).then_some(SVG)),
            texts: Vec::new(),
            live_texts: Vec::new(),
            kept_by_hooks: Vec::new(),
            children: Vec::new(),
        };
        self.rebuild(&mut drawn);
        drawn
    }

    fn rebuild(self, drawn: &mut DrawnElement) {
        if self.0.tag != drawn.tag || self.0.key != drawn.key {
            let mut new = self.build();
            drawn.insert_before_this(&mut new);
            drawn.unmount();
            *drawn = new;
            return;
        }
        let parts = *self.0;
        drawn.kept_by_hooks.clear();
        drawn.set_texts(parts.texts, parts.live_texts);
        for hook in parts.hooks {
            drawn.kept_by_hooks.push(hook(&drawn.node));
        }
        drawn.set_children(parts.children);
    }
}

impl DrawnElement {
    fn set_texts(&mut self, texts: Vec<(Slot, String)>, live_texts: Vec<(Slot, LiveText)>) {
        while let Some((slot, _)) = self.live_texts.pop() {
            set(&self.node, slot, None);
        }
        for (slot, _) in &self.texts {
            if !texts.iter().any(|(kept, _)| kept == slot) {
                set(&self.node, *slot, None);
            }
        }
        for setting @ (slot, text) in &texts {
            if !self.texts.contains(setting) {
                set(&self.node, *slot, Some(text));
            }
        }
        self.texts = texts;
        for (slot, text) in live_texts {
            let node = self.node.clone();
            let effect = while_kept(Box::new(move || set(&node, slot, text().as_deref())));
            self.live_texts.push((slot, effect));
        }
    }

    fn set_children(&mut self, children: Vec<View>) {
        while self.children.len() > children.len() {
            self.children.pop().unmount();
        }
        for (position, child) in children.into_iter().enumerate() {
            if let Some(drawn) = self.children.get_mut(position) {
                child.rebuild(drawn);
            } else {
                let mut drawn = child.build();
                drawn.mount(&self.node, None);
                self.children.push(drawn);
            }
        }
    }
}

/// `None` empties the slot.
fn set(node: &web_sys::Element, slot: Slot, text: Option<&str>) {
    match (slot, text) {
        (Slot::Attribute(name), Some(text)) => Rndr::set_attribute(node, name, text),
        (Slot::Attribute(name), None) => Rndr::remove_attribute(node, name),
        (Slot::Style(name), _) => {
            Rndr::set_css_property(&Rndr::style(node), name, text.unwrap_or_default())
        }
    }
}

impl Mountable for DrawnElement {
    fn unmount(&mut self) {
        self.node.unmount();
    }

    fn mount(&mut self, parent: &web_sys::Element, marker: Option<&Node>) {
        self.node.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.node.insert_before_this(child)
    }

    fn elements(&self) -> Vec<web_sys::Element> {
        self.node.elements()
    }
}
