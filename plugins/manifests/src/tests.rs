use super::read;

#[test]
fn each_kind_of_manifest_gives_its_name_and_dependencies() {
    for (path, text, name, expected) in [
        (
            "Cargo.toml",
            "[package]\nname = \"a\"\n[dependencies]\nb = \"1\"\n[dev-dependencies.c]\nversion = \"2\"",
            "a",
            "b 1 :4, c 2 dev:5",
        ),
        (
            "pyproject.toml",
            "[project]\nname = 'a'\ndependencies = [\n'b[x]>=1; os_name==\"nt\"']\n[dependency-groups]\ndev = ['c']",
            "a",
            "b >=1 :4, c  dev:6",
        ),
        (
            "setup.py",
            "setup(\n  name='a',\n  install_requires=[\n    'b>=1',\n  ],\n  classifiers=['x'],\n)",
            "a",
            "b >=1 :4",
        ),
        (
            "setup.cfg",
            "[metadata]\nname = a\n[options]\ninstall_requires =\n  b>=1\nzip_safe = no",
            "a",
            "b >=1 :5",
        ),
        (
            "x/package.json",
            "{\"name\": \"a\",\n\"scripts\": {\"b\": \"b\"},\n\"dependencies\": {\n\"b\": \"^1\"}}",
            "a",
            "b ^1 :4",
        ),
        (
            "go.mod",
            "module a\nrequire (\n\tb v1\n\tc v2 // indirect\n)\nreplace d => e",
            "a",
            "b v1 :3",
        ),
        ("a.gemspec", "s.name = 'a'\ns.add_dependency \"b\", \"~> 1\"", "a", "b ~> 1 :2"),
        (
            "a/build.gradle.kts",
            "dependencies {\n testImplementation(\"g:b:1\")\n api(project(\":c\"))\n}",
            "a",
            "g:b 1 test:2",
        ),
        (
            "a.csproj",
            "<Project>\n<!-- <PackageReference Include=\"x\" /> -->\n<PackageReference Include=\"b\" Version=\"1\" />",
            "a",
            "b 1 :3",
        ),
        (
            "pom.xml",
            "<project><parent><artifactId>p</artifactId></parent><artifactId>a</artifactId><properties><v>1</v></properties>\n<dependencies><dependency><groupId>g</groupId><artifactId>b</artifactId><version>${v}</version></dependency>",
            "a",
            "g:b 1 :2",
        ),
    ] {
        let package = read(path, text);
        let found = package
            .dependencies
            .iter()
            .map(|it| format!("{} {} {}:{}", it.name, it.requirement, it.group, it.line));
        assert_eq!(
            (&*package.name, &*found.collect::<Vec<_>>().join(", ")),
            (name, expected),
            "{path}"
        );
    }
}

#[test]
fn a_broken_manifest_is_marked() {
    assert!(read("package.json", "{\"name\":").is_partly_read);
    assert!(read("Cargo.toml", "[package\n").is_partly_read);
}
