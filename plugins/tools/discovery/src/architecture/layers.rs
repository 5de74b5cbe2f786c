//! Orders parts in layers, so that as many imports as possible point downwards.

/// The layer of each node, counted from the bottom. An edge is its start, its end and its weight.
///
/// The heaviest edges are placed first, and one that would close a cycle is left to point upwards.
pub fn layers(nodes: usize, edges: &[(usize, usize, usize)]) -> Vec<usize> {
    let mut edges = edges.to_vec();
    edges.sort_by_key(|&(.., weight)| std::cmp::Reverse(weight));
    let mut reaches = vec![vec![false; nodes]; nodes];
    (0..nodes).for_each(|node| reaches[node][node] = true);
    edges.retain(|&(from, to, _)| {
        if reaches[to][from] {
            return false;
        }
        let onward = reaches[to].clone();
        for reached in reaches.iter_mut().filter(|reached| reached[from]) {
            reached.iter_mut().zip(&onward).for_each(|(own, other)| *own |= other);
        }
        true
    });
    let mut layers = vec![0; nodes];
    for _ in 0..nodes {
        edges.iter().for_each(|&(from, to, _)| layers[from] = layers[from].max(layers[to] + 1));
    }
    layers
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_weakest_edge_of_a_cycle_points_upwards() {
        assert_eq!(super::layers(4, &[(0, 1, 5), (1, 2, 4), (2, 0, 1), (0, 2, 1)]), [2, 1, 0, 0]);
    }
}
