//! Orders. Every sort goes through one function, as each copy of std's costs kilobytes of wasm.

use std::cmp::Ordering;

/// A stable sort.
pub fn sort_indices(indices: &mut [usize], order: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_by(|&a, &b| order(a, b));
}

/// Ties keep their order.
pub fn largest_first<T>(items: Vec<T>, size: impl Fn(&T) -> f64) -> Vec<T> {
    let sizes: Vec<f64> = items.iter().map(size).collect();
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    ranks(&sizes).into_iter().filter_map(|index| items[index].take()).collect()
}

fn ranks(sizes: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..sizes.len()).collect();
    sort_indices(&mut indices, &|a, b| sizes[b].total_cmp(&sizes[a]));
    indices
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
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *text = rest;
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}
