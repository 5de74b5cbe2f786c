//! Takes the survey a page of files at a time, keeping little of each, until time or memory is short.

use std::rc::Rc;

use sleuth_code_graph::{File, Language, Modules};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::syntax::{self, Definition, Outline, Request};
use sleuth_sdk::{Result, files, ui};
use sleuth_text::scan::is_among;

use crate::baseline::Baseline;
use crate::clock::{Clock, Stage};
use crate::provenance::Provenance;
use crate::source::MOST_DEFINITIONS;
use crate::survey::{Edge, Shortfall, Summary, Survey, is_eager};
use crate::{oversized, sketched, unused};

const FILES_A_PAGE: usize = 256;
/// So few that the outlines of the largest files fit in memory together.
const FILES_A_CALL: usize = 16;
const DEFINITIONS_OF_A_TABLE: usize = 600;
/// A few seconds of parsing. Lines whose facts the host already has do not count.
const MOST_LINES_PARSED: u64 = 1_000_000;
/// What a tool's memory holds, beside the places where each is mentioned.
const MOST_KEPT: usize = 500_000;

/// Why a file is read, in the order in which files are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    /// It is reported on, and the change under review touched it.
    Changed,
    Subject,
    /// It may use what is reported on.
    Context,
    Test,
}

/// What to read, and for how long.
pub struct Reading<'a> {
    pub within: &'a str,
    pub baseline: Option<&'a Baseline>,
    pub wants_tests: bool,
    pub wants_unused: bool,
    pub wants_sizes: bool,
    pub clock: &'a Clock,
}

struct Entry {
    file: Rc<File>,
    is_subject: bool,
    summary: Summary,
    /// Until all are read, an edge leads to a position among the modules' paths.
    edges: Vec<Edge>,
}

impl Reading<'_> {
    pub fn survey(&self) -> Result<Survey> {
        let provenance = Provenance::read(self.within)?;
        let mut survey = Survey {
            modules: Modules::list()?,
            files: Vec::new(),
            summaries: Vec::new(),
            imports: Vec::new(),
            oversized: Vec::new(),
            sketched: sketched::list(self.within)?,
            foreign: 0,
            shortfall: None,
            positions: Default::default(),
            subjects: 0,
        };
        let paths = survey.modules.paths.iter();
        let mut wanted: Vec<_> =
            paths.filter_map(|path| Some((self.purpose(path)?, path.clone()))).collect();
        wanted.sort();

        let parsed_before = files::effort_so_far()?.lines_parsed;
        let (mut entries, mut kept) = (Vec::<Entry>::new(), 0);
        for (index, page) in wanted.chunks(FILES_A_PAGE).enumerate() {
            let (read, total) = (index * FILES_A_PAGE, wanted.len());
            let limits = [
                (
                    files::effort_so_far()?.lines_parsed - parsed_before > MOST_LINES_PARSED,
                    "there is too much to parse",
                ),
                (index > 0 && self.clock.must_end(Stage::Parsing), "time ran out"),
                (kept > MOST_KEPT, "there are too many definitions to hold"),
            ];
            if let Some((_, cause)) = limits.into_iter().find(|(is_reached, _)| *is_reached) {
                survey.shortfall = Some(Shortfall { read, total, cause });
                break;
            }
            ui::progress("files parsed", read as u64, Some(total as u64))?;
            let page = self.read_page(page, &provenance, &mut survey)?;
            kept += page
                .iter()
                .map(|it| it.file.definitions.len() + it.file.imports.len())
                .sum::<usize>();
            entries.extend(page);
        }
        self.sketch(entries.len(), &provenance, &mut survey);
        arrange(entries, &mut survey);
        Ok(survey)
    }

    fn purpose(&self, path: &str) -> Option<Purpose> {
        // A notebook is run by hand, so what it leaves unused or untested is no fault.
        let is_subject = paths::is_within(path, self.within) && paths::extension(path) != "ipynb";
        match paths::role(path) {
            Role::Source if !is_subject => Some(Purpose::Context),
            Role::Source if self.baseline.is_some_and(|it| it.has_changed(path)) => {
                Some(Purpose::Changed)
            }
            Role::Source => Some(Purpose::Subject),
            Role::Test if self.wants_tests => Some(Purpose::Test),
            _ => None,
        }
    }

    fn read_page(
        &self,
        page: &[(Purpose, String)],
        provenance: &Provenance,
        survey: &mut Survey,
    ) -> Result<Vec<Entry>> {
        let paths: Vec<_> = page.iter().map(|(_, path)| path.clone()).collect();
        let mut outlines = Vec::new();
        for paths in paths.chunks(FILES_A_CALL) {
            let whole = syntax::outlines(paths, &Request::imports(), MOST_DEFINITIONS)?;
            outlines.extend(whole.into_iter().map(shortened_if_table));
        }
        let mut entries = Vec::new();
        for (outline, (purpose, path)) in outlines.into_iter().zip(page) {
            let is_asked_for = *purpose <= Purpose::Subject;
            let Some(mut file) = File::new(outline) else {
                survey.sketched.extend(is_asked_for.then(|| path.clone()));
                continue;
            };
            let is_subject = is_asked_for && !provenance.is_foreign(path);
            survey.foreign += usize::from(is_asked_for && !is_subject);
            if is_subject && self.wants_sizes {
                survey.oversized.extend(oversized::in_file(&file));
            }
            let summary = Summary {
                has_tests: file.role == Role::Test
                    || file.definitions.iter().any(|it| it.is("test")),
                has_functions: file.definitions.iter().any(is_function),
                ..Summary::default()
            };
            let edges = edges(&survey.modules, &file);
            if *purpose == Purpose::Test {
                file.definitions = Vec::new();
            }
            entries.push(Entry { file: Rc::new(file), is_subject, summary, edges });
        }
        let judged: Vec<_> = entries
            .iter()
            .filter(|it| it.is_subject && self.wants_unused)
            .map(|it| &it.file)
            .collect();
        let suspects = unused::suspects(&judged)?;
        for entry in &mut entries {
            (entry.file, entry.summary.dropped) =
                unused::trimmed(&entry.file, suspects.get(&entry.file.path));
        }
        Ok(entries)
    }

    fn sketch(&self, parsed: usize, provenance: &Provenance, survey: &mut Survey) {
        let paths = std::mem::take(&mut survey.sketched);
        let total = parsed + paths.len();
        for (read, path) in (parsed..).zip(paths) {
            if self.clock.must_end(Stage::FindingUses) {
                survey.shortfall.get_or_insert(Shortfall { read, total, cause: "time ran out" });
                break;
            } else if provenance.is_foreign(&path) {
                survey.foreign += 1;
                continue;
            } else if self.wants_sizes {
                survey.oversized.extend(sketched::oversized(&path));
            }
            survey.sketched.push(path);
        }
    }
}

/// A C header with no code in its first part is a table of constants, which no rule reports on.
fn shortened_if_table(mut outline: Outline) -> Outline {
    let is_table = Language::of(&outline.path) == Some(Language::C)
        && paths::is_header(&outline.path)
        && !outline.definitions.iter().take(DEFINITIONS_OF_A_TABLE).any(is_function);
    if is_table && outline.definitions.len() > DEFINITIONS_OF_A_TABLE {
        outline.definitions.truncate(DEFINITIONS_OF_A_TABLE);
        outline.definitions.shrink_to_fit();
        outline.truncated = true;
    }
    outline
}

fn is_function(definition: &Definition) -> bool {
    is_among(&definition.kind, "function method") && !definition.is("declaration")
}

fn edges(modules: &Modules, file: &File) -> Vec<Edge> {
    let mut edges = Vec::new();
    for import in &file.imports {
        let targets = modules.imported(file, import).into_iter().filter(|path| *path != file.path);
        let targets = targets
            .filter_map(|path| modules.paths.binary_search_by(|it| it.as_str().cmp(path)).ok());
        edges.extend(targets.map(|to| Edge {
            to,
            line: import.line,
            is_eager: is_eager(file, import),
        }));
    }
    edges.sort_by_key(|edge| (edge.to, !edge.is_eager, edge.line));
    edges.dedup_by_key(|edge| edge.to);
    edges
}

/// Puts the subjects first, and points the edges at the files' positions.
fn arrange(mut entries: Vec<Entry>, survey: &mut Survey) {
    entries.sort_by(|a, b| (!a.is_subject, &a.file.path).cmp(&(!b.is_subject, &b.file.path)));
    survey.subjects = entries.partition_point(|entry| entry.is_subject);
    survey.positions =
        entries.iter().enumerate().map(|(index, it)| (it.file.path.clone(), index)).collect();
    let positions: Vec<_> = survey.modules.paths.iter().map(|path| survey.position(path)).collect();
    for Entry { file, summary, edges, .. } in entries {
        let edges =
            edges.into_iter().filter_map(|edge| Some(Edge { to: positions[edge.to]?, ..edge }));
        survey.imports.push(edges.collect());
        survey.files.push(file);
        survey.summaries.push(summary);
    }
}
