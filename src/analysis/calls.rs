//! Call trees: the stacks of a run, merged from their outermost or from their innermost function.

use rustc_hash::FxHashMap;

use crate::report::Outline;
use crate::report::samples::{FunctionIndex, Samples, Stack};

/// An outline has 255 levels. A deeper stack gives its weight to the last frame that fits.
const DEEPEST: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Each function has the functions that it calls under it.
    TopDown,
    /// Each sampled function has its callers under it.
    BottomUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallFrame {
    Function(FunctionIndex),
    /// Stands where the callers of a sample would be, had they been recorded.
    NoCallers,
}

/// The samples whose stacks start with one sequence of frames. Shares are percentages of the run.
#[derive(Clone, Copy, Debug)]
pub struct CallNode {
    pub frame: CallFrame,
    pub total: f64,
    /// The part of `total` whose stacks end here.
    pub own: f64,
}

/// Nodes are in pre-order, with the largest sibling first.
pub struct CallTree {
    pub outline: Outline,
    pub nodes: Vec<CallNode>,
}

impl CallTree {
    pub fn new(samples: &Samples, direction: Direction) -> Self {
        let mut trie = Trie::default();
        for stack in &samples.stacks {
            let mut frames = frames_of(samples, stack);
            if direction == Direction::TopDown {
                frames.reverse();
            }
            frames.truncate(DEEPEST);
            trie.add(&frames, stack.weight);
        }
        trie.into_tree(samples.total_weight())
    }
}

/// The sampled function first. A function that calls itself is one frame, since profilers cut long
/// stacks and the depth of a recursion would only scatter its time.
fn frames_of(samples: &Samples, stack: &Stack) -> Vec<CallFrame> {
    let functions = stack
        .frames
        .iter()
        .map(|&frame| samples.location(frame).function);
    let mut frames: Vec<CallFrame> = functions.map(CallFrame::Function).collect();
    if frames.len() == 1 {
        frames.push(CallFrame::NoCallers);
    }
    frames.dedup();
    frames
}

#[derive(Default)]
struct Trie {
    nodes: Vec<TrieNode>,
    roots: Vec<usize>,
    /// By parent and frame.
    positions: FxHashMap<(Option<usize>, CallFrame), usize>,
}

struct TrieNode {
    frame: CallFrame,
    total: u64,
    own: u64,
    children: Vec<usize>,
}

impl Trie {
    fn add(&mut self, frames: &[CallFrame], weight: u64) {
        let mut parent = None;
        for &frame in frames {
            let node = self.child(parent, frame);
            self.nodes[node].total += weight;
            parent = Some(node);
        }
        if let Some(last) = parent {
            self.nodes[last].own += weight;
        }
    }

    fn child(&mut self, parent: Option<usize>, frame: CallFrame) -> usize {
        *self.positions.entry((parent, frame)).or_insert_with(|| {
            let node = self.nodes.len();
            match parent {
                Some(parent) => self.nodes[parent].children.push(node),
                None => self.roots.push(node),
            }
            self.nodes.push(TrieNode {
                frame,
                total: 0,
                own: 0,
                children: Vec::new(),
            });
            node
        })
    }

    fn into_tree(self, whole: u64) -> CallTree {
        let percent = |weight: u64| 100.0 * weight as f64 / whole as f64;
        let smallest_first = |siblings: &[usize], depth: u8| {
            let mut siblings: Vec<(usize, u8)> =
                siblings.iter().rev().map(|&node| (node, depth)).collect();
            siblings.sort_by_key(|&(node, _)| self.nodes[node].total);
            siblings
        };
        let (mut nodes, mut depths) = (Vec::new(), Vec::new());
        let mut pending = smallest_first(&self.roots, 0);
        while let Some((node, depth)) = pending.pop() {
            let TrieNode {
                frame,
                total,
                own,
                children,
            } = &self.nodes[node];
            nodes.push(CallNode {
                frame: *frame,
                total: percent(*total),
                own: percent(*own),
            });
            depths.push(depth);
            pending.extend(smallest_first(children, depth + 1));
        }
        CallTree {
            outline: Outline::from_depths(&depths),
            nodes,
        }
    }
}

/// The percentage of the run whose samples have no callers.
pub fn share_without_callers(samples: &Samples) -> f64 {
    let alone = samples
        .stacks
        .iter()
        .filter(|stack| stack.frames.len() == 1);
    100.0 * alone.map(|stack| stack.weight).sum::<u64>() as f64 / samples.total_weight() as f64
}
