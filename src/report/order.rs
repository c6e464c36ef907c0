//! Orders. Every sort goes through here, as each copy of std's costs kilobytes of wasm.

use std::cmp::Ordering;

use crate::report::CollectVec;

/// A stable sort.
pub fn sort_indices(indices: &mut [usize], order: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_by(|&a, &b| order(a, b));
}

/// Ties keep their order. It sorts plain integers, which is several times faster than calling back.
pub fn sort_largest_first(indices: &mut [usize], size: &dyn Fn(usize) -> f64) {
    let mut ranked: Vec<(i64, usize)> = indices
        .iter()
        .map(|&index| (falling_rank(size(index)), index))
        .collect_vec();
    ranked.sort_unstable();
    for (slot, (_, index)) in indices.iter_mut().zip(ranked) {
        *slot = index;
    }
}

/// An integer that orders as `f64::total_cmp` does, but reversed, and with -0 equal to 0.
fn falling_rank(size: f64) -> i64 {
    let bits = (size + 0.0).to_bits() as i64;
    let rising = if bits < 0 { bits ^ i64::MAX } else { bits };
    !rising
}

/// Ties keep their order.
pub fn largest_first<T>(mut items: Vec<T>, size: impl Fn(&T) -> f64) -> Vec<T> {
    let mut order = (0..items.len()).collect_vec();
    sort_largest_first(&mut order, &|index| size(&items[index]));
    rearrange(order, &mut |a, b| items.swap(a, b));
    items
}

/// The start of [`largest_first`], without sorting the rest.
pub fn largest_few<T>(items: Vec<T>, count: usize, size: impl Fn(&T) -> f64) -> Vec<T> {
    let mut few: Vec<T> = Vec::new();
    for item in items {
        let own = size(&item);
        if few.len() < count || few.last().is_some_and(|last| own > size(last)) {
            few.insert(few.partition_point(|other| size(other) >= own), item);
            few.truncate(count);
        }
    }
    few
}

/// Makes the swaps that bring the item at `order[place]` to each place.
pub fn rearrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        // A place that is done points to itself.
        while let from = std::mem::replace(&mut order[place], place)
            && from != start
        {
            swap(place, from);
            place = from;
        }
    }
}

/// The first of the largest, where `Iterator::max_by` would give the last.
pub fn largest<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> f64) -> Option<T> {
    items.reduce(|best, item| {
        if size(&item) > size(&best) {
            item
        } else {
            best
        }
    })
}

/// Ignores ASCII case and compares runs of digits by value: `a.c:9` comes before `a.c:10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let (Some(x), Some(y)) = (a.first(), b.first()) {
        let order = if x.is_ascii_digit() && y.is_ascii_digit() {
            let (x, y) = (take_number(&mut a), take_number(&mut b));
            x.len().cmp(&y.len()).then_with(|| x.cmp(y))
        } else {
            (a, b) = (&a[1..], &b[1..]);
            x.to_ascii_lowercase().cmp(&y.to_ascii_lowercase())
        };
        if order.is_ne() {
            return order;
        }
    }
    a.len().cmp(&b.len())
}

/// Removes the leading digits and returns them without leading zeros.
fn take_number<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *text = rest;
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

#[test]
fn the_largest_few_are_the_start_of_the_whole_order() {
    let mut random = fastrand::Rng::with_seed(17);
    for length in 0..40 {
        let items = (0..length).map(|at| (at, random.u8(..6))).collect_vec();
        let size = |&(_, size): &(usize, u8)| f64::from(size);
        let count = random.usize(..8);
        let mut all = largest_first(items.clone(), size);
        all.truncate(count);
        assert_eq!(largest_few(items, count, size), all);
    }
}
