//! A page as a tree of elements, for readers that find their way by id and class.
//!
//! Only the tags and attributes that ONE View builds its panels from are kept. Nothing is run.

use std::ops::Range;

use crate::import::html::{Tag, Token, decode_references, tokenize, tooltips_in};
use crate::import::{ImportError, Limit, ReadContext};

/// Any other is ignored, and its content kept. Up to MAQAO 2.16, `<main+0x1f>` looks like a tag.
const TAGS: [&str; 13] = [
    "div", "h3", "li", "ol", "p", "pre", "script", "style", "table", "td", "th", "tr", "ul",
];
const ATTRIBUTES: [&str; 6] = ["id", "class", "data-src", "data-tab", "title", "tooltip_id"];

/// The elements in pre-order, and the text of the whole page in one piece.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<HtmlNode>,
    attributes: Vec<(&'static str, String)>,
    text: String,
    tooltips: Vec<String>,
}

struct HtmlNode {
    tag: &'static str,
    attributes: Range<usize>,
    text: Range<usize>,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    tree: &'a Tree,
    index: usize,
}

/// What an element holds, in order.
pub enum Child<'a> {
    Text(&'a str),
    Element(Element<'a>),
}

impl Tree {
    pub fn parse(html: &str, context: &ReadContext) -> Result<Self, ImportError> {
        let mut builder = Builder::default();
        builder.open("html");
        tokenize(html, |token| {
            match token {
                Token::Start(tag) => {
                    builder.start_element(tag)?;
                    context.step("Reading details", tag.offset, html.len());
                }
                Token::End(name) => builder.close(name),
                Token::Text(text) => builder.push_text(text),
            }
            Ok(())
        })?;
        builder.close_from(0);
        Ok(builder.tree)
    }

    pub fn root(&self) -> Element<'_> {
        Element {
            tree: self,
            index: 0,
        }
    }
}

#[derive(Default)]
struct Builder {
    tree: Tree,
    /// The elements that have not ended yet, the root first.
    open: Vec<usize>,
}

impl Builder {
    fn start_element(&mut self, tag: &Tag) -> Result<(), ImportError> {
        if tag.name == "br" {
            self.tree.text.push('\n');
        }
        let Some(name) = TAGS.into_iter().find(|name| *name == tag.name) else {
            return Ok(());
        };
        self.close_implied_by(name);
        Limit::ELEMENTS.check(self.tree.nodes.len())?;
        Limit::DEPTH.check(self.open.len())?;
        self.open(name);
        for name in ATTRIBUTES {
            if let Some(value) = tag.attribute(name) {
                self.add_attribute(name, value.to_owned());
            }
        }
        Ok(())
    }

    fn open(&mut self, tag: &'static str) {
        let tree = &mut self.tree;
        self.open.push(tree.nodes.len());
        tree.nodes.push(HtmlNode {
            tag,
            attributes: tree.attributes.len()..tree.attributes.len(),
            text: tree.text.len()..tree.text.len(),
            end: 0,
        });
    }

    fn add_attribute(&mut self, name: &'static str, value: String) {
        self.tree.attributes.push((name, value));
        if let Some(node) = self.tree.nodes.last_mut() {
            node.attributes.end += 1;
        }
    }

    fn push_text(&mut self, text: &str) {
        match self.open.last().map(|&index| self.tree.nodes[index].tag) {
            Some("style") => return,
            Some("script") => self.tree.tooltips.extend(tooltips_in(text)),
            _ => {}
        }
        self.tree.text.push_str(text);
    }

    /// ONE View leaves some rows and cells open, as HTML allows.
    fn close_implied_by(&mut self, tag: &str) {
        let (ended, fence): (&[&str], _) = match tag {
            "tr" => (&["tr"], "table"),
            "td" | "th" => (&["td", "th"], "tr"),
            _ => return,
        };
        for depth in (1..self.open.len()).rev() {
            match self.tag_at(depth) {
                open if ended.contains(&open) => return self.close_from(depth),
                open if open == fence || open == "table" => return,
                _ => {}
            }
        }
    }

    /// Ends the nearest open element with this tag, and all that are open inside it.
    fn close(&mut self, tag: &str) {
        if let Some(depth) = (1..self.open.len()).rfind(|&depth| self.tag_at(depth) == tag) {
            self.close_from(depth);
        }
    }

    fn close_from(&mut self, depth: usize) {
        for index in self.open.drain(depth..) {
            self.tree.nodes[index].end = self.tree.nodes.len();
            self.tree.nodes[index].text.end = self.tree.text.len();
        }
    }

    fn tag_at(&self, depth: usize) -> &'static str {
        self.tree.nodes[self.open[depth]].tag
    }
}

impl<'a> Element<'a> {
    fn node(self) -> &'a HtmlNode {
        &self.tree.nodes[self.index]
    }

    pub fn tag(self) -> &'static str {
        self.node().tag
    }

    /// Empty where it has none.
    pub fn attribute(self, name: &str) -> &'a str {
        let attributes = &self.tree.attributes[self.node().attributes.clone()];
        let found = attributes.iter().find(|(own, _)| *own == name);
        found.map_or("", |(_, value)| value)
    }

    pub fn id(self) -> &'a str {
        self.attribute("id")
    }

    pub fn has_class(self, class: &str) -> bool {
        self.attribute("class").split(' ').any(|own| own == class)
    }

    /// All the text inside it, that of scripts included.
    pub fn text(self) -> &'a str {
        &self.tree.text[self.node().text.clone()]
    }

    /// Up to MAQAO 2.15.0 it is an attribute, and later an index into an array in a script.
    pub fn tooltip(self) -> String {
        let index = self.attribute("tooltip_id").parse::<usize>();
        match index.ok().and_then(|index| self.tree.tooltips.get(index)) {
            Some(html) => decode_references(html),
            None => self.attribute("title").to_owned(),
        }
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.node().end).map(move |index| Self { index, ..self })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut next = self.index + 1;
        std::iter::from_fn(move || {
            let child = (next < self.node().end).then_some(Self {
                index: next,
                ..self
            })?;
            next = child.node().end;
            Some(child)
        })
    }

    /// Its children, and the text around them.
    pub fn content(self) -> Vec<Child<'a>> {
        let (mut content, mut from) = (Vec::new(), self.node().text.start);
        for child in self.children() {
            content.push(Child::Text(&self.tree.text[from..child.node().text.start]));
            content.push(Child::Element(child));
            from = child.node().text.end;
        }
        content.push(Child::Text(&self.tree.text[from..self.node().text.end]));
        content
    }

    pub fn by_id(self, id: &str) -> Option<Self> {
        self.descendants().find(|element| element.id() == id)
    }

    pub fn first(self, tag: &str) -> Option<Self> {
        self.descendants().find(|element| element.tag() == tag)
    }

    /// The rows of the first table inside it.
    pub fn rows(self) -> impl Iterator<Item = Self> {
        let children = self.first("table").into_iter().flat_map(Self::children);
        children.filter(|child| child.tag() == "tr")
    }

    /// A row's depth in a tree table, where `_tr_9_3_1` is under `_tr_9_3`. `None` for a header.
    pub fn depth_in_table(self) -> Option<usize> {
        let path = self.id().strip_prefix("_tr_")?;
        path.matches('_').count().checked_sub(1)
    }

    /// The text of a cell, without the markers of a tree table.
    pub fn cell_text(self) -> &'a str {
        let text = self.text().trim();
        match text.strip_prefix(['►', '▼']) {
            Some(parent) => parent.strip_suffix('+').unwrap_or(parent).trim(),
            None => text.trim_start_matches('○').trim(),
        }
    }
}
