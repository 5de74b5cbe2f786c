//! What each mount puts under its prefix.

use std::collections::BTreeMap;
use std::ops::Range;

use sleuth_paths as paths;

use super::names::{Meaning, Names, Node};
use super::prefix::join;
use crate::expression::leading_name;
use crate::framework::Kind;
use crate::listing::Gaps;
use crate::site::Site;
use crate::source::Source;

#[derive(Clone)]
pub enum Mount<'a> {
    Declared(Site<'a>),
    /// A builder's method returns its receiver's routes with its own.
    Chained(Site<'a>),
    /// Every file of a folder, with the path from that folder to the file's own.
    Folder(Site<'a>, String),
}

pub struct Mounts<'a> {
    pub of_nodes: BTreeMap<Node, Vec<Mount<'a>>>,
    /// For each file, where each mount's target is written.
    pub groups: Vec<Vec<(Range<usize>, Site<'a>)>>,
}

impl<'a> Mounts<'a> {
    pub fn find(
        sources: &[Source],
        sites: &[Site<'a>],
        names: &Names<'a>,
        gaps: &mut Gaps,
    ) -> Self {
        let mut mounts =
            Self { of_nodes: BTreeMap::new(), groups: vec![Vec::new(); sources.len()] };
        for site in sites {
            match site.rule.kind {
                Kind::Mount | Kind::Resources => mounts.add_mount(site, names, gaps),
                Kind::Folder => mounts.add_folder(site, sources),
                _ => {}
            }
        }
        mounts
    }

    fn add_mount(&mut self, site: &Site<'a>, names: &Names<'a>, gaps: &mut Gaps) {
        if let Some(subject) = site.subject() {
            let node = Node { file: site.file, definition: Some(subject) };
            return self.of_nodes.entry(node).or_default().push(Mount::Declared(*site));
        }
        let targets = site.rule.target.split_whitespace().flat_map(|it| site.selected(it));
        let mut is_found = false;
        for target in targets
            .filter(|&it| site.first(&site.rule.path).is_none_or(|path| !std::ptr::eq(path, it)))
        {
            let Some(range) = site.source.range_of(target) else { continue };
            let is_inline =
                names.has_sites(site.file, &range) || site.call.block.as_ref() == Some(&range);
            let nodes = if is_inline { Vec::new() } else { names.targets(site.file, target, 0) };
            is_found |= is_inline || !nodes.is_empty();
            self.groups[site.file].push((range, *site));
            for node in nodes {
                self.of_nodes.entry(node).or_default().push(Mount::Declared(*site));
            }
        }
        if !is_found
            && site.rule.kind == Kind::Mount
            && site.first(&site.rule.path).is_some()
            && !site.framework.needs_receiver
        {
            gaps.add("routes that are mounted from a library or a computed value", site.citation());
        }
        let is_first =
            site.source.chain(site.call).next().is_some_and(|it| it.name == site.call.name);
        if site.framework.is_builder
            && is_first
            && let Some(name) = site.receiver().map(leading_name)
            && let Some(Meaning::Node(node)) = names.meaning(site.file, name, site.call.range.start)
        {
            self.of_nodes.entry(node).or_default().push(Mount::Chained(*site));
        }
    }

    fn add_folder(&mut self, site: &Site<'a>, sources: &[Source]) {
        let written = site.first(&site.rule.target).unwrap_or_default();
        let name =
            written.rsplit(['\'', '"', '`']).nth(1).unwrap_or_default().trim_start_matches("./");
        let folder = join(paths::folder(&site.source.path), name.trim_matches('/'));
        for (file, source) in sources.iter().enumerate() {
            if !name.is_empty()
                && paths::is_within(&source.path, &folder)
                && let Some(inner) = paths::folder(&source.path).strip_prefix(&folder)
            {
                let mount = Mount::Folder(*site, inner.replace("/_", "/:"));
                self.of_nodes.entry(Node { file, definition: None }).or_default().push(mount);
            }
        }
    }
}
