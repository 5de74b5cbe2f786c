use super::*;

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Project for Files<'_> {
    fn read(&self, path: &str) -> Option<String> {
        self.0.iter().find(|(known, _)| *known == path).map(|(_, text)| text.to_string())
    }

    fn with_extension(&self, extension: &str) -> Vec<String> {
        let paths = self.0.iter().map(|(path, _)| path.to_string());
        paths.filter(|path| path.ends_with(extension)).collect()
    }
}

/// A test is written `path`, `path#name` or `path#container#name`.
fn commands(files: &[(&str, &str)], tests: &[&str]) -> Vec<String> {
    let test = |written: &&str| {
        let mut parts: Vec<_> = written.split('#').map(str::to_owned).collect();
        let path = parts.remove(0);
        let case = parts.pop().map(|name| Case { name, container: parts.pop(), line: 7 });
        Test { path, case }
    };
    let tests: Vec<_> = tests.iter().map(test).collect();
    plan(&tests, &Files(files)).commands.iter().map(Command::to_string).collect()
}

#[test]
fn pytest_and_django() {
    let files = [("api/pyproject.toml", "[tool.pytest]"), ("uv.lock", "")];
    assert_eq!(
        commands(&files, &["api/t/test_a.py#Cart#test_x", "api/t/test_b.py", "api/t/test_b.py#y"]),
        ["cd api && uv run pytest t/test_a.py::Cart::test_x t/test_b.py"]
    );
    assert_eq!(
        commands(&[("manage.py", "from django")], &["shop/tests.py#Cart#test_x"]),
        ["python manage.py test shop.tests.Cart.test_x"]
    );
}

#[test]
fn cargo_names_the_target_and_the_modules() {
    let manifest = "[package]\nname = \"shop\"\n[[bin]]\nname = \"till\"\npath = \"cli/main.rs\"";
    let files = [
        ("Cargo.toml", manifest),
        ("src/lib.rs", ""),
        ("tests/all/main.rs", ""),
        ("tests/a.rs", ""),
    ];
    let tests = ["src/cart/mod.rs#tests#adds", "tests/all/pay.rs", "tests/a.rs", "cli/main.rs#t#x"];
    assert_eq!(
        commands(&files, &tests),
        [
            "cargo test --lib -- --exact cart::tests::adds",
            "cargo test --test all -- pay::",
            "cargo test --test a",
            "cargo test --bin till -- --exact t::x",
        ]
    );
    let manifest = "[package]\nname = \"a\"\nautotests = false\n[[test]]\nname = \"all\"\npath = \"tests/t.rs\"";
    assert_eq!(
        commands(&[("Cargo.toml", manifest), ("tests/pay.rs", "")], &["tests/pay.rs#x"]),
        ["cargo test --test all -- --exact pay::x"]
    );
}

#[test]
fn go_keeps_whole_packages_apart_from_named_tests() {
    assert_eq!(
        commands(&[("go.mod", "")], &["a/a_test.go#TestA", "a/b_test.go#TestB", "c_test.go"]),
        ["go test ./a -run '^(TestA|TestB)$'", "go test ."]
    );
}

#[test]
fn node_runners_follow_the_manifest_and_the_lock_file() {
    let files = [
        ("package.json", r#"{"devDependencies": {"vitest": "2"}}"#),
        ("pnpm-lock.yaml", ""),
        ("old/package.json", r#"{"scripts": {"test": "jest --ci"}}"#),
        ("old/yarn.lock", ""),
    ];
    assert_eq!(
        commands(&files, &["a/x.test.ts#adds (1+1)", "old/[id].test.js"]),
        [
            r"pnpm exec vitest run a/x.test.ts -t 'adds \(1\+1\)$'",
            "cd old && yarn jest --runTestsByPath '[id].test.js'",
        ]
    );
}

#[test]
fn maven_and_gradle_name_the_module() {
    let files = [("pom.xml", "<module>core</module>"), ("core/pom.xml", ""), ("mvnw", "")];
    assert_eq!(
        commands(&files, &["core/src/test/ATest.java#ATest#adds", "core/src/test/BTest.java"]),
        [
            "./mvnw test -pl core -am -Dsurefire.failIfNoSpecifiedTests=false '-Dtest=ATest#adds,BTest'"
        ]
    );
    let path = "libs/core/src/test/ATest.kt";
    let files = [("gradlew", ""), ("libs/core/build.gradle.kts", ""), (path, "package a.b\n")];
    assert_eq!(
        commands(&files, &[&format!("{path}#ATest.Inner#`adds up`")]),
        ["./gradlew :libs:core:test --tests 'a.b.ATest$Inner.adds up'"]
    );
}

#[test]
fn dotnet_and_rspec() {
    let files = [("t/T.csproj", ""), ("t/CartTests.cs", "namespace Shop.Tests;"), ("Gemfile", "")];
    assert_eq!(
        commands(&files, &["t/CartTests.cs#CartTests#Adds", "spec/cart_spec.rb#adds"]),
        [
            "dotnet test t/T.csproj --filter FullyQualifiedName=Shop.Tests.CartTests.Adds",
            "bundle exec rspec spec/cart_spec.rb:7",
        ]
    );
}

#[test]
fn names_and_paths_stay_text_in_a_shell() {
    let files = [("-a b/package.json", r#"{"scripts": {"test": "mocha"}}"#)];
    assert_eq!(
        commands(&files, &["-a b/-x.test.js#-it's `id`; ok"]),
        [r"cd './-a b' && npx mocha ./-x.test.js --grep '(-it'\''s `id`; ok)$'"]
    );
}

#[test]
fn a_file_with_no_known_runner_is_reported() {
    let plan = plan(&[Test::file("t/a_test.c"), Test::file("a.test.js")], &Files(&[]));
    assert!(plan.commands.is_empty());
    assert_eq!(plan.unknown, ["t/a_test.c", "a.test.js"]);
}
