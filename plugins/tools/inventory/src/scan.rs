//! Finds which frameworks are in use, and parses the files that may declare entries.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_code_graph::Rules;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::syntax::{self, QueryMatch};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result, files};
use sleuth_text::scan::escaped;

use crate::captures;
use crate::framework::{self, Family, Framework, Inventory, Kind};
use crate::listing::Gaps;
use crate::site::Site;
use crate::source::Source;

pub const MOST_HITS: u32 = 50_000;
/// Parsing more would not end within a tool's time limit.
const MOST_FILES: usize = 3000;
const MOST_MATCHES: u32 = 100_000;
const MOST_BYTES: u32 = 2 << 20;

/// The part of the repository that is asked about.
#[derive(Clone, Default)]
pub struct Area {
    pub path: Option<String>,
}

impl Area {
    pub fn scope(&self, globs: &[String]) -> Scope {
        Scope { paths: Vec::from_iter(self.path.clone()), globs: globs.to_vec() }
    }

    /// Tests, examples and copied code count only if the area itself lies among them.
    pub fn counts(&self, path: &str) -> bool {
        let is_secondary =
            |path: &str| matches!(paths::role(path), Role::Test | Role::Example | Role::Derived);
        !is_secondary(path)
            || self
                .path
                .as_ref()
                .is_some_and(|area| area == path || is_secondary(&format!("{area}/a.c")))
    }
}

/// What was read of one family of languages.
pub struct Scan {
    /// With only the frameworks that are in use.
    pub family: Family,
    pub sources: Vec<Source>,
    /// The positions of the frameworks that each file imports itself.
    imported: BTreeMap<String, BTreeSet<usize>>,
}

impl Scan {
    /// One for each family that has a framework in use.
    pub fn all(inventory: Inventory, area: &Area, gaps: &mut Gaps) -> Result<Vec<Self>> {
        let families = framework::families(inventory)?;
        let globs: Vec<_> = families.iter().flat_map(|family| family.globs.clone()).collect();
        let listed = files::paths(&area.scope(&globs), &[], u32::MAX)?.paths;
        let extensions: BTreeSet<_> = listed.iter().map(|path| paths::extension(path)).collect();
        let mut scans = Vec::new();
        for family in families {
            if family
                .globs
                .iter()
                .filter_map(|glob| glob.strip_prefix("*."))
                .any(|it| extensions.contains(it))
            {
                let mut scan = Self::of_imports(family, inventory, area, gaps)?;
                scan.read(area, gaps)?;
                scans.push(scan);
            }
        }
        Ok(scans)
    }

    fn of_imports(
        mut family: Family,
        inventory: Inventory,
        area: &Area,
        gaps: &mut Gaps,
    ) -> Result<Self> {
        let unknown = family.unknown.remove(&inventory).unwrap_or_default();
        let known = family.frameworks.iter().flat_map(|framework| &framework.imports);
        let texts: Vec<_> = known
            .chain(unknown.values())
            .map(|text| escaped(text).replace('\'', "['\"]"))
            .collect();
        let mut hits = Vec::new();
        if !texts.is_empty() {
            // A folder may get its framework from a file outside it.
            let scope = Scope::globs([&family.globs[..], &family.also_imported_in].concat());
            hits = search::grep(&Pattern::regex(texts.join("|")), &scope, 8, MOST_HITS)?.hits;
        }
        let is_comment = |hit: &Hit| {
            Rules::of(&hit.path).is_some_and(|rules| rules.language().looks_like_comment(&hit.text))
        };
        hits.retain(|hit| !is_comment(hit));
        let holds =
            |hit: &Hit, text: &str| hit.text.replace('"', "'").contains(&text.replace('"', "'"));
        let is_asked = |hit: &&Hit| {
            area.counts(&hit.path)
                && paths::is_within(&hit.path, area.path.as_deref().unwrap_or_default())
        };
        for (name, text) in &unknown {
            if let Some(hit) = hits
                .iter()
                .filter(is_asked)
                .find(|hit| holds(hit, text) && !paths::is_manifest(&hit.path))
            {
                let what = format!("what is declared through {name}, which sleuth cannot read");
                gaps.add(what, Citation::line(&hit.path, hit.line));
            }
        }
        let imports =
            |framework: &Framework, hit: &Hit| framework.imports.iter().any(|it| holds(hit, it));
        family.frameworks.retain(|framework| {
            framework.imports.is_empty() || hits.iter().any(|hit| imports(framework, hit))
        });
        let mut imported: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for hit in &hits {
            let own =
                (0..family.frameworks.len()).filter(|&at| imports(&family.frameworks[at], hit));
            imported.entry(hit.path.clone()).or_default().extend(own);
        }
        Ok(Self { family, sources: Vec::new(), imported })
    }

    /// Parses the files that any framework's prefilter selects.
    pub fn read(&mut self, area: &Area, gaps: &mut Gaps) -> Result<()> {
        let mut wanted = BTreeSet::new();
        for framework in self.family.frameworks.iter().filter(|it| !it.prefilter.is_empty()) {
            let globs =
                if framework.globs.is_empty() { &self.family.globs } else { &framework.globs };
            let pattern = Pattern::regex(&framework.prefilter);
            let found = search::grep(&pattern, &area.scope(globs), 1, MOST_HITS)?;
            wanted.extend(found.hits.into_iter().map(|hit| hit.path));
        }
        let (mut wanted, aside): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|it| area.counts(it));
        gaps.left_out.extend(aside);
        for path in wanted.split_off(wanted.len().min(MOST_FILES)) {
            gaps.add(
                format!("files past the first {MOST_FILES}; ask about a folder"),
                Citation::file(&path),
            );
        }
        self.sources.clear();
        let predicate = self.predicate();
        for (language, query) in self.family.queries {
            let is_in_it =
                |path: &&String| Rules::of(path).is_some_and(|it| it.name() == *language);
            // Only the host can tell whether a header is C or C++, and what a script's first line says.
            let is_open = |path: &&String| match paths::extension(path) {
                "h" => language.starts_with('c'),
                extension => extension.is_empty(),
            };
            let paths = wanted.iter().filter(|it| is_in_it(it) || is_open(it)).cloned().collect();
            let matches =
                query_all(language, &query.replace("(#wanted?)", &predicate), paths, gaps)?;
            for matches in matches.chunk_by(|a, b| a.path == b.path) {
                let path = &matches[0].path;
                let text = files::read(path, None, MOST_BYTES)?.text;
                self.sources.push(captures::source(path, text, matches));
            }
        }
        self.sources.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(())
    }

    /// Keeps the calls that no rule names from crossing into the plugin.
    fn predicate(&self) -> String {
        let frameworks = &self.family.frameworks;
        if frameworks.iter().any(|framework| framework.passes_routers) {
            return String::new();
        }
        let mut names = BTreeSet::from(["-"]);
        for rule in frameworks.iter().flat_map(|framework| &framework.rules) {
            let lists =
                [&rule.call, &rule.decorator, &rule.after, &rule.inside, &rule.except_beside];
            names.extend(lists.into_iter().flat_map(|list| list.split_whitespace()));
            let selectors = [
                &rule.default,
                &rule.help,
                &rule.long,
                &rule.short,
                &rule.alias,
                &rule.method,
                &rule.handler,
            ];
            let selectors = selectors.into_iter().flat_map(|list| list.split_whitespace());
            names.extend(selectors.filter_map(|selector| selector.strip_prefix('.')));
            names.extend(rule.hidden.split_whitespace().map(sleuth_text::scan::first_word));
            if rule.kind == Kind::Resources {
                names.extend(["only", "except"]);
            }
        }
        let quoted: Vec<_> = names.iter().map(|name| format!("\"{name}\"")).collect();
        format!("(#any-of? @name {})", quoted.join(" "))
    }

    /// Each call that a rule fits. A file's own imports decide between frameworks.
    pub fn sites(&self) -> Vec<Site<'_>> {
        let mut sites = Vec::new();
        for (file, source) in self.sources.iter().enumerate() {
            let mut frameworks: Vec<_> = self.family.frameworks.iter().enumerate().collect();
            let own = self.imported.get(&source.path);
            frameworks.sort_by_key(|(at, _)| !own.is_some_and(|own| own.contains(at)));
            for call in &source.calls {
                let mut candidates = frameworks.iter().flat_map(|&(_, framework)| {
                    framework.rules.iter().map(move |rule| Site {
                        file,
                        source,
                        call,
                        framework,
                        rule,
                    })
                });
                sites.extend(candidates.find(Site::fits));
            }
        }
        sites
    }
}

/// Runs a query on all these files, however many matches that makes.
pub fn query_all(
    language: &str,
    query: &str,
    mut paths: Vec<String>,
    gaps: &mut Gaps,
) -> Result<Vec<QueryMatch>> {
    let mut matches = Vec::new();
    while !paths.is_empty() {
        let mut found = syntax::query(language, query, &[], &Scope::paths(&paths), MOST_MATCHES)?;
        found.matches.retain(|matched| found.remaining.first() != Some(&matched.path));
        if found.matches.is_empty() && !found.remaining.is_empty() {
            found.skipped.push(found.remaining.remove(0));
        }
        for path in &found.skipped {
            gaps.add("files too large to parse", Citation::file(path));
        }
        matches.append(&mut found.matches);
        paths = found.remaining;
    }
    Ok(matches)
}
