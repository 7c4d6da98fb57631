//! Sorting for code in which speed hardly matters.
//!
//! The standard library's sort is compiled anew for each place that calls it, and fifty copies took
//! a twelfth of the build. These functions share one copy. They keep equal items in their order.

use std::cmp::Ordering;

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &|a, b| compare(&items[a], &items[b]));
    apply(&swaps, items);
}

/// Each key is worked out once.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut keys = Vec::with_capacity(items.len());
    for item in items.iter() {
        keys.push(key(item));
    }
    let swaps = swaps_that_sort(items.len(), &|a, b| keys[a].cmp(&keys[b]));
    apply(&swaps, items);
}

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// For each position in turn, the position to swap it with.
fn swaps_that_sort(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut swaps: Vec<usize> = (0..len).collect();
    swaps.sort_by(|&a, &b| compare(a, b));
    for position in 0..len {
        // An item that started before this position has been swapped away by now.
        while swaps[position] < position {
            swaps[position] = swaps[swaps[position]];
        }
    }
    swaps
}

fn apply<T>(swaps: &[usize], items: &mut [T]) {
    for (position, &other) in swaps.iter().enumerate() {
        items.swap(position, other);
    }
}

#[cfg(test)]
mod tests {
    use crate::random::Random;

    #[test]
    fn it_gives_the_order_that_the_standard_sort_gives() {
        let mut random = Random::new(1, 0, 0);
        for len in 0..100 {
            let mut items: Vec<usize> = (0..len).collect();
            random.shuffle(&mut items);
            let mut expected = items.clone();
            expected.sort_by_key(|item| item / 3);
            super::sort_by_key(&mut items, |item| item / 3);
            assert_eq!(items, expected);
        }
    }
}
