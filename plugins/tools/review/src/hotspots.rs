//! Functions that are both complex and often changed, which is where faults gather.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use sleuth_sdk::Result;
use sleuth_sdk::git::{self, Commit, Selection};
use sleuth_text::prose::{day, shortened};
use sleuth_text::scan::is_among;
use sleuth_text::words;

use crate::Review;
use crate::clock::Stage;
use crate::finding::{Finding, Risk};
use crate::source::{Complexity, Function, read};

/// Changes are counted in this many of the newest commits, and none older than two years before those.
const COMMITS_COUNTED: u32 = 1000;
const SECONDS_COUNTED: i64 = 2 * 365 * 24 * 3600;
const FEWEST_COMMITS: usize = 5;
const LEAST_COMPLEXITY: usize = 25;
/// Complexity × commits from which the risk is medium and high. A fix counts as two commits.
const SCORES: [usize; 2] = [400, 2500];
const MOST_FILES_BLAMED: usize = 20;
const MOST_HOTSPOTS: usize = 5;
const WORDS_OF_A_FIX: &str = "fix fixes fixed bugfix hotfix bug crash regression panic leak revert";
const BLAME_OPTIONS: [&str; 3] = ["ignore-whitespace", "follow-moves", "ignore-revisions"];

/// A complex function, and the recent commits that its lines come from, newest first.
struct Hotspot {
    path: String,
    function: Function,
    /// Its lines of code, less those of the functions inside it.
    lines: Vec<u32>,
    complexity: Complexity,
    commits: Vec<Commit>,
}

/// The error says why there is no history to go by.
pub fn findings(review: &Review) -> Result<Vec<Finding>> {
    let Some(newest) = git::log(&Selection::all(), 1)?.commits.pop() else { return Ok(Vec::new()) };
    let totals = git::activity(&Selection::all(), &["files".to_owned()], COMMITS_COUNTED, 5000)?;
    let reached = totals.stop.and_then(|stop| stop.at).map_or(i64::MIN, |it| it.committed.seconds);
    let since = reached.max(newest.committed.seconds - SECONDS_COUNTED);

    let mut files = Vec::new();
    for churn in totals.files {
        let is_busy = churn.commits as usize >= FEWEST_COMMITS && churn.last.seconds >= since;
        if is_busy && review.survey.covers(&churn.path) && !review.clock.must_end(Stage::Judging) {
            let functions = complex_functions(review, &churn.path)?;
            let most = functions.iter().map(|it| it.complexity.score).max();
            files.extend(most.map(|most| (most * churn.commits as usize, functions)));
        }
    }
    files.sort_by_key(|(score, _)| Reverse(*score));
    let mut hotspots = Vec::new();
    for (_, mut functions) in files.into_iter().take(MOST_FILES_BLAMED) {
        if review.clock.must_end(Stage::Judging) {
            break;
        }
        let options = BLAME_OPTIONS.map(str::to_owned);
        // A file that git no longer tracks has no commits to count.
        let Ok(blame) = git::blame_since(&functions[0].path, since, &options, u32::MAX) else {
            continue;
        };
        for hotspot in &mut functions {
            let runs = blame
                .runs
                .iter()
                .filter(|run| hotspot.lines.iter().any(|&line| run.span.contains(line)));
            let commits: BTreeSet<_> = runs.filter_map(|run| run.commit).collect();
            hotspot.commits =
                commits.into_iter().map(|it| blame.commits[it as usize].clone()).collect();
        }
        hotspots.extend(functions.into_iter().filter(Hotspot::is_hot));
    }
    hotspots.sort_by_key(|it| Reverse(it.score()));
    Ok(hotspots.iter().take(MOST_HOTSPOTS).map(Hotspot::finding).collect())
}

/// With a baseline, only those that the change made complex.
fn complex_functions(review: &Review, path: &str) -> Result<Vec<Hotspot>> {
    let mut found = Vec::new();
    if review.baseline.as_ref().is_some_and(|baseline| !baseline.has_changed(path)) {
        return Ok(found);
    }
    let text = read(path);
    let functions = Function::in_text(path, &text)?;
    for function in &functions {
        let (lines, complexity) = measure(function, &functions, &text);
        if complexity.score < LEAST_COMPLEXITY
            || review.is_silenced("hotspot", path, function.span.start_line, function.line)
        {
            continue;
        }
        if let Some(baseline) = &review.baseline
            && let Some(earlier) = baseline.earlier_function(path, function)?
            && measure(&earlier.function, &earlier.functions, &earlier.text).1.score
                >= LEAST_COMPLEXITY
        {
            continue;
        }
        let (path, function) = (path.to_owned(), function.clone());
        found.push(Hotspot { path, function, lines, complexity, commits: Vec::new() });
    }
    Ok(found)
}

fn measure(function: &Function, all: &[Function], text: &str) -> (Vec<u32>, Complexity) {
    let is_inner =
        |other: &&Function| other.line > function.line && function.span.contains(other.line);
    let inner: Vec<_> = all.iter().filter(is_inner).collect();
    let own =
        function.code(text).filter(|(line, _)| !inner.iter().any(|it| it.span.contains(*line)));
    let (lines, code): (Vec<_>, Vec<_>) = own.unzip();
    (lines, Complexity::of(code.into_iter()))
}

impl Hotspot {
    fn fixes(&self) -> impl Iterator<Item = &Commit> {
        let is_fix = |commit: &&Commit| {
            words::split(&commit.subject).iter().any(|it| is_among(it, WORDS_OF_A_FIX))
        };
        self.commits.iter().filter(is_fix)
    }

    /// Code that changes without breaking is a problem only if it is very complex or very busy.
    fn is_hot(&self) -> bool {
        self.commits.len() >= FEWEST_COMMITS
            && (self.fixes().next().is_some() || self.score() >= SCORES[0])
    }

    fn score(&self) -> usize {
        self.complexity.score * (self.commits.len() + self.fixes().count())
    }

    fn finding(&self) -> Finding {
        let Complexity { branches, depth, score } = self.complexity;
        let place = self.function.citation(&self.path);
        let (commits, fixes) = (self.commits.len(), self.fixes().count());
        let since = self.commits.last().map_or("", |oldest| day(&oldest.committed.text));
        let mut evidence = vec![
            format!(
                "{}  {} lines with {branches} branches, nested {depth} deep",
                place.place(),
                self.lines.len()
            ),
            format!("Changed in {commits} commits since {since}."),
        ];
        if let Some(latest) = self.fixes().next() {
            evidence[1] += &format!(
                " {} {} \"{}\"",
                if fixes == 1 {
                    "One was a fix:".to_owned()
                } else {
                    format!("{fixes} were fixes, the latest")
                },
                latest.short_id,
                shortened(&latest.subject, 80)
            );
        }
        Finding {
            rule: "hotspot",
            title: format!("`{}` is complex and changes often", self.function.label()),
            risk: Risk::graded(self.score(), SCORES[0], SCORES[1]),
            place: place
                .data("commits", commits)
                .data("fixes", fixes)
                .data("lines", self.lines.len())
                .data("complexity", score),
            evidence,
            next_step:
                "move the branches that keep changing into functions of their own, and test those"
                    .to_owned(),
        }
    }
}
