//! The best route from each node down to the changed code.

use std::collections::BinaryHeap;

use super::{Link, Reach, Seed};

/// A longer chain is shown without its middle.
const LONGEST_CHAIN: usize = 6;

pub struct Routes<'a> {
    reach: &'a Reach,
    /// One for each node. None if it does not lead to these seeds.
    pub best: Vec<Option<Route>>,
}

#[derive(Clone, Copy)]
pub struct Route {
    pub strength: f32,
    /// Whether every link is resolved.
    pub is_sure: bool,
    /// How many links it has.
    pub depth: u32,
    /// The next node, the link to it and the line that makes it. None for a seed.
    pub next: Option<(usize, Link, u32)>,
}

impl<'a> Routes<'a> {
    /// A sure route wins over any other if `prefers_sure`. Otherwise the strongest does.
    pub fn to<'s>(
        reach: &'a Reach,
        seeds: impl IntoIterator<Item = &'s Seed>,
        prefers_sure: bool,
    ) -> Self {
        let mut best: Vec<Option<Route>> = vec![None; reach.nodes.len()];
        // The bits of a positive float sort as the float does.
        let rank = |route: &Route| (prefers_sure && route.is_sure, route.strength.to_bits());
        let mut queue = BinaryHeap::new();
        for seed in seeds {
            let route = Route { strength: seed.weight, is_sure: true, depth: 0, next: None };
            best[seed.node] = Some(route);
            queue.push((rank(&route), seed.node));
        }
        while let Some((queued, at)) = queue.pop() {
            let Some(route) = best[at].filter(|route| rank(route) == queued) else { continue };
            // Each of very many users says less about it than one of a few.
            let spread = (reach.nodes[at].users.len() as f32).powf(-0.15);
            for edge in &reach.nodes[at].users {
                let longer = Route {
                    strength: route.strength * edge.link.strength() * spread,
                    is_sure: route.is_sure && edge.link.is_sure(),
                    depth: route.depth + u32::from(edge.link != Link::Part),
                    next: Some((at, edge.link, edge.line)),
                };
                let is_better = |known: Route| known.next.is_some() && rank(&longer) > rank(&known);
                if best[edge.user].is_none_or(is_better) {
                    best[edge.user] = Some(longer);
                    queue.push((rank(&longer), edge.user));
                }
            }
        }
        Self { reach, best }
    }

    /// The nodes that lead to the seeds, with their positions.
    pub fn reached(&self) -> impl Iterator<Item = (usize, Route)> {
        self.best.iter().enumerate().filter_map(|(at, route)| Some((at, (*route)?)))
    }

    /// The labels from a node down to the change, each with the link that leads to it.
    pub fn steps(&self, from: usize) -> Vec<(Option<Link>, String)> {
        let next = |&(_, at): &(Option<Link>, usize)| {
            self.best[at]?.next.map(|(next, link, _)| (Some(link), next))
        };
        let steps = std::iter::successors(Some((None, from)), next);
        steps.map(|(link, at)| (link, self.reach.nodes[at].node.label())).collect()
    }

    /// `test_total → cart_total ⇢ apply_discount`, where a dashed arrow is a link that is not sure.
    pub fn chain(&self, from: usize) -> String {
        let mut steps = self.steps(from);
        if steps.len() > LONGEST_CHAIN {
            let hidden: Vec<_> = steps.drain(3..steps.len() - 2).collect();
            let weakest =
                hidden.iter().filter_map(|(link, _)| *link).min_by_key(|link| link.is_sure());
            steps.insert(3, (weakest, format!("({} more)", hidden.len())));
        }
        let step = |(link, label): &(Option<Link>, String)| match link {
            None => label.clone(),
            Some(link) if link.is_sure() => format!(" → {label}"),
            Some(_) => format!(" ⇢ {label}"),
        };
        steps.iter().map(step).collect()
    }

    /// The line at which a node makes its first link, or else its own.
    pub fn line(&self, at: usize) -> u32 {
        let own = self.reach.nodes[at].node.symbol().map_or(1, |symbol| symbol.line);
        match self.best[at].and_then(|route| route.next) {
            // The line of such a link is the part's, which may be in another file.
            Some((_, Link::Part | Link::Owner, _)) | None => own,
            Some((.., line)) => line,
        }
    }
}
