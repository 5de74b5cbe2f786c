//! The user's config file.

use super::{Fixture, QUESTION, assert_fails, repository};

#[test]
fn it_chooses_the_planner_unless_the_command_line_does() {
    let repository = repository();
    let install = repository.run(&["plugin", "install", &repository.build(&Fixture::planner())]);
    assert!(install.stderr.contains("A planner sees your questions and all that the tools report"));
    repository.configure("\u{feff}# Mine\r\nplanner = \"unruly\"\r\n");
    assert_eq!(repository.ask(QUESTION)["answer"], "Planned.");
    assert_eq!(
        repository.run(&["--json", "--planner", "classic", QUESTION]).json()["planner"],
        "classic"
    );
}

#[test]
fn a_mistake_names_its_line() {
    let repository = repository();
    for (text, cause) in [
        ("\nplanner = classic\n", "line 2: "),
        ("\n\nplaner = \"classic\"\n", "line 3: unknown field `planer`"),
        (
            "[plugins.grep]\nseconds = 0\n",
            "line 2: invalid value: integer `0`, expected a whole number above 0",
        ),
        (
            "[plugins]\n\n\nseconds = 5\n",
            "line 4: invalid type: integer `5`, expected a table of limits",
        ),
    ] {
        repository.configure(text);
        assert_fails(&repository.run(&[QUESTION]), &format!("config.toml, {cause}"));
    }
}

#[test]
fn limits_for_a_misspelt_plugin_are_pointed_out() {
    let repository = repository();
    repository.configure("[plugins.gerp]\nseconds = 5\n");
    let run = repository.run(&["plugin", "info", "review"]);
    assert!(run.stderr.contains("sets limits for `gerp`"), "{run:?}");
    assert!(run.stdout.contains("one of: unused, untested"), "{run:?}");
}

#[test]
fn a_repository_cannot_configure_or_install() {
    let repository = repository();
    for folder in [".", ".sleuth", ".config/sleuth", "sleuth"] {
        repository.write(format!("{folder}/config.toml"), "planner = \"classic\"\n");
        repository.write(format!("{folder}/plugins/unruly.wasm"), Fixture::tool().component());
    }
    let mut command = repository.sleuth(&["--json", QUESTION]);
    let session = crate::environment::Run::of(command.env("XDG_CONFIG_HOME", "."), b"").json();
    assert_eq!(session["planner"], "adaptive");
    assert!(!session["plugin_digests"].to_string().contains("unruly"));
}
