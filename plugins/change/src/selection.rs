//! Chooses the files of tests for a change, and puts first those likeliest to notice it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sleuth_code_graph::{File, Graph, Language};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, syntax};
use sleuth_text::scan::is_among;
use sleuth_text::words;

use crate::Change;
use crate::co_change::{self, Companion};
use crate::edits::Kind;
use crate::reach::{Reach, Routes, holds_tests};
use crate::stale::Stale;

/// Past this many, the rest of the changed definitions count as one.
const MOST_SEEDS: usize = 200;
/// By enough doubtful links, any test reaches anything. Coverage bears out no route fainter than this.
const FAINTEST_ROUTE: f32 = 0.001;
const MOST_WORDS: usize = 2000;
/// How many files without a chain are parsed, to see that they hold tests.
const MOST_RELATED: usize = 8;
const TEST_WORDS: &str = "test tests spec specs it unit";

pub struct TestFile {
    pub file: Rc<File>,
    /// The nodes in it that are tests and reach the change, best first.
    pub tests: Vec<usize>,
    /// Why it is listed, if not for a chain.
    pub reason: Option<String>,
    /// Whether it uses a name that is gone, or an old signature.
    pub is_broken: bool,
    signals: Signals,
}

/// Each is from 0 to 1.
#[derive(Default, Clone, Copy)]
struct Signals {
    /// The strongest route to the change.
    nearness: f32,
    /// How much of the change it reaches, and how closely.
    breadth: f32,
    /// How alike its name and that of a changed file or definition are.
    name: f32,
    /// How much of its path it shares with a changed file.
    place: f32,
    /// How often it changed with one.
    history: f32,
    /// How many of the rare words on the changed lines it holds.
    words: f32,
}

impl TestFile {
    fn score(&self, change: &Change) -> f32 {
        let Signals { nearness, breadth, name, place, history, words } = self.signals;
        let is_certain = self.is_broken || change.file(&self.file.path).is_some();
        // Fitted to replayed commits, and rounded.
        let likelihood =
            0.7 * nearness + 1.7 * breadth + 2.1 * name + place + 3.2 * history + 2.2 * words;
        if is_certain { 100.0 + likelihood } else { likelihood }
    }
}

pub fn select(
    graph: &Graph,
    change: &Change,
    reach: &Reach,
    routes: &Routes<'_>,
    stale: &[Stale],
) -> Result<Vec<TestFile>> {
    let mut chosen: BTreeMap<String, TestFile> = BTreeMap::new();
    let mut tests: Vec<_> =
        routes.reached().filter(|&(at, _)| reach.nodes[at].node.is_test()).collect();
    tests.sort_by(|(_, a), (_, b)| {
        b.is_sure.cmp(&a.is_sure).then(b.strength.total_cmp(&a.strength))
    });
    for (at, _) in tests {
        let Some(file) = reach.nodes[at].node.file() else { continue };
        entry(&mut chosen, file).tests.push(at);
    }
    for stale in
        stale.iter().filter(|it| it.is_sure && it.file.role == Role::Test && holds_tests(&it.file))
    {
        let test = entry(&mut chosen, &stale.file);
        test.is_broken = true;
        test.reason.get_or_insert_with(|| stale.fault.clone());
    }
    let mut signals = lexical_signals(graph, change)?;
    let companions = co_change::companions(change);
    add_history(&mut signals, &companions);
    add_routes(&mut signals, reach);

    let is_sure =
        |file: &TestFile| file.tests.iter().any(|&at| routes.best[at].is_some_and(|it| it.is_sure));
    let is_near = |path: &String| signals.get(path).is_none_or(|it| it.nearness >= FAINTEST_ROUTE);
    chosen.retain(|path, file| file.is_broken || is_sure(file) || is_near(path));

    let is_related = |it: &Signals| it.name >= 0.6 || it.history >= 0.2;
    let mut related: Vec<_> =
        signals.iter().filter(|(path, it)| is_related(it) && !chosen.contains_key(*path)).collect();
    related.sort_by(|(_, a), (_, b)| {
        (b.name + b.history + b.place).total_cmp(&(a.name + a.history + a.place))
    });
    for (path, signals) in related.into_iter().take(MOST_RELATED) {
        let Some(file) = graph.file(path).filter(holds_tests) else { continue };
        let companion =
            companions.iter().filter(|it| it.path == *path).max_by_key(|it| it.together);
        entry(&mut chosen, &file).reason = Some(match companion {
            Some(companion) if signals.history >= 0.2 => companion.describe(),
            _ => "named for the changed code".to_owned(),
        });
    }
    let mut chosen: Vec<_> = chosen.into_values().collect();
    chosen
        .iter_mut()
        .for_each(|it| it.signals = signals.get(&it.file.path).copied().unwrap_or_default());
    chosen.sort_by(|a, b| b.score(change).total_cmp(&a.score(change)));
    Ok(chosen)
}

fn entry<'a>(chosen: &'a mut BTreeMap<String, TestFile>, file: &Rc<File>) -> &'a mut TestFile {
    chosen.entry(file.path.clone()).or_insert_with(|| TestFile {
        file: file.clone(),
        tests: Vec::new(),
        reason: None,
        is_broken: false,
        signals: Signals::default(),
    })
}

fn add_routes(signals: &mut BTreeMap<String, Signals>, reach: &Reach) {
    let mut totals: BTreeMap<&str, f32> = BTreeMap::new();
    let (each, rest) = reach.seeds.split_at(reach.seeds.len().min(MOST_SEEDS));
    for seeds in each.chunks(1).chain([rest]) {
        let mut by_file: BTreeMap<&str, (f32, f32)> = BTreeMap::new();
        for (at, route) in Routes::to(reach, seeds, false).reached() {
            if reach.nodes[at].node.is_test() {
                let (best, sum) = by_file.entry(reach.nodes[at].node.path()).or_default();
                (*best, *sum) = (best.max(route.strength), *sum + route.strength * route.strength);
            }
        }
        for (path, (best, squares)) in by_file {
            let signals = signals.entry(path.to_owned()).or_default();
            signals.nearness = signals.nearness.max(best);
            *totals.entry(path).or_default() += squares.sqrt();
        }
    }
    let most = totals.values().copied().fold(f32::MIN_POSITIVE, f32::max);
    for (path, total) in totals {
        signals.entry(path.to_owned()).or_default().breadth = total / most;
    }
}

fn add_history(signals: &mut BTreeMap<String, Signals>, companions: &[Companion]) {
    for companion in companions.iter().filter(|it| paths::role(&it.with) == Role::Source) {
        let Some(signals) = signals.get_mut(&companion.path) else { continue };
        // One commit in common, out of one, is no habit.
        let share = companion.together as f32 / (companion.commits + 5) as f32;
        signals.history = 1.0 - (1.0 - signals.history) * (1.0 - share);
    }
}

/// For every file among the tests in a language of the change.
fn lexical_signals(graph: &Graph, change: &Change) -> Result<BTreeMap<String, Signals>> {
    let is_code = |path: &&str| paths::role(path) == Role::Source;
    let changed: Vec<_> =
        change.files.iter().map(|file| file.path.as_str()).filter(is_code).collect();
    let families: BTreeSet<_> = changed.iter().filter_map(|path| Language::of(path)).collect();
    let mut subjects: Vec<_> =
        changed.iter().map(|path| (name_words(paths::module_name(path)), 1.0)).collect();
    let edits = || change.edits.iter().filter(|edit| edit.kind != Kind::Cosmetic).take(MOST_SEEDS);
    for side in edits().map(|edit| edit.latest(&change.files)).filter(|it| is_code(&it.path)) {
        subjects.push((name_words(&side.definition().name), 0.7));
        subjects.extend(side.owner_name().map(|owner| (name_words(owner), 0.8)));
    }
    let mut signals = BTreeMap::new();
    for path in graph.modules.paths.iter().filter(|path| paths::role(path) == Role::Test) {
        if !Language::of(path).is_some_and(|it| families.contains(&it)) {
            continue;
        }
        let own = name_words(paths::module_name(path));
        let name = subjects
            .iter()
            .map(|(words, weight)| overlap(words, &own) * weight)
            .fold(0.0, f32::max);
        let folders = |path| name_words(paths::folder(path));
        let place =
            changed.iter().map(|it| overlap(&folders(it), &folders(path))).fold(0.0, f32::max);
        signals.insert(path.clone(), Signals { name, place, ..Signals::default() });
    }

    let mut sought: BTreeSet<&str> =
        edits().map(|it| it.latest(&change.files).definition().name.as_str()).collect();
    for file in change.files.iter().filter(|file| is_code(&file.path.as_str())) {
        for (source, lines) in [(&file.old, file.removed()), (&file.new, file.added())] {
            sought.extend(lines.into_iter().flat_map(|line| words::identifiers(source.line(line))));
        }
    }
    let sought: Vec<_> =
        sought.into_iter().filter(|it| it.len() > 3).take(MOST_WORDS).map(str::to_owned).collect();
    if sought.is_empty() || signals.is_empty() {
        return Ok(signals);
    }
    let mut found = syntax::mentions(&sought, &Scope::all(), 1)?;
    found.retain(|file| signals.contains_key(&file.path));
    let mut spread = vec![0.0_f32; sought.len()];
    found.iter().flat_map(|file| &file.mentions).for_each(|it| spread[it.name as usize] += 1.0);
    let worth = |file: &syntax::FileMentions| {
        file.mentions.iter().map(|it| 1.0 / spread[it.name as usize]).sum::<f32>()
    };
    let most = found.iter().map(worth).fold(1.0, f32::max);
    for file in &found {
        signals.entry(file.path.clone()).or_default().words = worth(file) / most;
    }
    Ok(signals)
}

/// The words of a name, in the singular, without those that say that it is a test.
fn name_words(name: &str) -> BTreeSet<String> {
    let words = words::split(name).into_iter().filter(|word| !is_among(word, TEST_WORDS));
    words.map(|word| word.trim_end_matches('s').to_owned()).collect()
}

fn overlap(one: &BTreeSet<String>, other: &BTreeSet<String>) -> f32 {
    2.0 * one.intersection(other).count() as f32 / (one.len() + other.len()).max(1) as f32
}
