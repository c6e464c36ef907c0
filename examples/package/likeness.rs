//! An order of texts in which each follows those that it resembles.
//!
//! gzip can only refer to the last 32 kB. So the next text is always the one that has the largest
//! share of its fragments in the texts just before it. A rare fragment counts for more.

use std::collections::{HashMap, VecDeque};

const FRAGMENT_BYTES: usize = 6;
/// Less than gzip's, as the next text must fit in too.
const WINDOW_BYTES: usize = 24_000;
/// Added to a text's weight, so that a tiny text does not win by one fragment.
const LEAST_WEIGHT: f64 = 30.0;

/// The positions of the texts, in their new order.
pub fn order(texts: &[&[u8]]) -> Vec<usize> {
    let mut likeness = Likeness::new(texts);
    let mut waiting: Vec<usize> = (0..texts.len()).collect();
    let (mut placed, mut window, mut window_bytes) = (Vec::new(), VecDeque::new(), 0);
    while let Some(best) = likeness.best_of(&waiting) {
        let text = waiting.swap_remove(best);
        placed.push(text);
        likeness.enter(text);
        window.push_back(text);
        window_bytes += texts[text].len();
        while window_bytes > WINDOW_BYTES
            && let Some(oldest) = window.pop_front_if(|oldest| *oldest != text)
        {
            likeness.leave(oldest);
            window_bytes -= texts[oldest].len();
        }
    }
    placed
}

#[derive(Default)]
struct Fragment {
    /// The texts that have it.
    texts: Vec<usize>,
    weight: f64,
    /// How many of those are in the window.
    in_window: usize,
}

/// How much of each text is in the window.
struct Likeness {
    fragments: Vec<Fragment>,
    /// By text: its fragments, their weight, and the weight of those in the window.
    fragments_of: Vec<Vec<usize>>,
    weight: Vec<f64>,
    weight_in_window: Vec<f64>,
}

impl Likeness {
    fn new(texts: &[&[u8]]) -> Self {
        let (mut ids, mut fragments) = (HashMap::new(), Vec::<Fragment>::new());
        let mut fragments_of = vec![Vec::new(); texts.len()];
        for (text, bytes) in texts.iter().enumerate() {
            for bytes in bytes.windows(FRAGMENT_BYTES) {
                let id = *ids.entry(bytes).or_insert_with(|| {
                    fragments.push(Fragment::default());
                    fragments.len() - 1
                });
                if fragments[id].texts.last() != Some(&text) {
                    fragments[id].texts.push(text);
                    fragments_of[text].push(id);
                }
            }
        }
        let mut weight = vec![LEAST_WEIGHT; texts.len()];
        for fragment in &mut fragments {
            fragment.weight = (texts.len() as f64 / fragment.texts.len() as f64).ln();
            for &text in &fragment.texts {
                weight[text] += fragment.weight;
            }
        }
        Self {
            fragments,
            fragments_of,
            weight,
            weight_in_window: vec![0.0; texts.len()],
        }
    }

    /// The position in `texts` of the one that is most like the window.
    fn best_of(&self, texts: &[usize]) -> Option<usize> {
        let share = |&text: &usize| self.weight_in_window[text] / self.weight[text];
        let shares = texts.iter().map(share).enumerate();
        Some(shares.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    fn enter(&mut self, text: usize) {
        for &id in &self.fragments_of[text] {
            let fragment = &mut self.fragments[id];
            fragment.in_window += 1;
            if fragment.in_window == 1 {
                for &other in &fragment.texts {
                    self.weight_in_window[other] += fragment.weight;
                }
            }
        }
    }

    fn leave(&mut self, text: usize) {
        for &id in &self.fragments_of[text] {
            let fragment = &mut self.fragments[id];
            fragment.in_window -= 1;
            if fragment.in_window == 0 {
                for &other in &fragment.texts {
                    self.weight_in_window[other] -= fragment.weight;
                }
            }
        }
    }
}

#[test]
fn texts_that_are_alike_become_neighbours() {
    let texts = [
        "a loop of Kripke",
        "MPI_Allreduce, first",
        "a loop of CP2K",
        "MPI_Allreduce, last",
    ];
    let kinds: Vec<usize> = order(&texts.map(str::as_bytes))
        .iter()
        .map(|text| text % 2)
        .collect();
    assert!(kinds == [0, 0, 1, 1] || kinds == [1, 1, 0, 0], "{kinds:?}");
}
