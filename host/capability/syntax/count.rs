//! How many files hold each of very many names.

use foldhash::HashMap;

use super::Syntax;
use super::mentions::MOST_NAMES;
use crate::capability::files::Filter;
use crate::capability::files::index::for_each_identifier;
use crate::capability::{Error, Result};
use crate::wit::types::Scope;

impl Syntax<'_> {
    pub(crate) fn count_files(&self, names: &[String]) -> Result<Vec<u32>> {
        if names.len() > MOST_NAMES {
            return Err(Error::too_large(format!("one call seeks at most {MOST_NAMES} names")));
        }
        let names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        let positions: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
        let filter = Filter::new(self.tree, &Scope { paths: Vec::new(), globs: Vec::new() })?;
        let new_state = || vec![0; names.len()];
        let view = self.tree.view(self.deadline)?;
        let unindexed = view.map(|view| view.unindexed().to_vec());
        let mut counts = self.tree.scan_among(
            unindexed,
            &filter,
            self.deadline,
            new_state,
            |counts, _, file| {
                let mut held: Vec<usize> = Vec::new();
                file.for_each_piece(|piece, _| {
                    for_each_identifier(piece, |name| held.extend(positions.get(name)));
                });
                held.sort_unstable();
                held.dedup();
                held.into_iter().for_each(|position| counts[position] += 1);
            },
        )?;
        counts.extend(view.into_iter().flat_map(|view| view.count_holders(&names)));
        let total = |name: &String| counts.iter().map(|counts| counts[positions[&**name]]).sum();
        Ok(names.iter().map(total).collect())
    }
}
