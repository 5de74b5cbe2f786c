//! The repository, or one folder of it, on one screen.

use sleuth_manifests::Fact;
use sleuth_paths::{self as paths, Role};
use sleuth_paths::{joined, relative};
use sleuth_sdk::{Citation, Report};
use sleuth_text::prose::{count, shortened, table};

use crate::commands::{self, Task};
use crate::survey::{Survey, tally};
use crate::{architecture, entry_points, readme};

const FOLDERS_SHOWN: usize = 6;
const PACKAGES_SHOWN: usize = 6;
const ENTRY_POINTS_SHOWN: usize = 3;

pub fn report(survey: &Survey) -> Report {
    let readme = readme::path(survey, &survey.folder);
    let own = || survey.packages_here().filter(|package| package.folder() == survey.folder);
    // A manifest that only holds a project's tools describes nothing but itself.
    let described = own().find(|package| package.description.is_some() && !package.is_private);
    let name = described
        .or_else(|| own().find(|it| !it.is_private && it.is_named))
        .map(|it| it.name.clone());
    let name = name.or_else(|| readme.and_then(readme::title));
    let purpose = described
        .and_then(|package| package.description.clone())
        .or_else(|| readme::purpose(readme?, name.as_deref()))
        .or_else(|| own().find_map(|package| package.description.clone()))
        .or_else(|| architecture::purpose(survey, &survey.folder));
    let member = || crate::packages::namesake(survey).filter(|it| it.description.is_some());
    let (name, purpose) = match purpose.is_none().then(member).flatten() {
        Some(member) => (Some(member.name.clone()), member.description.clone()),
        None => (name, purpose),
    };
    let headline = headline(survey, name, purpose.as_ref());
    let languages = languages(survey);
    let mut results: Vec<_> =
        readme.map(Citation::file).into_iter().chain(purpose.map(|it| it.source)).collect();
    let mut rows = vec![("Languages", languages.join(", ")), ("Layout", table(&folders(survey)))];
    rows.push(("Packages", packages(survey)));
    let entries: Vec<_> = entry_points::find(survey).into_iter().take(ENTRY_POINTS_SHOWN).collect();
    let entry_rows: Vec<_> =
        entries.iter().map(|it| vec![it.source.place(), it.text.clone()]).collect();
    rows.push(("Entry points", table(&entry_rows)));
    let all = commands::gather(survey);
    for (label, task) in
        [("Build", Task::Build), ("Test", Task::Test), ("Lint", Task::Lint), ("Run", Task::Run)]
    {
        if let Some(command) = commands::ranked(&all, task).into_iter().find(|it| !it.is_variant) {
            rows.push((label, format!("{}  ({})", command.text, command.source.place())));
            results.push(command.source.clone());
        }
    }
    let guide = survey.shallowest(|path| paths::stem(path).eq_ignore_ascii_case("contributing"));
    // In a workspace, a side program is no place to start.
    let largest = crate::packages::members(survey).max_by_key(|it| survey.below(it.folder()).len());
    let main = crate::packages::namesake(survey).or(largest).map_or("", |it| it.folder());
    let mut code = entries
        .iter()
        .filter_map(|it| it.source.path.as_deref())
        .filter(|it| survey.role(it) == Role::Source);
    let code = code
        .clone()
        .find(|it| paths::is_within(it, main))
        .or_else(|| code.find(|it| it.contains("main.")));
    let reading = [readme, architecture::document(survey), code, guide.first().copied()];
    rows.push((
        "Start reading",
        reading.iter().flatten().copied().collect::<Vec<_>>().join(", then "),
    ));
    results.extend(entries.iter().map(|entry| entry.source.clone()));
    results.extend(reading[1..].iter().flatten().map(|path| Citation::file(path)));
    let rows = rows.iter().filter(|(_, text)| !text.is_empty());
    let rows = rows
        .map(|(label, text)| format!("{label:<15}{}", text.replace('\n', &format!("\n{:15}", ""))));
    Report::new(format!(
        "{}, {}",
        count(survey.here().len(), "file"),
        count(languages.len(), "main language")
    ))
    .headline(headline)
    .text(rows.collect::<Vec<_>>().join("\n"))
    .results(results)
    .confidence(0.9)
}

fn headline(survey: &Survey, name: Option<String>, purpose: Option<&Fact>) -> String {
    let headline = match (purpose, name) {
        (Some(purpose), Some(name))
            if !purpose.text.to_lowercase().contains(&paths::name(&name).to_lowercase()) =>
        {
            format!("{name}: {}", purpose.text)
        }
        (Some(purpose), _) => purpose.text.clone(),
        (None, name) => format!(
            "{} has {}. No sentence that says what it is for was found in a README or manifest.",
            name.unwrap_or_else(|| survey.label()),
            count(survey.here().len(), "file")
        ),
    };
    if headline.ends_with(['.', '!', '?', '…']) { headline } else { headline + "." }
}

/// The commonest languages, each with its number of files.
fn languages(survey: &Survey) -> Vec<String> {
    let sources = survey.here().iter().filter_map(|path| Some((path, paths::language(path)?)));
    let is_copied = |path: &str| {
        ["vendor/", "third_party/", "node_modules/"].iter().any(|it| path.contains(it))
    };
    let counts = tally(sources.filter(|(path, _)| !is_copied(path)).map(|(_, language)| language));
    let most = counts.first().map_or(0, |&(_, files)| files);
    let notable = counts.iter().take(4).filter(|&&(_, files)| files * 50 >= most);
    notable.map(|&(language, files)| format!("{language} ({})", count(files, "file"))).collect()
}

/// The largest folders at the top, each with what it mostly holds.
fn folders(survey: &Survey) -> Vec<Vec<String>> {
    let tops = survey
        .here()
        .iter()
        .filter_map(|path| Some(relative(path, &survey.folder).split_once('/')?.0));
    let counts = tally(tops.filter(|folder| !folder.starts_with('.')));
    let describe = |&(folder, files): &(&str, usize)| {
        let inside = survey.below(&joined(&survey.folder, folder)).iter().step_by(files / 200 + 1);
        let roles = tally(inside.map(|path| match survey.role(path) {
            Role::Source => "source",
            Role::Test => "tests",
            Role::Example => "examples",
            Role::Documentation if path.ends_with(".txt") && !folder.contains("doc") => {
                "other files"
            }
            Role::Configuration if path.contains("locale") => "other files",
            Role::Documentation => "documentation",
            Role::Configuration => "configuration",
            Role::Derived => "built or copied in",
            Role::Data => "other files",
        }));
        // Translations and assets outnumber the code in many a source folder.
        let holds_source =
            roles.iter().any(|&(role, number)| role == "source" && number * 5 >= roles[0].1);
        let is_package = survey
            .packages()
            .iter()
            .any(|it| it.folder() == folder && it.is_named && !it.is_private);
        let role = if holds_source || is_package { "source" } else { roles[0].0 };
        vec![format!("{folder}/"), format!("{role}, {}", count(files, "file"))]
    };
    let mut rows: Vec<_> = counts.iter().take(FOLDERS_SHOWN).map(describe).collect();
    if counts.len() > FOLDERS_SHOWN {
        rows.push(vec!["…".to_owned(), count(counts.len() - FOLDERS_SHOWN, "smaller folder")]);
    }
    rows
}

fn packages(survey: &Survey) -> String {
    let mut packages: Vec<_> = crate::packages::members(survey).collect();
    if packages.len() < 2 {
        return String::new();
    }
    packages.sort_by_key(|it| {
        (
            it.is_private,
            std::cmp::Reverse(survey.below(it.folder()).len()),
            paths::depth(&it.manifest),
        )
    });
    let names: Vec<_> =
        packages.iter().take(PACKAGES_SHOWN).map(|it| shortened(&it.name, 40)).collect();
    let more = packages.len() - names.len();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}
