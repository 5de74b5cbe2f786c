//! Cycles in a graph that is given as the list of each node's successors.

use std::collections::{BTreeMap, VecDeque};

/// The strongly connected components that have several nodes, by Kosaraju's two passes.
pub fn strong_components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; edges.len()]);
    let mut stack: Vec<_> = (0..edges.len()).map(|node| (node, false)).collect();
    while let Some((node, is_finished)) = stack.pop() {
        if is_finished {
            finished.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            stack.push((node, true));
            stack.extend(edges[node].iter().map(|&next| (next, false)));
        }
    }
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    let (mut components, mut is_placed) = (Vec::new(), vec![false; edges.len()]);
    for start in finished.into_iter().rev() {
        let (mut members, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_placed[node], true) {
                members.push(node);
                pending.extend(&reversed[node]);
            }
        }
        members.sort_unstable();
        components.extend((members.len() > 1).then_some(members));
    }
    components
}

/// The nodes on a shortest way from `start` to `end`, without `end`. Empty if there is none.
pub fn shortest_path(edges: &[Vec<usize>], start: usize, end: usize) -> Vec<usize> {
    let (mut came_from, mut queue) = (BTreeMap::new(), VecDeque::from([start]));
    while let Some(node) = queue.pop_front() {
        for &next in &edges[node] {
            if next == end {
                let mut path: Vec<_> =
                    std::iter::successors(Some(node), |node| came_from.get(node).copied())
                        .collect();
                path.reverse();
                return path;
            }
            if next == start {
                continue;
            }
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                node
            });
        }
    }
    Vec::new()
}
