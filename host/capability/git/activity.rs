//! `activity`: commits counted by author and by file, so that only totals cross into a plugin.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gix::bstr::BString;
use gix::date::Time;

use super::reader::Reader;
use super::records::moment;
use super::walk::{Visit, Walk};
use super::{Git, Progress, capped, count};
use crate::capability::options::parse_options;
use crate::capability::{Deadline, Result};
use crate::wit::git::{Churn, Contributor, Person, Selection, Totals};

struct AuthorTally {
    person: Person,
    commits: u32,
    first: Time,
    last: Time,
}

struct FileTally {
    commits: u32,
    authors: HashSet<usize>,
    last: Time,
    deleted: bool,
}

#[derive(Default)]
struct Tally {
    commits: u32,
    authors: Vec<AuthorTally>,
    /// People change address more often than name, so, as in `git shortlog`, the name decides.
    author_by_name: HashMap<String, usize>,
    files: HashMap<BString, FileTally>,
    latest_names: HashMap<BString, BString>,
}

impl Git {
    pub(crate) fn activity(
        &self,
        selection: &Selection,
        options: &[String],
        depth: u32,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Totals> {
        let [counts_files] = parse_options(options, ["files"])?;
        let submodule = self.submodule_for(&selection.paths, &selection.revisions)?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let mut walk = Walk::new(&reader, selection)?;
        let mut tally = Tally::default();
        while let Some(visit) = walk.next()? {
            if tally.commits == depth {
                walk.stop = Some(reader.stop("limit", Some(visit.node.id)));
                break;
            }
            // A boundary commit seems to add every file, which would credit its author with them all.
            let is_about_files = visit.paths().iter().any(|path| !path.is_empty());
            if !(visit.node.is_boundary && is_about_files)
                && let Err(error) = tally.add(&reader, &visit, counts_files)
            {
                walk.abandon(error)?;
            }
        }

        let (total_contributors, total_files) =
            (count(tally.authors.len()), count(tally.files.len()));
        tally.authors.sort_by_key(|it| (Reverse(it.commits), Reverse(it.last.seconds)));
        let mut files: Vec<_> = tally.files.into_iter().collect();
        files
            .sort_by(|(a_path, a), (b_path, b)| b.commits.cmp(&a.commits).then(a_path.cmp(b_path)));
        let contributors = tally.authors.into_iter().take(capped(limit)).map(|it| Contributor {
            person: it.person,
            commits: it.commits,
            first: moment(it.first),
            last: moment(it.last),
        });
        let files = files.into_iter().take(capped(limit)).map(|(path, it)| Churn {
            path: reader.view.shown(path.as_ref()),
            commits: it.commits,
            authors: count(it.authors.len()),
            last: moment(it.last),
            deleted: it.deleted,
        });
        Ok(Totals {
            commits: tally.commits,
            contributors: contributors.collect(),
            total_contributors,
            files: files.collect(),
            total_files,
            stop: walk.stop,
        })
    }
}

impl Tally {
    fn add(&mut self, reader: &Reader<'_>, visit: &Visit, counts_files: bool) -> Result<()> {
        let node = &visit.node;
        let deltas = if counts_files && node.parents.len() < 2 && !node.is_boundary {
            reader.pair_renames(reader.commit_deltas(node, &visit.paths())?)?
        } else {
            Vec::new()
        };
        let authorship = reader.authorship(node.id)?;
        let time = authorship.authored;
        let author =
            *self.author_by_name.entry(authorship.author.name.clone()).or_insert_with(|| {
                self.authors.push(AuthorTally {
                    person: authorship.author,
                    commits: 0,
                    first: time,
                    last: time,
                });
                self.authors.len() - 1
            });
        self.commits += 1;
        let tally = &mut self.authors[author];
        tally.commits += 1;
        tally.first = std::cmp::min_by_key(tally.first, time, |it| it.seconds);
        tally.last = std::cmp::max_by_key(tally.last, time, |it| it.seconds);

        for delta in deltas {
            let name =
                self.latest_names.get(delta.path()).cloned().unwrap_or_else(|| delta.path().into());
            if let Some(earlier) = delta.renamed_from() {
                self.latest_names.insert(earlier.into(), name.clone());
            }
            let deleted = delta.new.is_none();
            let file = self.files.entry(name).or_insert_with(|| FileTally {
                commits: 0,
                authors: HashSet::new(),
                last: time,
                deleted,
            });
            file.commits += 1;
            file.authors.insert(author);
        }
        Ok(())
    }
}
