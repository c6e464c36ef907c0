//! The cheapest nesting of one function's loops: a beam search over the stack of open loops.

use super::STAGE;
use super::evidence::{FlatLoop, NextLoop, Rules};
use super::features::{Cost, Weights};
use super::scorer::{ParentChoice, Scorer};
use crate::import::{ImportError, Limit, ReadContext};
use crate::report::{largest, largest_first};

/// The most nestings kept after each row, which makes the search linear in the rows.
const BEAM_WIDTH: usize = 32;

/// A nesting that costs this much more than the cheapest is dropped.
const MAX_EXTRA_COST: f64 = 12.0;

/// A position in [`Search::nodes`].
type NodeId = u32;

/// The node that stands for the function.
const FUNCTION: NodeId = 0;

/// One loop under one chain of ancestors. Nestings share the nodes that they have in common.
#[derive(Clone, Copy, Default)]
struct Node {
    placement: ParentChoice,
    parent: NodeId,
    /// The node of the row before, in the cheapest nesting that leads here.
    previous: NodeId,
}

/// A nesting of the rows so far, known by the node of its last row.
#[derive(Clone, Copy)]
struct Nesting {
    last: NodeId,
    cost: f64,
}

/// A nesting with one more row, before the beam has kept or dropped it.
struct Extension {
    node: Node,
    cost: f64,
}

struct Search<'a> {
    loops: &'a [FlatLoop],
    scorer: Scorer<'a>,
    weights: &'a Weights,
    nodes: Vec<Node>,
    /// The ways to add the current row to the nestings of the beam.
    extensions: Vec<Extension>,
    /// For each row, the levels that the markers demand below it.
    forced_levels: Vec<usize>,
}

/// Fails only where the markers alone nest past the limit. A guess always stays within it.
pub fn cheapest_depths(
    loops: &[FlatLoop],
    rules: Rules,
    weights: &Weights,
    context: &ReadContext,
) -> Result<Vec<u8>, ImportError> {
    if loops.iter().all(|row| row.next == NextLoop::NotChild) {
        return Ok(vec![1; loops.len()]);
    }
    let mut search = Search::new(loops, rules, weights);
    let mut beam = vec![Nesting {
        last: FUNCTION,
        cost: 0.0,
    }];
    for row in 0..loops.len() {
        context.step(STAGE, row, loops.len());
        for nesting in beam.drain(..) {
            search.extend(nesting, row);
        }
        search.keep_cheapest(&mut beam);
    }
    let finished = beam.into_iter().map(|nesting| search.finish(nesting));
    match largest(finished, |nesting| -nesting.cost) {
        Some(cheapest) => Ok(search.depths(cheapest)),
        None => Err(ImportError::PastLimit(Limit::DEPTH.words)),
    }
}

/// The length of the run of `►` that starts at each row.
fn forced_levels(loops: &[FlatLoop]) -> Vec<usize> {
    let mut levels = vec![0; loops.len()];
    for row in (1..loops.len()).rev() {
        if loops[row - 1].next == NextLoop::Child {
            levels[row - 1] = levels[row] + 1;
        }
    }
    levels
}

impl<'a> Search<'a> {
    fn new(loops: &'a [FlatLoop], rules: Rules, weights: &'a Weights) -> Self {
        let mut nodes = Vec::with_capacity(2 * loops.len());
        nodes.push(Node::default());
        Self {
            loops,
            scorer: Scorer::new(loops, rules),
            weights,
            nodes,
            extensions: Vec::new(),
            forced_levels: forced_levels(loops),
        }
    }

    fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// Tries `row` under the loop before it, then under each ancestor of that loop in turn.
    fn extend(&mut self, nesting: Nesting, row: usize) {
        let marker = match row {
            0 => NextLoop::Child,
            _ => self.loops[row - 1].next,
        };
        if marker != NextLoop::NotChild {
            self.try_under(nesting.last, None, nesting, row);
        }
        if marker == NextLoop::Child {
            return;
        }
        let (mut closed, mut open) = (nesting, nesting.last);
        while open != FUNCTION {
            let node = self.node(open);
            closed.cost += self.cost_of_closing(node, row);
            self.try_under(node.parent, Some(node.placement), closed, row);
            open = node.parent;
        }
    }

    fn try_under(
        &mut self,
        parent: NodeId,
        sibling: Option<ParentChoice>,
        nesting: Nesting,
        row: usize,
    ) {
        let above = self.node(parent).placement;
        if usize::from(above.depth) + self.forced_levels[row] >= Limit::DEPTH.most {
            return;
        }
        let mut cost = Cost::new(self.weights);
        let parent_loop = (parent != FUNCTION).then_some(above);
        let extension = Extension {
            node: Node {
                placement: self.scorer.join(row, parent_loop, sibling, &mut cost),
                parent,
                previous: nesting.last,
            },
            cost: nesting.cost + cost.sum,
        };
        // Nestings with the same open loops have the same future, so only the cheaper is kept.
        let mut known = self.extensions.iter_mut();
        match known.find(|other| other.node.parent == parent) {
            Some(other) if extension.cost < other.cost => *other = extension,
            Some(_) => {}
            None => self.extensions.push(extension),
        }
    }

    fn cost_of_closing(&mut self, open: Node, end: usize) -> f64 {
        let mut cost = Cost::new(self.weights);
        self.scorer.close(open.placement, end, &mut cost);
        cost.sum
    }

    /// Turns the cheapest extensions into the next beam.
    fn keep_cheapest(&mut self, beam: &mut Vec<Nesting>) {
        let costs = self.extensions.iter().map(|extension| extension.cost);
        let most = costs.fold(f64::INFINITY, f64::min) + MAX_EXTRA_COST;
        self.extensions.retain(|extension| extension.cost <= most);
        if self.extensions.len() > BEAM_WIDTH {
            let all = std::mem::take(&mut self.extensions);
            self.extensions = largest_first(all, |extension| -extension.cost);
            self.extensions.truncate(BEAM_WIDTH);
        }
        for Extension { node, cost } in self.extensions.drain(..) {
            let last = self.nodes.len() as NodeId;
            self.nodes.push(node);
            beam.push(Nesting { last, cost });
        }
    }

    /// Closes the loops that are still open at the end of the function.
    fn finish(&mut self, mut nesting: Nesting) -> Nesting {
        let mut open = nesting.last;
        while open != FUNCTION {
            let node = self.node(open);
            nesting.cost += self.cost_of_closing(node, self.loops.len());
            open = node.parent;
        }
        nesting
    }

    fn depths(&self, nesting: Nesting) -> Vec<u8> {
        let mut depths = vec![0; self.loops.len()];
        let mut node = self.node(nesting.last);
        for depth in depths.iter_mut().rev() {
            *depth = node.placement.depth;
            node = self.node(node.previous);
        }
        depths
    }
}
