//! Collecting into a `Vec` with little code.

/// `collect` is compiled into half a dozen functions for each chain of iterators, so that it can
/// reserve room at once. That pays for a list of rows, and not for a handful of labels.
pub trait CollectVec: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> CollectVec for I {}
