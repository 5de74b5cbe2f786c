//! The third-party packages of every workspace member, with their locked versions and their uses.

mod imports;
mod locks;

use std::collections::{BTreeMap, BTreeSet};

use sleuth_manifests::{Dependency, Ecosystem, Package};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Report, Result, Status};
use sleuth_text::prose::{count, list, shortened, table};

use self::imports::Imports;
use self::locks::Locks;
use crate::survey::{self, Survey};

const TOKENS: usize = 6000;
const USES_SHOWN: usize = 12;
/// How a requirement says that the package is the repository's own.
const LOCAL: [&str; 4] = ["workspace:", "path:", "file:", "link:"];

/// One package from outside, and each manifest's declaration of it.
struct External<'a> {
    declarations: Vec<(&'a Package, &'a Dependency)>,
    locked: BTreeSet<String>,
    /// The first import in each file.
    uses: Vec<Citation>,
}

impl External<'_> {
    fn name(&self) -> &str {
        &self.declarations[0].1.name
    }

    fn group(&self) -> &str {
        self.declarations.iter().map(|(_, it)| it.group.as_str()).min().unwrap_or_default()
    }

    fn version(&self) -> String {
        let mut asked = self.declarations.iter().map(|(_, it)| it.requirement.as_str());
        match asked.find(|it| !it.is_empty()) {
            _ if !self.locked.is_empty() => Vec::from_iter(self.locked.iter().cloned()).join(", "),
            Some(requirement) => format!("{} (not locked)", shortened(requirement, 24)),
            None => "(not locked)".to_owned(),
        }
    }

    fn citation(&self) -> Citation {
        let (package, dependency) = self.declarations[0];
        let locked = Vec::from_iter(self.locked.iter().cloned());
        let place = Citation::line(&package.manifest, dependency.line).note(format!(
            "{} {}",
            self.name(),
            self.version()
        ));
        place.data("package", self.name()).data("locked", locked).data("importers", self.uses.len())
    }

    fn row(&self) -> Vec<String> {
        let more =
            |total: usize| if total > 1 { format!(" +{}", total - 1) } else { String::new() };
        let manifests: BTreeSet<_> = self.declarations.iter().map(|(it, _)| &it.manifest).collect();
        let used = self
            .uses
            .first()
            .map(|first| format!("used in {}{}", first.place(), more(self.uses.len())));
        let declared = self.citation().place() + &more(manifests.len());
        vec![
            self.name().to_owned(),
            self.version(),
            self.group().to_owned(),
            declared,
            used.unwrap_or_default(),
        ]
    }
}

/// Registries of Python and Rust ignore the difference between `-` and `_`.
fn key(name: &str) -> String {
    name.to_lowercase().replace(['_', '.'], "-")
}

pub fn report(survey: &Survey, wanted: Option<&str>, tokens: Option<usize>) -> Result<Report> {
    let (packages, examples): (Vec<_>, Vec<_>) =
        survey.packages_here().partition(|it| survey.role(&it.manifest) != Role::Example);
    let Some(first) = packages.first() else {
        return Ok(Report::new("no manifest").status(Status::NotApplicable));
    };
    // A question may say "the rich library".
    let wanted = wanted.map(|words| match words.split_once(' ') {
        Some((name, "library" | "package" | "crate" | "gem" | "module")) => name,
        _ => words,
    });
    let mut externals = externals(survey, &packages, wanted)?;
    if let Some(wanted) = wanted {
        return Ok(one(wanted, externals.first()));
    }
    externals.sort_by_key(|it| !it.group().is_empty());
    let rows: Vec<_> = externals.iter().map(External::row).collect();
    let shown = survey::rows_within(&rows, tokens.unwrap_or(TOKENS));
    let unread: Vec<_> =
        packages.iter().filter(|it| it.is_partly_read).map(|it| it.manifest.as_str()).collect();
    let mut notes = Vec::new();
    if shown < rows.len() {
        notes.push(format!(
            "These are the first {shown} of {}. Name a folder, or give more `tokens`.",
            rows.len()
        ));
    }
    if !rows.is_empty() {
        notes.push("These are the direct dependencies. One with no use shown may be a tool or a plugin, or be imported by another name.".to_owned());
    }
    if !unread.is_empty() {
        notes.push(format!(
            "Not seen: what {} may declare in a form that sleuth cannot read.",
            shortened(&list(unread.iter().copied(), "and"), 200)
        ));
    }
    if !examples.is_empty() {
        notes.push(format!("Left out: {} of examples.", count(examples.len(), "manifest")));
    }
    let manifests: BTreeSet<_> =
        externals.iter().flat_map(|it| &it.declarations).map(|(it, _)| &it.manifest).collect();
    let at_run_time = externals.iter().filter(|it| it.group().is_empty()).count();
    let headline = match externals.len() {
        0 => format!("No third-party package was found in {}.", count(packages.len(), "manifest")),
        total => format!(
            "{} declared in {}, {at_run_time} of them outside optional and development groups.",
            count(total, "third-party package") + if total == 1 { " is" } else { " are" },
            count(manifests.len(), "manifest")
        ),
    };
    Ok(Report::new(count(externals.len(), "dependency"))
        .headline(headline)
        .text(format!("{}\n\n{}", table(&rows[..shown]), notes.join("\n")).trim())
        .results(externals[..shown].iter().map(External::citation))
        .results(externals[..shown].iter().filter_map(|it| it.uses.first().cloned()))
        .results(externals.is_empty().then(|| Citation::file(&first.manifest)))
        .data("total", externals.len())
        .confidence(0.9))
}

fn externals<'a>(
    survey: &'a Survey,
    packages: &[&'a Package],
    wanted: Option<&str>,
) -> Result<Vec<External<'a>>> {
    let own: BTreeSet<_> = survey
        .packages()
        .iter()
        .filter(|it| it.is_named && paths::role(&it.manifest) != Role::Example)
        .map(|it| (it.ecosystem, key(&it.name)))
        .collect();
    let mut declared: BTreeMap<(Ecosystem, String), Vec<_>> = BTreeMap::new();
    for &package in packages {
        for dependency in &package.dependencies {
            let name = key(&dependency.name);
            let short = (package.ecosystem, name.rsplit(':').next().unwrap_or_default().to_owned());
            let is_own = own.contains(&short)
                || LOCAL.iter().any(|it| dependency.requirement.starts_with(it));
            let is_wanted = wanted.is_none_or(|wanted| {
                name == key(wanted) || name.split(['/', ':']).skip(1).any(|it| it == key(wanted))
            });
            if !is_own && is_wanted {
                declared.entry((package.ecosystem, name)).or_default().push((package, dependency));
            }
        }
    }
    let (mut locks, mut imports) = (Locks::new(survey), BTreeMap::new());
    let mut externals = Vec::new();
    for ((ecosystem, name), mut declarations) in declared {
        declarations.sort_by_key(|(_, dependency)| !dependency.group.is_empty());
        if let std::collections::btree_map::Entry::Vacant(entry) = imports.entry(ecosystem) {
            entry.insert(Imports::find(survey, ecosystem)?);
        }
        let locked = declarations
            .iter()
            .flat_map(|(package, dependency)| locks.versions(package, dependency))
            .collect();
        let uses = imports[&ecosystem].of(declarations[0].1);
        let external = External { declarations, locked, uses };
        let is_exact = wanted.is_some_and(|wanted| key(wanted) == name);
        externals.insert(if is_exact { 0 } else { externals.len() }, external);
    }
    Ok(externals)
}

fn one(wanted: &str, found: Option<&External>) -> Report {
    let Some(external) = found else {
        let headline = format!("No manifest declares a third-party package `{wanted}`.");
        // With no cause given, the planner goes on to look for a definition or a topic of that name.
        return Report::new("").status(Status::NotApplicable).headline(headline);
    };
    let declared = external.declarations.iter().map(|(package, dependency)| {
        Citation::line(&package.manifest, dependency.line)
            .note(format!("asks for {} {}", dependency.requirement, dependency.group).trim())
    });
    let results: Vec<_> = declared
        .chain(external.uses.iter().take(USES_SHOWN).map(|it| it.clone().note("imports it")))
        .collect();
    let rows: Vec<_> =
        results.iter().map(|it| vec![it.place(), it.note.clone().unwrap_or_default()]).collect();
    let more = external.uses.len().saturating_sub(USES_SHOWN);
    let verb = if external.locked.is_empty() { "is required as" } else { "is locked at" };
    Report::new(count(external.declarations.len(), "declaration"))
        .headline(format!(
            "`{}` {verb} {}, and imported by {}.",
            external.name(),
            external.version(),
            count(external.uses.len(), "file")
        ))
        .text(
            table(&rows)
                + &if more > 0 {
                    format!("\n… and {}", count(more, "more file"))
                } else {
                    String::new()
                },
        )
        .results(results)
        .confidence(0.9)
}
