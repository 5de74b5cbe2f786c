//! Which tests to run, why each, and the commands that run them.

use sleuth_code_graph::{Graph, Language};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Report, Result, Value};
use sleuth_test_runners::{Repository, Test};
use sleuth_text::prose::{self, count};

use super::{MOST_RESULTS, report, section};
use crate::reach::{Reach, Routes, is_test_case};
use crate::selection::{self, TestFile};
use crate::{Change, stale};

pub const ROUNDS: usize = 40;
/// Tests are often most of a repository, and one that is missed costs more than a second's wait.
pub const BUDGET_FACTOR: u32 = 4;
const FILES_SHOWN: usize = 10;
/// With more tests than this, a command names their files.
const MOST_NAMED: usize = 12;
/// With more files than this, the first few get a command of their own.
const MANY_FILES: usize = 12;
const FIRST_FEW: usize = 5;

pub fn tests(change: &Change) -> Result<Report> {
    let graph = Graph::open(false)?;
    graph.multiply_budget(BUDGET_FACTOR);
    let stale = stale::find(&graph, change)?;
    let reach = Reach::follow(&graph, change, &stale, ROUNDS)?;
    let routes = Routes::to(&reach, &reach.seeds, true);
    let chosen = selection::select(&graph, change, &reach, &routes, &stale)?;
    let answer = Answer { reach: &reach, routes: &routes };

    // If every caller was followed and some tests were found, those without a chain can wait.
    let has_chain = |file: &&TestFile| file.is_broken || !file.tests.is_empty();
    let is_complete = !reach.is_cut() && chosen.iter().any(|file| answer.is_sure(file));
    let (to_run, related): (Vec<_>, Vec<_>) =
        chosen.iter().partition(|it| has_chain(it) || !is_complete);
    let (commands, unknown) = answer.commands(&to_run);
    let run = match to_run.len() {
        ..=MANY_FILES => section("Run", commands.clone(), usize::MAX),
        all => section(
            &format!("Run the first {FIRST_FEW}"),
            answer.commands(&to_run[..FIRST_FEW]).0,
            usize::MAX,
        )
        .map(|first| {
            format!(
                "{first}\nFor all {all} files, run the whole suite, or the commands in `--json`."
            )
        }),
    };
    let rows = |files: &[&TestFile]| Vec::from_iter(files.iter().map(|file| answer.row(file)));
    let paragraphs = [
        section("Likeliest first", rows(&to_run), FILES_SHOWN),
        run,
        section("Related, though no chain was found", rows(&related), 3),
        answer.limits(change, &to_run, &unknown),
    ];
    let mut results: Vec<_> =
        chosen.iter().map(|file| answer.citation(file, file.tests.first().copied())).collect();
    let later = chosen.iter().flat_map(|file| file.tests.iter().skip(1).map(move |&at| (file, at)));
    results.extend(later.take(MOST_RESULTS).map(|(file, at)| answer.citation(file, Some(at))));
    if let Some(first) = results.first_mut() {
        first.data.insert("commands".to_owned(), Value::from(commands));
    }
    let is_sure = to_run.first().is_some_and(|file| answer.is_sure(file));
    Ok(report(count(to_run.len(), "test file"), answer.headline(change, &to_run), paragraphs)
        .confidence(if is_sure { 0.9 } else { 0.5 })
        .results(results))
}

struct Answer<'a> {
    reach: &'a Reach,
    routes: &'a Routes<'a>,
}

impl Answer<'_> {
    fn is_sure(&self, file: &TestFile) -> bool {
        file.is_broken
            || file.tests.first().and_then(|&at| self.routes.best[at]).is_some_and(|it| it.is_sure)
    }

    fn headline(&self, change: &Change, files: &[&TestFile]) -> String {
        let subject = &change.subject.description;
        let sure = files.iter().filter(|file| self.is_sure(file)).count();
        match (sure, files.len() - sure) {
            (0, 0) if self.reach.seeds.is_empty() => {
                format!("No code that a test could run differs in {subject}.")
            }
            (0, 0) => format!("No test was found to reach {subject}."),
            (0, possible) => format!(
                "No test surely reaches {subject}, but those in {} may.",
                count(possible, "file")
            ),
            (_, 0) => format!("Run the tests in {} for {subject}.", count(sure, "file")),
            (_, possible) => format!(
                "Run the tests in {} for {subject}. Those in {possible} more may reach it too.",
                count(sure, "file")
            ),
        }
    }

    /// The chain of its best test, or else the reason for listing it.
    fn why(&self, file: &TestFile, test: Option<usize>) -> String {
        match (test, &file.reason) {
            (Some(at), Some(fault)) if self.reach.is_seed(at) => {
                format!("{} {fault}", self.reach.nodes[at].node.label())
            }
            (Some(at), None) if self.reach.is_seed(at) => {
                format!("{} itself changed", self.reach.nodes[at].node.label())
            }
            (Some(at), _) => self.routes.chain(at),
            (None, reason) => reason.clone().unwrap_or_default(),
        }
    }

    fn row(&self, file: &TestFile) -> String {
        let Some(&best) = file.tests.first() else {
            return format!("{}  {}", file.file.path, self.why(file, None));
        };
        let place = format!("{}:{}", file.file.path, self.routes.line(best));
        if file.tests.len() <= 3 {
            let chains = file.tests.iter().map(|&at| format!("\n    {}", self.why(file, Some(at))));
            return place + &chains.collect::<String>();
        }
        let extent = if self.runs_whole(file) {
            "the whole file".to_owned()
        } else {
            count(file.tests.len(), "test")
        };
        format!("{place}  ({extent})\n    {}", self.why(file, Some(best)))
    }

    fn citation(&self, file: &TestFile, test: Option<usize>) -> Citation {
        let citation = match test {
            None => Citation::file(&file.file.path).data("resolved", file.is_broken),
            Some(at) => {
                let chain = self.routes.steps(at).into_iter().map(|(_, label)| label);
                let mut citation = Citation::line(&file.file.path, self.routes.line(at));
                citation.symbol = self.reach.nodes[at].node.symbol().map(|it| it.qualified_name());
                let is_sure = self.routes.best[at].is_some_and(|route| route.is_sure);
                citation.data("resolved", is_sure).data("chain", Value::from_iter(chain))
            }
        };
        citation.note(self.why(file, test)).data("test", true)
    }

    fn runs_whole(&self, file: &TestFile) -> bool {
        let all = file.file.symbols().filter(is_test_case).count();
        file.is_broken
            || file.tests.is_empty()
            || file.tests.len() >= all
            || file.tests.iter().any(|&at| self.reach.nodes[at].node.symbol().is_none())
    }

    /// Second come the files for which no runner is known.
    fn commands(&self, files: &[&TestFile]) -> (Vec<String>, Vec<String>) {
        let are_few = files.iter().map(|file| file.tests.len()).sum::<usize>() <= MOST_NAMED;
        let mut tests = Vec::new();
        for file in files {
            let cases = file.tests.iter().map(|&at| self.reach.nodes[at].node.symbol());
            let cases: Option<Vec<_>> = cases.collect();
            // Go can only run a whole package, or tests by name.
            let prefers_names = file.file.language == Language::Go || !self.runs_whole(file);
            match cases
                .filter(|cases| are_few && prefers_names && !cases.is_empty() && !file.is_broken)
            {
                Some(cases) => {
                    tests.extend(cases.iter().map(|it| Test::defined(&file.file.path, it)))
                }
                None => tests.push(Test::file(&file.file.path)),
            }
        }
        let plan = sleuth_test_runners::plan(&tests, &Repository::default());
        (plan.commands.iter().map(ToString::to_string).collect(), plan.unknown)
    }

    fn limits(&self, change: &Change, files: &[&TestFile], unknown: &[String]) -> Option<String> {
        let mut lines = Vec::new();
        if files.iter().take(FILES_SHOWN).any(|file| self.row(file).contains('⇢')) {
            lines.push(
                "⇢ is a link that is not certain: by name alone, or through a type or an import."
                    .to_owned(),
            );
        }
        if !unknown.is_empty() {
            lines.push(format!(
                "No test runner was recognised for {}.",
                prose::list(unknown.iter().take(3), "and")
            ));
        }
        let is_unseen = |file: &&crate::ChangedFile| {
            paths::is_manifest(&file.path)
                || file.new.language.is_none() && paths::role(&file.path) == Role::Source
        };
        let unseen: Vec<_> =
            change.files.iter().filter(is_unseen).take(3).map(|it| &it.path).collect();
        if !unseen.is_empty() {
            lines.push(format!(
                "Any test may depend on {}, which no chain can show.",
                prose::list(unseen, "and")
            ));
        }
        if self.reach.is_cut() {
            lines.push("The change reaches too far to follow every caller, so other tests may reach it too.".to_owned());
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
