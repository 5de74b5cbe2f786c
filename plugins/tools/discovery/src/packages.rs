//! The packages that the repository's manifests declare.

use sleuth_manifests::{Package, apply_catalogue, is_requirements, read};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{count, shortened, table};

use crate::survey::{self, Survey};

const MOST_MANIFESTS: usize = 3000;
const TOKENS: usize = 5000;

/// Outermost first. Those of fixtures and of copied code are left out.
pub fn read_all(survey: &Survey) -> Vec<Package> {
    let is_own = |path: &str| match paths::role(path) {
        Role::Derived => false,
        // A package of tests lies near the top, and a fixture deeper.
        Role::Test => {
            !["fixture", "testdata", "__"].iter().any(|it| path.contains(it))
                && (paths::depth(path) < 2 || is_named_for_its_folder(path))
        }
        _ => true,
    };
    let is_manifest = |path: &&String| {
        paths::is_manifest(path) || is_requirements(path) || path.ends_with("Pipfile")
    };
    let mut manifests: Vec<_> =
        survey.paths.iter().filter(is_manifest).filter(|path| is_own(path)).collect();
    manifests.sort_by_key(|path| paths::depth(path));
    // Every folder of a CMake or Meson project has a file, and only the top one names the project.
    manifests.retain(|path| {
        paths::depth(path) == 0 || !["CMakeLists.txt", "meson.build"].contains(&paths::name(path))
    });
    let mut packages: Vec<_> = manifests
        .into_iter()
        .take(MOST_MANIFESTS)
        .map(|path| read(path, &survey::text(path)))
        .collect();
    apply_catalogue(&survey::text("gradle/libs.versions.toml"), &mut packages);
    packages.sort_by_key(|package| {
        (paths::depth(&package.manifest), package.is_virtual, package.ecosystem)
    });
    packages
}

/// As a .NET project is.
fn is_named_for_its_folder(path: &str) -> bool {
    path.ends_with("proj") && paths::stem(path).starts_with(paths::name(paths::folder(path)))
}

/// In a workspace, the member that the repository is named for.
pub fn namesake(survey: &Survey) -> Option<&Package> {
    let title = crate::readme::title(crate::readme::path(survey, &survey.folder)?)?.to_lowercase();
    let is_named = |it: &&Package| {
        !it.is_private && it.name.len() > 2 && title.starts_with(&it.name.to_lowercase())
    };
    members(survey).filter(is_named).max_by_key(|it| it.name.len())
}

/// The packages here, one for each folder, without examples and what only gathers others.
pub fn members(survey: &Survey) -> impl Iterator<Item = &Package> {
    let mut folders = std::collections::BTreeSet::new();
    survey.packages_here().filter(move |package| {
        let is_copied =
            package.folder().split('/').any(|it| matches!(it, "template" | "templates" | "deps"));
        let is_secondary = is_copied
            || matches!(survey.role(&paths::joined(package.folder(), "a.c")), Role::Example);
        !package.is_virtual && !is_secondary && folders.insert(package.folder())
    })
}

pub fn report(survey: &Survey, tokens: Option<usize>) -> Report {
    let mut packages: Vec<_> = members(survey).collect();
    packages.sort_by_key(|package| &package.manifest);
    if packages.is_empty() {
        let headline = format!("{} has no manifest that declares a package.", survey.label());
        return Report::new("no packages").status(Status::NotFound).headline(headline);
    }
    let purpose = |package: &Package| {
        let own = package
            .description
            .clone()
            .or_else(|| crate::architecture::purpose(survey, package.folder()));
        own.map(|it| shortened(&it.text, 100)).unwrap_or_default()
    };
    let rows: Vec<_> = packages
        .iter()
        .map(|it| {
            vec![
                it.name.clone(),
                format!("{}/", if it.folder().is_empty() { "." } else { it.folder() }),
                purpose(it),
            ]
        })
        .collect();
    let shown = survey::rows_within(&rows, tokens.unwrap_or(TOKENS));
    let mut text = table(&rows[..shown]);
    if shown < rows.len() {
        text += &format!(
            "\n\nThese are the first {shown} of {}. Name a folder, or give more `tokens`.",
            rows.len()
        );
    }
    let examples = survey
        .packages_here()
        .filter(|it| !it.is_virtual && packages.iter().all(|own| own.folder() != it.folder()))
        .count();
    if examples > 0 {
        text += &format!(
            "\n\nLeft out: {} among examples, templates and documentation.",
            count(examples, "package")
        );
    }
    let cite = |(package, row): (&&Package, &Vec<String>)| {
        Citation::file(&package.manifest).note(&row[2]).data("package", &*package.name)
    };
    Report::new(count(packages.len(), "package"))
        .headline(format!("{} has {}.", survey.label(), count(packages.len(), "package")))
        .text(text)
        .results(packages.iter().zip(&rows).take(shown).map(cite))
        .data("total", packages.len())
        .confidence(0.9)
}
