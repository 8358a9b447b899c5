//! Heaps as rows of counters. The click targets of a heap are its counters and the gaps between.

use zug_core::{Figure, Ink, Move, Scene};

use super::{HeapRule, SPLITS};

const MAX_HEAP: u64 = 128;

pub(crate) fn counter(index: usize, place: u64) -> usize {
    (index * MAX_HEAP as usize + place.min(MAX_HEAP) as usize) * 2
}

/// The gap just before a counter.
fn gap(index: usize, place: u64) -> usize {
    counter(index, place) + 1
}

pub(crate) fn scene(rule: &HeapRule, heaps: &[u64]) -> Option<Scene> {
    let largest = heaps.iter().copied().max().filter(|&largest| largest <= MAX_HEAP)?;
    if heaps.iter().map(|heap| heap + 1).sum::<u64>() > Scene::MAX_PIECES as u64 {
        return None;
    }
    let has_gaps = matches!(rule, HeapRule::Grundy)
        || matches!(rule, HeapRule::Takes(takes) if takes.first() == Some(&(0, SPLITS)));
    let mut scene = Scene::new(largest as f64 + 1.3, heaps.len() as f64);
    for (index, &heap) in heaps.iter().enumerate() {
        let y = index as f64 + 0.5;
        scene.text([0.5, y], 0.4, heap, Ink::Plain);
        for place in 0..heap {
            let (x, name) =
                (place as f64 + 1.5, format!("heap {}, counter {}", index + 1, place + 1));
            if has_gaps && place > 0 {
                scene
                    .add(Figure::Rectangle([x - 0.5, y], 0.3, 0.9), Ink::Board)
                    .target(gap(index, place), format!("split before {name}"));
            }
            scene
                .add(Figure::Disc([x, y], if has_gaps { 0.32 } else { 0.4 }), Ink::Piece)
                .glyph('o')
                .target(counter(index, place), name);
        }
    }
    Some(scene)
}

/// One click takes a counter and all to its right. Where heaps split, two clicks take the
/// counters from one to the other, and a click on a gap takes none.
pub(super) fn clicks(rule: &HeapRule, heaps: &[u64], played: &Move) -> Vec<Vec<u64>> {
    let index = played.tag as usize;
    let left = &played.to[index..=index + played.to.len() - heaps.len()];
    let (small, large) = if let [small, large] = *left { (small, large) } else { (0, left[0]) };
    let taken = heaps[index] - small - large;
    let ways = match taken {
        _ if heaps[index] > MAX_HEAP => Vec::new(),
        _ if !rule.splits() => vec![vec![counter(index, large)]],
        0 => vec![vec![gap(index, small)], vec![gap(index, large)]],
        _ => {
            let ends =
                [small, large].map(|kept| [counter(index, kept), counter(index, kept + taken - 1)]);
            ends.into_iter()
                .flat_map(|[first, last]| [vec![first, last], vec![last, first]])
                .collect()
        }
    };
    ways.into_iter().map(|way| way.into_iter().map(|target| target as u64).collect()).collect()
}
