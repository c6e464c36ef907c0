//! The cheapest nesting of one function's loops: a beam search over the stack of open loops.

use super::STAGE;
use super::evidence::{FlatLoop, NextLoop, Rules};
use super::features::{Cost, Weights};
use super::scorer::{Placement, Scorer};
use crate::import::{ImportError, Job, Limit};
use crate::report::{largest, largest_first};

/// The most nestings kept after each row, which makes the search linear in the rows.
const BEAM_WIDTH: usize = 32;

/// A nesting that costs this much more than the cheapest is given up.
const HOPELESS: f64 = 30.0;

/// A position in [`Search::nodes`].
type NodeId = u32;

/// The node that stands for the function.
const FUNCTION: NodeId = 0;

/// One loop under one chain of ancestors. Nestings share the nodes that they have in common.
#[derive(Clone, Copy, Default)]
struct Node {
    placement: Placement,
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
}

pub async fn cheapest_depths(
    loops: &[FlatLoop],
    rules: Rules,
    weights: &Weights,
    job: &Job,
) -> Result<Vec<u8>, ImportError> {
    if loops.iter().all(|row| row.next == NextLoop::NotChild) {
        return Ok(vec![1; loops.len()]);
    }
    let mut search = Search {
        loops,
        scorer: Scorer::new(loops, rules),
        weights,
        nodes: Vec::with_capacity(2 * loops.len()),
    };
    search.nodes.push(Node::default());
    let mut beam = vec![Nesting {
        last: FUNCTION,
        cost: 0.0,
    }];
    for row in 0..loops.len() {
        job.step(STAGE, row, loops.len()).await;
        let mut extensions = Vec::new();
        for &nesting in &beam {
            search.extend(nesting, row, &mut extensions);
        }
        beam = search.keep_cheapest(extensions);
    }
    let finished = beam.into_iter().map(|nesting| search.finish(nesting));
    match largest(finished, |nesting| -nesting.cost) {
        Some(cheapest) => Ok(search.depths(cheapest)),
        None => Err(ImportError::PastLimit(Limit::DEPTH.words)),
    }
}

impl Search<'_> {
    fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// Tries `row` under the loop before it, then under each ancestor of that loop in turn.
    fn extend(&mut self, nesting: Nesting, row: usize, extensions: &mut Vec<Extension>) {
        let marker = match row {
            0 => NextLoop::Child,
            _ => self.loops[row - 1].next,
        };
        if marker != NextLoop::NotChild {
            self.try_under(nesting.last, None, nesting, row, extensions);
        }
        if marker == NextLoop::Child {
            return;
        }
        let (mut closed, mut open) = (nesting, nesting.last);
        while open != FUNCTION {
            let node = self.node(open);
            closed.cost += self.cost_of_closing(node, row);
            self.try_under(node.parent, Some(node.placement), closed, row, extensions);
            open = node.parent;
        }
    }

    fn try_under(
        &mut self,
        parent: NodeId,
        sibling: Option<Placement>,
        nesting: Nesting,
        row: usize,
        extensions: &mut Vec<Extension>,
    ) {
        let above = self.node(parent).placement;
        if usize::from(above.depth) >= Limit::DEPTH.most {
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
        let mut known = extensions.iter_mut();
        match known.find(|other| other.node.parent == parent) {
            Some(other) if extension.cost < other.cost => *other = extension,
            Some(_) => {}
            None => extensions.push(extension),
        }
    }

    fn cost_of_closing(&mut self, open: Node, end: usize) -> f64 {
        let mut cost = Cost::new(self.weights);
        self.scorer.close(open.placement, end, &mut cost);
        cost.sum
    }

    fn keep_cheapest(&mut self, extensions: Vec<Extension>) -> Vec<Nesting> {
        let mut beam: Vec<Nesting> = Vec::new();
        for Extension { node, cost } in largest_first(extensions, |extension| -extension.cost) {
            let is_hopeless = beam.first().is_some_and(|best| cost > best.cost + HOPELESS);
            if is_hopeless || beam.len() == BEAM_WIDTH {
                break;
            }
            let last = self.nodes.len() as NodeId;
            self.nodes.push(node);
            beam.push(Nesting { last, cost });
        }
        beam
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
