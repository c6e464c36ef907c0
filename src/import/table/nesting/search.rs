//! The most plausible nesting of one function's loops: a beam search over the stack of open loops.

use super::judge::{Judge, UNMARKED_PARENT, WRONG_SUM};
use super::{Evidence, Rules};
use crate::import::{ImportError, Job, Limit};
use crate::report::{largest, largest_first};

const BEAM_WIDTH: usize = 32;

/// One loop under one chain of ancestors. Frame 0 is the function.
#[derive(Clone, Copy)]
pub struct Frame {
    pub row: u32,
    parent: u32,
    /// The frame of the loop before, in the cheapest nesting that leads here.
    previous: u32,
    pub depth: u8,
    /// How many siblings so far, itself included, could have come in any order.
    pub ties: u16,
}

struct Search<'a> {
    loops: &'a [Evidence],
    judge: Judge<'a>,
    frames: Vec<Frame>,
}

pub async fn best_depths(
    loops: &[Evidence],
    rules: Rules,
    job: &Job,
) -> Result<Vec<u8>, ImportError> {
    if loops.iter().all(|row| row.is_parent == Some(false)) {
        return Ok(vec![1; loops.len()]);
    }
    let function = Frame {
        row: 0,
        parent: 0,
        previous: 0,
        depth: 0,
        ties: 0,
    };
    let mut search = Search {
        loops,
        judge: Judge::new(loops, rules),
        frames: vec![function],
    };
    search.frames.reserve(2 * loops.len());
    let mut beam = vec![(0, 0.0)];
    for row in 0..loops.len() {
        job.step("Nesting loops", row, loops.len()).await;
        beam = search.advance(&beam, row);
        if beam.is_empty() {
            return Err(ImportError::PastLimit(Limit::DEPTH.words));
        }
    }
    Ok(search.conclude(beam))
}

impl Search<'_> {
    /// From the hypotheses for the rows before `row`, as last frame and cost, to those with it.
    fn advance(&mut self, beam: &[(u32, f64)], row: usize) -> Vec<(u32, f64)> {
        let mut options: Vec<(Frame, f64)> = Vec::new();
        for &(previous, mut cost) in beam {
            let (mut parent, mut sibling) = (previous, None);
            loop {
                let frame = self.frames[parent as usize];
                let is_previous_loop = parent == previous && parent != 0;
                let marked = is_previous_loop.then(|| self.loops[frame.row as usize].is_parent);
                if marked != Some(Some(false)) && usize::from(frame.depth) < Limit::DEPTH.most {
                    let unmarked = if marked == Some(None) {
                        UNMARKED_PARENT
                    } else {
                        0.0
                    };
                    let joined = Frame {
                        row: row as u32,
                        parent,
                        previous,
                        depth: frame.depth + 1,
                        ties: self.judge.ties(sibling, row),
                    };
                    let option = (
                        joined,
                        cost + unmarked + self.judge.cost_of_joining(joined, frame, sibling),
                    );
                    match options.iter_mut().find(|(other, _)| other.parent == parent) {
                        Some(other) if other.1 > option.1 => *other = option,
                        Some(_) => {}
                        None => options.push(option),
                    }
                }
                if parent == 0 || marked == Some(Some(true)) {
                    break;
                }
                cost += self.judge.cost_of_closing(frame, row);
                (parent, sibling) = (frame.parent, Some(frame));
            }
        }
        let options = largest_first(options, |(_, cost)| -cost);
        let worst = options
            .first()
            .map_or(0.0, |(_, best)| best + 0.75 * WRONG_SUM);
        let kept = options
            .into_iter()
            .take(BEAM_WIDTH)
            .take_while(|(_, cost)| *cost <= worst);
        kept.map(|(frame, cost)| {
            self.frames.push(frame);
            (self.frames.len() as u32 - 1, cost)
        })
        .collect()
    }

    fn conclude(mut self, mut beam: Vec<(u32, f64)>) -> Vec<u8> {
        for (last, cost) in &mut beam {
            let mut frame = self.frames[*last as usize];
            while frame.depth > 0 {
                *cost += self.judge.cost_of_closing(frame, self.loops.len());
                frame = self.frames[frame.parent as usize];
            }
        }
        let best = largest(beam.into_iter(), |(_, cost)| -cost);
        let mut frame = self.frames[best.map_or(0, |(last, _)| last as usize)];
        let mut depths = vec![0; self.loops.len()];
        for depth in depths.iter_mut().rev() {
            *depth = frame.depth;
            frame = self.frames[frame.previous as usize];
        }
        depths
    }
}
