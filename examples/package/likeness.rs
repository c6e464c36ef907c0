//! An order of texts in which each follows those that it resembles.
//!
//! gzip can only refer to the last 32 kB. So the next text is always the one that has the largest
//! share of its fragments in the texts just before it. A rare fragment counts for more.

use std::collections::{HashMap, VecDeque};

const FRAGMENT_BYTES: usize = 6;
/// Less than gzip's reach, as the next text must fit in too.
const FAR_BYTES: usize = 24_000;
/// A reference to what is this near takes fewer bits, so it counts half as much again.
const NEAR_BYTES: usize = 1000;
/// Added to a text's weight, so that a tiny text does not win by one fragment.
const LEAST_WEIGHT: f64 = 30.0;

/// The positions of the texts, in their new order.
pub fn order(texts: &[&[u8]]) -> Vec<usize> {
    let index = Index::new(texts);
    let [mut far, mut near] = [FAR_BYTES, NEAR_BYTES].map(|bytes| Window::new(&index, bytes));
    let (mut waiting, mut placed) = (Vec::from_iter(0..texts.len()), Vec::new());
    loop {
        let share = |&text: &usize| {
            (far.weight_of[text] + near.weight_of[text] / 2.0) / index.texts[text].weight
        };
        let shares = waiting.iter().map(share).enumerate();
        let Some((best, _)) = shares.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return placed;
        };
        let text = waiting.swap_remove(best);
        placed.push(text);
        far.push(text);
        near.push(text);
    }
}

/// Which texts have which fragments.
struct Index {
    texts: Vec<Text>,
    fragments: Vec<Fragment>,
}

struct Text {
    bytes: usize,
    fragments: Vec<usize>,
    /// That of all its fragments.
    weight: f64,
}

#[derive(Default)]
struct Fragment {
    texts: Vec<usize>,
    weight: f64,
}

impl Index {
    fn new(all: &[&[u8]]) -> Self {
        let (mut ids, mut fragments) = (HashMap::new(), Vec::<Fragment>::new());
        let mut texts = Vec::new();
        for (position, bytes) in all.iter().enumerate() {
            let mut text = Text {
                bytes: bytes.len(),
                fragments: Vec::new(),
                weight: LEAST_WEIGHT,
            };
            for fragment in bytes.windows(FRAGMENT_BYTES) {
                let id = *ids.entry(fragment).or_insert_with(|| {
                    fragments.push(Fragment::default());
                    fragments.len() - 1
                });
                if fragments[id].texts.last() != Some(&position) {
                    fragments[id].texts.push(position);
                    text.fragments.push(id);
                }
            }
            texts.push(text);
        }
        for fragment in &mut fragments {
            let count = fragment.texts.len() as f64;
            // The first text that has a fragment pays for it in any order.
            let (rarity, saved) = ((all.len() as f64 / count).ln(), 1.0 - 1.0 / count);
            fragment.weight = rarity * rarity * saved;
            for &text in &fragment.texts {
                texts[text].weight += fragment.weight;
            }
        }
        Self { texts, fragments }
    }
}

/// The texts that were placed last, and how much of every text is in them.
struct Window<'a> {
    index: &'a Index,
    most_bytes: usize,
    bytes: usize,
    texts: VecDeque<usize>,
    /// By fragment: how many of these texts have it.
    count_of: Vec<usize>,
    /// By text: the weight of its fragments that are here.
    weight_of: Vec<f64>,
}

impl<'a> Window<'a> {
    fn new(index: &'a Index, most_bytes: usize) -> Self {
        Self {
            index,
            most_bytes,
            bytes: 0,
            texts: VecDeque::new(),
            count_of: vec![0; index.fragments.len()],
            weight_of: vec![0.0; index.texts.len()],
        }
    }

    fn push(&mut self, text: usize) {
        self.texts.push_back(text);
        self.bytes += self.index.texts[text].bytes;
        for &id in &self.index.texts[text].fragments {
            self.count_of[id] += 1;
            if self.count_of[id] == 1 {
                self.credit(id, 1.0);
            }
        }
        while self.bytes > self.most_bytes
            && let Some(oldest) = self.texts.pop_front_if(|oldest| *oldest != text)
        {
            self.forget(oldest);
        }
    }

    fn forget(&mut self, text: usize) {
        self.bytes -= self.index.texts[text].bytes;
        for &id in &self.index.texts[text].fragments {
            self.count_of[id] -= 1;
            if self.count_of[id] == 0 {
                self.credit(id, -1.0);
            }
        }
    }

    fn credit(&mut self, fragment: usize, sign: f64) {
        let Fragment { texts, weight } = &self.index.fragments[fragment];
        for &text in texts {
            self.weight_of[text] += sign * weight;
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
