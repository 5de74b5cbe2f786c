//! Maven and Gradle.

use sleuth_paths as paths;
use sleuth_paths::{ancestors, relative};

use crate::Test;
use crate::command::{Filter, Selection};
use crate::project::{Project, argument};

const GRADLE_BUILDS: &[&str] = &["build.gradle", "build.gradle.kts"];
const GRADLE_ROOTS: &[&str] = &["settings.gradle", "settings.gradle.kts", "gradlew"];

pub fn select(test: &Test, project: &dyn Project) -> Option<Selection> {
    let module = project.nearest(&test.path, &["pom.xml", "build.gradle", "build.gradle.kts"])?;
    let source = project.text("", &test.path);
    let package = source.lines().find_map(|line| line.strip_prefix("package "));
    let package = package.map(|package| package.trim().trim_end_matches(';'));
    let container = test.case.as_ref().and_then(|case| case.container.as_deref());
    let class = container.map_or(paths::stem(&test.path).to_owned(), |name| name.replace('.', "$"));
    let method = test.case.as_ref().map(|case| case.name.trim_matches('`'));
    if project.has(module, "pom.xml") {
        let name = method.map_or(class.clone(), |method| format!("{class}#{method}"));
        return Some(maven(&test.path, module, project, name));
    }
    let name: Vec<_> = [package, Some(&class), method].into_iter().flatten().collect();
    Some(
        gradle(&test.path, module, project)
            .named(Filter::Repeated("--tests"), Some(name.join("."))),
    )
}

fn maven(path: &str, module: &str, project: &dyn Project, name: String) -> Selection {
    let parents = ancestors(path).filter(|up| project.text(up, "pom.xml").contains("<module>"));
    let root = parents.last().unwrap_or(module);
    let program = if project.has(root, "mvnw") { "./mvnw test" } else { "mvn test" };
    let mut selection = Selection::new("maven", root, program);
    if root != module {
        // The modules that it needs are built too, and hold none of these tests.
        selection = selection.argument("-pl").argument(argument(module, root)).argument("-am");
        selection = selection.argument("-Dsurefire.failIfNoSpecifiedTests=false");
    }
    selection.named(Filter::Joined { option: None, opening: "-Dtest=", separator: "," }, Some(name))
}

fn gradle(path: &str, module: &str, project: &dyn Project) -> Selection {
    let root = project.nearest(path, GRADLE_ROOTS).filter(|root| root.len() <= module.len());
    let root = root.unwrap_or(module);
    let source_set =
        relative(path, module).strip_prefix("src/").and_then(|rest| rest.split('/').next());
    let is_android =
        GRADLE_BUILDS.iter().any(|name| project.text(module, name).contains("\nandroid {"));
    let task = match source_set {
        Some("commonTest") => "jvmTest",
        Some("test") if is_android => "testDebugUnitTest",
        Some(name) if name.ends_with("Test") => name,
        _ => "test",
    };
    let parts = relative(module, root).split('/').filter(|part| !part.is_empty());
    let task: String = parts.chain([task]).map(|part| format!(":{part}")).collect();
    let program = if project.has(root, "gradlew") { "./gradlew" } else { "gradle" };
    Selection::new("gradle", root, program).argument(task)
}
