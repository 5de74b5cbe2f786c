//! `plugin update`, `plugin export` and `plugin install --from`.

use std::fs;

use serde_json::{Value, json};

use super::web_server::{Reply, WebServer};
use super::{Fixture, QUESTION, assert_fails, repository};
use crate::environment::Environment;

fn installed(environment: &Environment) -> Vec<Value> {
    let list = environment.run(&["plugin", "list", "--json"]).json();
    let plugins = list["plugins"].as_array().unwrap().iter();
    plugins
        .filter(|it| it["origin"] == "installed")
        .map(|it| json!([it["name"], it["digest"]]))
        .collect()
}

#[test]
fn an_update_shows_what_changed_keeps_the_grants_and_can_be_undone() {
    let (repository, server) = (repository(), WebServer::start());
    let publish =
        |tool: Fixture| server.serve("/tool.wasm", Reply::Body(tool.reading_files().component()));
    let update =
        |options: &[&str]| repository.run(&[&["plugin", "update", "unruly"], options].concat());
    let running = || repository.ask(QUESTION)["conclusion"].clone();
    repository.run(&["plugin", "install", &publish(Fixture::release("1.0.0")), "--allow", "files"]);
    assert!(update(&[]).stdout.contains("is up to date"));
    assert_fails(&update(&["--undo"]), "has no earlier version");

    publish(Fixture::release("1.1.0").with("settings", json!({ "properties": { "limit": {} } })));
    assert!(update(&["--dry-run"]).stdout.contains("Would update") && running() == "1.0.0");
    let run = update(&[]);
    assert!(
        run.stdout.contains("version: 1.0.0 → 1.1.0")
            && run.stdout.contains("settings: adds `limit`"),
        "{run:?}"
    );
    assert_eq!(running(), "1.1.0");
    // One that finds nothing new does not lose the way back.
    update(&[]);
    let requests = server.requests();
    assert!(update(&["--undo"]).stdout.contains("version: 1.1.0 → 1.0.0"));
    assert_eq!((running(), server.requests()), (json!("1.0.0"), requests));

    publish(Fixture::release("1.2.0"));
    update(&[]);
    let folder = repository.home().join(".local/share/sleuth/plugins");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "the record and two versions");
    repository.run(&["plugin", "remove", "unruly"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn an_update_that_wants_more_asks_again_and_undoing_it_takes_that_back() {
    let repository = repository();
    repository.install(&Fixture::release("1.0.0"));
    repository.build(&Fixture::release("2.0.0").reading_files());
    let refused = repository.run(&["plugin", "update", "unruly"]);
    assert_fails(&refused, "also asks to:\n  files");
    assert!(refused.stdout.contains("capabilities: adds `files`"));
    assert_eq!(repository.ask(QUESTION)["conclusion"], "1.0.0");
    assert_eq!(repository.run(&["plugin", "update", "unruly", "--allow", "files"]).status, 0);
    assert_eq!(repository.ask(QUESTION)["conclusion"], "2.0.0");
    repository.run(&["plugin", "update", "unruly", "--undo"]);
    assert_fails(&repository.run(&["plugin", "update", "unruly"]), "also asks to:");
}

#[test]
fn updating_all_leaves_pins_and_goes_on_past_a_failure() {
    let (repository, server) = (repository(), WebServer::start());
    let publish = |name: &str, version: &str| {
        let tool = Fixture::release(version).with("name", name);
        (server.serve(&format!("/{name}"), Reply::Body(tool.component())), tool.digest())
    };
    for name in ["failing", "moving", "pinned"] {
        let (url, digest) = publish(name, "1.0.0");
        let source = if name == "pinned" { format!("{url}@sha256:{digest}") } else { url };
        assert_eq!(repository.run(&["plugin", "install", &source]).status, 0);
        publish(name, "2.0.0");
    }
    server.serve("/failing", Reply::Redirect("/moving"));
    let run = repository.run(&["plugin", "update", "--json"]);
    let updates = run.json()["plugins"].as_array().unwrap().clone();
    assert_eq!(
        Vec::from_iter(updates.iter().map(|it| &it["status"])),
        ["failed", "updated", "pinned"]
    );
    assert!(
        run.status == 2
            && updates[0]["error"].to_string().contains("holds tool `moving`, not tool `failing`")
    );
    let moved =
        repository.run(&["plugin", "update", "pinned", "--to", &publish("pinned", "3.0.0").0]);
    assert!(moved.status == 0 && moved.stdout.contains("1.0.0 → 3.0.0"), "{moved:?}");
}

#[test]
fn an_exported_list_installs_the_same_plugins_elsewhere_with_the_usual_consent() {
    let (mine, theirs, server) = (repository(), repository(), WebServer::start());
    let tool = Fixture::release("1.0.0").reading_files();
    let url = server.serve("/tool.wasm", Reply::Body(tool.component()));
    mine.run(&["plugin", "install", &url, "--allow", "files"]);
    let planner = Fixture::planner().with("name", "local").component();
    mine.write("team/local.wasm", &planner);
    mine.run(&["plugin", "install", "team/local.wasm"]);
    let export = mine.run(&["plugin", "export", "team/plugins.json"]);
    assert!(export.status == 0 && export.stderr.is_empty(), "{export:?}");
    let list = fs::read_to_string(mine.root.join("team/plugins.json")).unwrap();
    theirs.write("shared/plugins.json", format!("\u{feff}{}", list.replace('\n', "\r\n")));
    theirs.write("shared/local.wasm", &planner);

    let install = |options: &[&str]| {
        theirs.run(&[&["plugin", "install", "--from", "shared/plugins.json"], options].concat())
    };
    assert_fails(&install(&[]), "add `--allow files`");
    server.serve("/tool.wasm", Reply::Body(Fixture::release("1.0.1").component()));
    assert_fails(&install(&["--allow", "files"]), "nothing was installed: the SHA-256 digest of");
    assert!(installed(&theirs).is_empty());
    server.serve("/tool.wasm", Reply::Body(tool.component()));
    assert_eq!(install(&["--allow", "files"]).status, 0);
    assert_eq!((installed(&theirs).len(), installed(&theirs)), (2, installed(&mine)));
    let requests = server.requests();
    assert!(install(&[]).stdout.contains("installed already") && server.requests() == requests);
}

#[test]
fn a_faulty_list_is_refused() {
    let repository = repository();
    let tool = Fixture::tool();
    let entry = |name: &str| json!({ "kind": "tool", "name": name, "source": repository.build(&tool), "sha256": tool.digest() });
    let list = |plugins: Value| json!({ "version": 1, "plugins": plugins });
    for (list, cause) in [
        (json!("plugins"), "is not a list of plugins"),
        (json!({ "version": 2 }), "a newer sleuth"),
        (
            list(json!([{ "kind": "tool", "name": "a", "source": "a.wasm" }])),
            "missing field `sha256`",
        ),
        (list(json!([entry("../a")])), "not a plugin's name"),
        (list(json!([entry("unruly"), entry("unruly")])), "it has tool `unruly` twice"),
        (list(json!([entry("other")])), "holds tool `unruly`, not tool `other`"),
    ] {
        repository.write("plugins.json", list.to_string());
        assert_fails(&repository.run(&["plugin", "install", "--from", "plugins.json"]), cause);
    }
}

#[test]
fn one_installed_before_sources_were_recorded_is_pointed_out() {
    let repository = repository();
    repository.install(&Fixture::tool());
    assert!(
        repository.run(&["plugin", "export"]).stderr.contains("which a colleague may not have")
    );
    let file = repository.home().join(".local/share/sleuth/plugins/tool-unruly.json");
    let mut record: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    record.as_object_mut().unwrap().remove("origin");
    fs::write(file, record.to_string()).unwrap();
    let export = repository.run(&["plugin", "export"]);
    assert!(
        export.status == 1 && export.stderr.contains("tool `unruly` is left out"),
        "{export:?}"
    );
    assert!(repository.run(&["plugin", "update"]).stdout.contains("source was not recorded"));
}
