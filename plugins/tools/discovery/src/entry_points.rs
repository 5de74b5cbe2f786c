//! Where programs and libraries start.

use sleuth_manifests::Fact;
use sleuth_manifests::Package;
use sleuth_paths::joined;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{count, list};

use crate::survey::{self, Survey};

const SHOWN: usize = 20;
/// Programs in these languages start in a file of any name.
const SEARCHED: [&str; 5] = ["*.go", "*.java", "*.kt", "*.c", "*.cpp"];
const MAIN: &str = r"^func main\(|static void main\(|^fun main\(|^(int +)?main *\(";
/// In more files than this, the search would cost more than the rest of an overview.
const MOST_SEARCHED: usize = 5000;

pub fn report(survey: &Survey) -> Report {
    let entries = find(survey);
    if entries.is_empty() {
        return Report::new("no entry points").status(Status::NotApplicable);
    }
    let places = list(entries.iter().take(2).map(|entry| entry.source.place()), "or");
    let more = if entries.len() > 2 {
        format!(", among {}", count(entries.len(), "entry point"))
    } else {
        String::new()
    };
    Report::new(count(entries.len(), "entry point"))
        .headline(format!("It starts at {places}{more}."))
        .results(entries.into_iter().take(SHOWN).map(|entry| entry.source.note(entry.text)))
        .confidence(0.75)
}

/// Those that a manifest declares, then programs, and then the roots of libraries.
pub fn find(survey: &Survey) -> Vec<Fact> {
    let is_own = |path: &str| {
        survey.role(path) == Role::Source
            && !paths::is_dev_script(paths::relative(path, &survey.folder))
    };
    let mut packages: Vec<_> = survey
        .packages_here()
        .filter(|it| {
            !paths::is_dev_script(&it.manifest) && paths::role(&it.manifest) != Role::Example
        })
        .collect();
    let namesake = crate::packages::namesake(survey).map(|it| &it.manifest);
    packages.sort_by_key(|it| {
        (
            it.is_private,
            Some(&it.manifest) != namesake,
            std::cmp::Reverse(survey.below(it.folder()).len()),
        )
    });
    let mut entries: Vec<_> =
        packages.iter().flat_map(|package| declared(survey, package)).collect();
    let is_main =
        |path: &str| ["main", "Main", "__main__", "Program", "manage"].contains(&paths::stem(path));
    // Cargo finds programs only below `src`. Any other `main.rs` is declared, or is a build script.
    let is_undeclared = |path: &str| {
        path.ends_with(".rs") && !packages.is_empty() && !path.split('/').any(|it| it == "src")
    };
    let named = survey.shallowest(|path| is_main(path) && is_own(path) && !is_undeclared(path));
    let starts = named
        .iter()
        .map(|path| start_of(path))
        .filter(|it| it.start_line.is_some() || !it.place().ends_with(".go"));
    let mut programs: Vec<_> = starts.collect();
    if programs.is_empty() && survey.here().len() <= MOST_SEARCHED {
        let hits =
            search::grep(&Pattern::regex(MAIN), &Scope::globs(SEARCHED), 1, 500).map(|it| it.hits);
        let mut hits = hits.unwrap_or_default();
        hits.retain(|hit| paths::is_within(&hit.path, &survey.folder) && is_own(&hit.path));
        hits.sort_by_key(|hit| paths::depth(&hit.path));
        programs.extend(hits.iter().map(|hit| Citation::line(&hit.path, hit.line)));
    }
    entries
        .extend(programs.into_iter().map(|source| Fact { text: "a program".to_owned(), source }));
    let routes = joined(&survey.folder, "config/routes.rb");
    entries.extend(survey.has(&routes).then(|| Fact {
        text: "the routes of a Rails application".to_owned(),
        source: Citation::file(&routes),
    }));
    for package in packages.iter().filter(|package| package.is_named) {
        let module = paths::name(&package.name).to_lowercase().replace('-', "_");
        let roots = [
            "src/lib.rs",
            "src/index.ts",
            "source/index.ts",
            "src/index.js",
            "index.ts",
            "index.js",
            "src/@/__init__.py",
            "@/__init__.py",
            "lib/@.rb",
            "lib/@.ex",
            "lib/@.dart",
            "@.go",
        ];
        let usual = roots.map(|it| it.replace('@', &module));
        let roots = package
            .library
            .iter()
            .filter(|it| !it.ends_with(".js"))
            .cloned()
            .chain(usual)
            .chain(package.library.clone());
        let mut roots = roots.map(|it| joined(package.folder(), it.trim_start_matches("./")));
        if let Some(root) = roots.find(|it| survey.has(it) && is_own(it)) {
            entries.push(Fact {
                text: format!("the top module of {}", package.name),
                source: Citation::file(&root),
            });
        }
    }
    // Beside published packages, private ones are mostly playgrounds and tools.
    let is_private = |entry: &Fact| {
        let path = entry.source.path.as_deref().unwrap_or_default();
        let around = packages.iter().filter(|it| paths::is_within(path, it.folder()));
        around
            .max_by_key(|it| it.folder().len())
            .is_some_and(|it| it.is_private && !it.folder().is_empty())
    };
    entries.sort_by_key(is_private);
    let mut seen = std::collections::BTreeSet::new();
    entries.retain(|entry| {
        seen.insert(entry.source.path.clone()) || entry.text.starts_with("the command")
    });
    entries
}

/// A package's commands, each at its code if that can be found.
fn declared(survey: &Survey, package: &Package) -> Vec<Fact> {
    let entry = |(name, target): &(String, Fact)| {
        let (module, function) = target.text.split_once(':').unwrap_or((&target.text, "main"));
        let python = module.replace('.', "/");
        let files = [
            module.trim_start_matches("./").to_owned(),
            format!("{python}.py"),
            format!("{python}/__init__.py"),
        ];
        let mut places = files
            .iter()
            .flat_map(|it| [it.clone(), format!("src/{it}")])
            .map(|it| joined(package.folder(), &it));
        let source = places
            .find(|path| survey.has(path))
            .map(|path| line_of(&path, &[&format!(" {function}(")]));
        Fact {
            text: format!("the command `{name}`"),
            source: source.unwrap_or_else(|| target.source.clone()),
        }
    };
    package.programs.iter().map(entry).collect()
}

fn start_of(path: &str) -> Citation {
    line_of(path, &[" main(", " Main(", "__main__"])
}

fn line_of(path: &str, texts: &[&str]) -> Citation {
    let found = survey::lines(path)
        .into_iter()
        .find(|(_, line)| texts.iter().any(|text| line.contains(text)));
    found.map_or_else(|| Citation::file(path), |(number, _)| Citation::line(path, number))
}
