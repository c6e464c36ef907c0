//! The shape of a forest whose nodes are numbered in pre-order.

use std::iter::successors;
use std::ops::Range;

/// Parent and child lookup. A node's descendants are the nodes that directly follow it.
#[derive(Clone, Debug, Default)]
pub struct Outline(Vec<OutlineNode>);

#[derive(Clone, Copy, Debug)]
struct OutlineNode {
    depth: u8,
    /// A root is its own parent.
    parent: u32,
    /// One past the last descendant.
    end: u32,
}

impl Outline {
    /// A depth that skips a level is taken as the next level.
    pub fn from_depths(depths: &[u8]) -> Self {
        let end = depths.len() as u32;
        let mut nodes: Vec<OutlineNode> = Vec::with_capacity(depths.len());
        let mut open: Vec<u32> = Vec::new();
        for (index, &depth) in (0..).zip(depths) {
            for closed in open.drain(open.len().min(depth.into())..) {
                nodes[closed as usize].end = index;
            }
            let parent = open.last().copied().unwrap_or(index);
            nodes.push(OutlineNode {
                depth: open.len() as u8,
                parent,
                end,
            });
            open.push(index);
        }
        Self(nodes)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn depth(&self, node: usize) -> usize {
        self.0[node].depth.into()
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        let parent = self.0[node].parent as usize;
        (parent != node).then_some(parent)
    }

    /// Nearest first.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(self.parent(node), |&node| self.parent(node))
    }

    pub fn root_of(&self, node: usize) -> usize {
        self.ancestors(node).last().unwrap_or(node)
    }

    pub fn descendants(&self, node: usize) -> Range<usize> {
        node + 1..self.0[node].end as usize
    }

    pub fn has_children(&self, node: usize) -> bool {
        !self.descendants(node).is_empty()
    }

    /// The children of a node, or the roots for `None`.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let Range { start, end } = parent.map_or(0..self.len(), |node| self.descendants(node));
        let inside = move |node: usize| (node < end).then_some(node);
        successors(inside(start), move |&node| {
            inside(self.0[node].end as usize)
        })
    }

    /// Extends a marking to the ancestors of every marked node.
    pub fn mark_ancestors(&self, marks: &mut [bool]) {
        for node in (0..self.len()).rev() {
            if marks[node]
                && let Some(parent) = self.parent(node)
            {
                marks[parent] = true;
            }
        }
    }
}
