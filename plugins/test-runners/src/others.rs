//! The runners of Go, .NET, Ruby, PHP and Elixir.

use sleuth_paths as paths;
use sleuth_paths::relative;

use crate::Test;
use crate::command::{Filter, Selection};
use crate::project::{Project, argument};

pub fn go(test: &Test, project: &dyn Project) -> Option<Selection> {
    let folder = project.nearest(&test.path, &["go.mod"]).unwrap_or_default();
    let package = format!("./{}", relative(paths::folder(&test.path), folder));
    let name = test.case.as_ref().map(|case| case.name.clone());
    let is_benchmark = name.as_ref().is_some_and(|name| name.starts_with("Benchmark"));
    let (start, option) =
        if is_benchmark { ("go test -run ^$", "-bench") } else { ("go test", "-run") };
    let selection = Selection::new("go", folder, start).target(package.trim_end_matches('/'));
    Some(selection.named(Filter::Pattern { option, start: "^", end: "$" }, name))
}

pub fn dotnet(test: &Test, project: &dyn Project) -> Option<Selection> {
    let mut projects = project.with_extension("csproj");
    projects.retain(|path| paths::is_within(&test.path, paths::folder(path)));
    let manifest = projects.iter().max_by_key(|path| paths::folder(path).len())?;
    let source = project.text("", &test.path);
    let namespace = source.lines().find_map(|line| line.trim().strip_prefix("namespace "));
    let namespace = namespace.map(|name| format!("{}.", name.trim_end_matches([';', '{', ' '])));
    let namespace = namespace.unwrap_or_default();
    let name = match &test.case {
        Some(case) => {
            let container = case.container.as_deref().unwrap_or(paths::stem(&test.path));
            let class = container.strip_prefix(&namespace).unwrap_or(container).replace('.', "+");
            // NUnit adds a case's arguments to its name.
            let operator = if source.contains("[TestCase") { '~' } else { '=' };
            format!("FullyQualifiedName{operator}{namespace}{class}.{}", case.name)
        }
        None => {
            let class = paths::stem(&test.path).split('.').next().unwrap_or_default();
            format!("FullyQualifiedName~{namespace}{class}")
        }
    };
    let filter = Filter::Joined { option: Some("--filter"), opening: "", separator: "|" };
    let selection = Selection::new("dotnet", "", "dotnet test").argument(argument(manifest, ""));
    Some(selection.named(filter, Some(name)))
}

pub fn ruby(test: &Test, project: &dyn Project) -> Option<Selection> {
    let bundle = project.nearest(&test.path, &["Gemfile"]);
    let (folder, launcher) = bundle.map_or(("", ""), |folder| (folder, "bundle exec"));
    if test.path.ends_with("_spec.rb") {
        let selection = Selection::new("rspec", folder, &format!("{launcher} rspec"));
        return Some(selection.target(place(test, folder)));
    }
    if project.has(folder, "bin/rails") {
        return Some(Selection::new("rails", folder, "bin/rails test").target(place(test, folder)));
    }
    // Ruby runs one file at a time, so the file belongs to the start of the command.
    let selection = Selection::new("minitest", folder, &format!("{launcher} ruby -Ilib -Itest"));
    let name = test.case.as_ref().map(|case| case.name.clone());
    let filter = Filter::Pattern { option: "-n", start: "/", end: "$/" };
    Some(selection.argument(argument(&test.path, folder)).named(filter, name))
}

pub fn php(test: &Test, project: &dyn Project) -> Option<Selection> {
    let folder = project.nearest(&test.path, &["composer.json"])?;
    let uses_pest = project.text(folder, "composer.json").contains("pestphp/pest\"");
    let runner = if uses_pest { "pest" } else { "phpunit" };
    let selection = Selection::new(runner, folder, &format!("vendor/bin/{runner}"));
    let name = test.case.as_ref().map(|case| case.name.clone());
    let filter = Filter::Pattern { option: "--filter", start: "/::", end: r"\b/" };
    Some(selection.argument(argument(&test.path, folder)).named(filter, name))
}

pub fn mix(test: &Test, project: &dyn Project) -> Option<Selection> {
    let folder = project.nearest(&test.path, &["mix.exs"])?;
    Some(Selection::new("mix", folder, "mix test").target(place(test, folder)))
}

/// `path:line`, or the path alone for a whole file.
fn place(test: &Test, folder: &str) -> String {
    let path = argument(&test.path, folder);
    test.case.as_ref().map_or(path.clone(), |case| format!("{path}:{}", case.line))
}
