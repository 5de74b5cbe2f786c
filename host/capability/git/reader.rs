//! Reads objects for the length of one call, watching its deadline and reporting its progress.

use std::cell::{Cell, OnceCell, RefCell};

use gix::ObjectId;
use gix::hashtable::HashSet;
use gix::objs::{CommitRefIter, Data, Find, Kind};

use super::packs::PackReader;
use super::view::View;
use super::{Git, Progress, failed};
use crate::capability::{Deadline, Error, Result, text};

const COMMITS_BETWEEN_REPORTS: u64 = 512;

pub(super) struct Reader<'a> {
    pub(super) git: &'a Git,
    pub(super) repository: gix::Repository,
    pub(super) view: &'a View,
    pub(super) deadline: &'a Deadline,
    progress: Progress<'a>,
    steps: Cell<u64>,
    graph: Option<gix::commitgraph::Graph>,
    boundary: HashSet<ObjectId>,
    pub(super) index: OnceCell<gix::index::File>,
    mailmap: OnceCell<gix::mailmap::Snapshot>,
    buffer: RefCell<Vec<u8>>,
    packs: RefCell<PackReader<'a>>,
    /// Shortens ids. Unlike `repository`, it does not look for new packs each time.
    pub(super) abbreviator: gix::Repository,
}

/// What a walk needs of a commit.
#[derive(Debug, Clone)]
pub(super) struct Node {
    pub(super) id: ObjectId,
    pub(super) tree: ObjectId,
    /// Empty at a shallow clone's boundary, though the commit names some.
    pub(super) parents: Vec<ObjectId>,
    pub(super) committed: i64,
    pub(super) is_boundary: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        git: &'a Git,
        deadline: &'a Deadline,
        progress: Progress<'a>,
    ) -> Result<Self> {
        deadline.check()?;
        let repository = git.repository.to_thread_local();
        let shallow = repository.shallow_commits().map_err(failed("cannot read `shallow`"))?;
        let boundary: HashSet<_> = shallow.iter().flat_map(|ids| ids.iter().copied()).collect();
        // The commit-graph file is only a cache, and git too ignores it in a shallow clone.
        let graph =
            boundary.is_empty().then(|| repository.commit_graph_if_enabled().ok()?).flatten();
        let mut abbreviator = repository.clone();
        abbreviator.objects.refresh_never();
        Ok(Self {
            git,
            repository,
            view: &git.view,
            deadline,
            progress,
            steps: Cell::new(0),
            graph,
            boundary,
            index: OnceCell::new(),
            mailmap: OnceCell::new(),
            buffer: RefCell::default(),
            packs: RefCell::new(PackReader::new(git.packs())),
            abbreviator,
        })
    }

    /// Counts one commit as examined.
    pub(super) fn step(&self) -> Result<()> {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get().is_multiple_of(COMMITS_BETWEEN_REPORTS) {
            (self.progress)(self.steps.get());
        }
        self.deadline.check()
    }

    /// The commit that is checked out, unless there is none yet.
    pub(super) fn head(&self) -> Result<Option<ObjectId>> {
        let mut head = self.repository.head().map_err(failed("cannot read HEAD"))?;
        Ok(head.try_peel_to_id().map_err(failed("cannot read HEAD"))?.map(gix::Id::detach))
    }

    /// The commit that a revision names.
    pub(super) fn resolve(&self, revision: &str) -> Result<ObjectId> {
        if revision == "HEAD" {
            return self.head()?.ok_or_else(|| Error::not_found("there are no commits yet"));
        }
        // These forms name files or search messages, outside the root too and with no deadline.
        if revision.is_empty() || revision.contains(':') || revision.contains("^{/") {
            return Err(Error::invalid(format!("`{revision}` is not a branch, tag or commit id")));
        }
        let unknown = || {
            let shallow = if self.is_shallow() { " in this shallow clone" } else { "" };
            Error::not_found(format!("there is no branch, tag or commit `{revision}`{shallow}"))
        };
        let id = self.repository.rev_parse_single(format!("{revision}^{{commit}}").as_str());
        id.map(gix::Id::detach).map_err(|_| unknown())
    }

    pub(super) fn is_shallow(&self) -> bool {
        !self.boundary.is_empty()
    }

    pub(super) fn is_partial_clone(&self) -> bool {
        let config = self.repository.config_snapshot();
        let mut remotes = config.sections_by_name("remote").into_iter().flatten();
        remotes.any(|remote| remote.value("promisor").is_some())
            || config.string("extensions.partialClone").is_some()
    }

    pub(super) fn node(&self, id: ObjectId) -> Result<Node> {
        let mut node = match self.node_from_graph(id) {
            Some(node) => node,
            None => self.node_from_object(id)?,
        };
        if self.boundary.contains(&id) && !node.parents.is_empty() {
            node.parents.clear();
            node.is_boundary = true;
        }
        Ok(node)
    }

    fn node_from_graph(&self, id: ObjectId) -> Option<Node> {
        let graph = self.graph.as_ref()?;
        let commit = graph.commit_by_id(id)?;
        let parent_id = |position: gix::commitgraph::Position| {
            (position.0 < graph.num_commits()).then(|| graph.id_at(position).to_owned())
        };
        Some(Node {
            id,
            tree: commit.root_tree_id().to_owned(),
            committed: i64::try_from(commit.committer_timestamp()).ok()?,
            parents: commit.iter_parents().map(|at| parent_id(at.ok()?)).collect::<Option<_>>()?,
            is_boundary: false,
        })
    }

    fn node_from_object(&self, id: ObjectId) -> Result<Node> {
        let mut buffer = self.buffer.borrow_mut();
        let data = self.object(id, Kind::Commit, &mut buffer)?;
        let fields = || CommitRefIter::from_bytes(data, id.kind());
        Ok(Node {
            id,
            tree: fields().tree_id().map_err(failed("a commit is damaged"))?,
            parents: fields().parent_ids().collect(),
            committed: fields().committer().map_or(0, |committer| committer.seconds()),
            is_boundary: false,
        })
    }

    /// An object's bytes. The error is `unavailable` if a partial clone has left it out.
    pub(super) fn object<'b>(
        &self,
        id: ObjectId,
        kind: Kind,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b [u8]> {
        if id.is_empty_tree() || id.is_empty_blob() {
            return Ok(&[]);
        }
        match self.find(&id, buffer).map_err(failed("cannot read history"))? {
            Some(object) if object.kind == kind => Ok(object.data),
            Some(_) => Err(Error::failed(format!("object {id} is not a {kind}"))),
            None => Err(missing(kind)),
        }
    }

    fn find<'b>(&self, id: &gix::oid, buffer: &'b mut Vec<u8>) -> gix::Result<Option<Data<'b>>> {
        match self.read_packed(id, buffer) {
            Some(kind) => Ok(Some(Data { kind, object_hash: id.kind(), data: buffer })),
            None => self.repository.objects.try_find(id, buffer),
        }
    }

    /// Fills `buffer` with an object, if it is packed and no larger than a file may be.
    pub(super) fn read_packed(&self, id: &gix::oid, buffer: &mut Vec<u8>) -> Option<Kind> {
        let (kind, data) = self.packs.borrow_mut().read(id)?;
        buffer.clone_from(&data);
        Some(kind)
    }

    pub(super) fn mailmap(&self) -> &gix::mailmap::Snapshot {
        self.mailmap.get_or_init(|| {
            // Only the work tree's own file counts: `mailmap.file` could name any on the machine.
            let bytes = self.work_tree_file(".mailmap").unwrap_or_default();
            gix::mailmap::Snapshot::from_bytes(text::decode(&bytes).text.as_bytes())
        })
    }

    /// A regular file of moderate size, named from the top of the work tree and reached by no link.
    pub(super) fn work_tree_file(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.git.work_tree.join(name);
        let is_usable = path.starts_with(&self.git.work_tree)
            && path.canonicalize().is_ok_and(|real| real == path)
            && path.metadata().is_ok_and(|it| it.is_file() && it.len() < 1 << 24);
        if is_usable { std::fs::read(path).ok() } else { None }
    }
}

pub(super) fn missing(kind: Kind) -> Error {
    Error::unavailable(format!(
        "this is a partial clone, and a {kind} that it needs was not fetched"
    ))
}

/// gix's comparisons take no deadline, but they read every object through this, which has one.
impl Find for Reader<'_> {
    fn try_find<'b>(
        &self,
        id: &gix::oid,
        buffer: &'b mut Vec<u8>,
    ) -> gix::Result<Option<Data<'b>>> {
        self.deadline.check().map_err(gix::Error::from_error)?;
        self.find(id, buffer)
    }
}

impl gix::objs::FindHeader for Reader<'_> {
    fn try_header(&self, id: &gix::oid) -> gix::Result<Option<gix::objs::Header>> {
        self.repository.objects.try_header(id)
    }
}
