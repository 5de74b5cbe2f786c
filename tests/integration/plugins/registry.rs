//! Publishing to and installing from a real registry, which each test starts on a loopback port.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Fixture, QUESTION, assert_fails, repository};
use crate::environment::{Environment, Run};

const PASSWORD: &str = "made-up-password";
/// The user `ada` with that password, hashed by bcrypt.
const HTPASSWD: &str = "ada:$2b$04$jlI8MPBjYn6lEPdhZera4ep0C35knTVyLFDGb4K8utXibc2vevfCa\n";

struct Registry {
    process: Child,
    host: String,
    _folder: TempDir,
}

/// Whether a program is there. CI sets SLEUTH_REQUIRE_REGISTRY, so that no test skips itself.
fn has_program(name: &str) -> bool {
    let is_there = Command::new(name).arg("--help").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("SLEUTH_REQUIRE_REGISTRY").is_none(), "{name} is not installed");
        eprintln!("skipped: {name} is not installed");
    }
    is_there
}

impl Registry {
    fn start(has_password: bool) -> Option<Self> {
        if !has_program("docker-registry") {
            return None;
        }
        let folder = TempDir::new().unwrap();
        let (passwords, file) = (folder.path().join("htpasswd"), folder.path().join("config.yml"));
        let mut config = json!({
            "version": "0.1",
            "log": { "accesslog": { "disabled": true } },
            "storage": { "filesystem": { "rootdirectory": folder.path().join("data") } },
            "http": { "addr": "127.0.0.1:0" },
        });
        if has_password {
            fs::write(&passwords, HTPASSWD).unwrap();
            config["auth"] = json!({ "htpasswd": { "realm": "tests", "path": passwords } });
        }
        fs::write(&file, config.to_string()).unwrap();
        let mut command = Command::new("docker-registry");
        let mut process = command.arg("serve").arg(file).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let host = log.find_map(|line| {
            Some(line.split_once("listening on ")?.1.split('"').next()?.to_owned())
        });
        // It would stop once the pipe was full.
        std::thread::spawn(move || log.count());
        Some(Self { process, host: host.expect("the registry starts"), _folder: folder })
    }

    fn reference(&self, tag: &str) -> String {
        format!("{}/team/unruly{tag}", self.host)
    }

    fn publish(&self, author: &Environment, plugin: &Fixture, tag: &str) -> Run {
        author.run(&["--json", "plugin", "publish", &author.build(plugin), &self.reference(tag)])
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn write_docker_config(environment: &Environment, config: Value) {
    let folder = environment.home().join(".docker");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
}

#[test]
fn what_is_published_installs_by_tag_or_digest_and_updates_to_the_highest_version() {
    let Some(registry) = Registry::start(false) else { return };
    let (author, user, colleague) = (repository(), repository(), repository());
    let published = registry.publish(&author, &Fixture::release("1.9.0"), "").json();
    let pinned = published["pinned"].as_str().unwrap_or_else(|| panic!("{published}"));
    assert!(pinned.starts_with(&registry.reference(":1.9.0@sha256:")));
    for source in [registry.reference(""), pinned.to_owned(), registry.reference(":1.9.0")] {
        assert_eq!(user.run(&["plugin", "install", &source]).status, 0, "{source}");
        assert_eq!(user.ask(QUESTION)["conclusion"], "1.9.0");
    }
    colleague.write("plugins.json", user.run(&["plugin", "export"]).stdout);

    for version in ["1.10.0", "2.0.0-rc1", "1.2.0"] {
        registry.publish(&author, &Fixture::release(version), "");
    }
    assert!(user.run(&["plugin", "update"]).stdout.contains("version: 1.9.0 → 1.10.0"));
    let source = format!("version 1.10.0, from oci://{}", registry.reference(":1.10.0"));
    assert!(user.run(&["plugin", "list"]).stdout.contains(&source));

    // A pin holds even when its tag has been given to something else.
    registry.publish(&author, &Fixture::release("0.0.1"), ":1.9.0");
    assert_eq!(colleague.run(&["plugin", "install", "--from", "plugins.json"]).status, 0);
    assert!(colleague.run(&["plugin", "update"]).stdout.contains("is pinned"));
    for missing in [format!(":1.10.0@sha256:{}", "0".repeat(64)), ":9".to_owned()] {
        let run = colleague.run(&["plugin", "install", &registry.reference(&missing)]);
        assert_fails(&run, "has no artifact with that name and tag or digest");
    }
    assert_eq!(colleague.ask(QUESTION)["conclusion"], "1.9.0");
}

#[test]
fn a_password_comes_from_dockers_config() {
    let Some(registry) = Registry::start(true) else { return };
    let (user, tool) = (repository(), Fixture::release("1.0.0"));
    let publish = || user.run(&["plugin", "publish", &user.build(&tool), &registry.reference("")]);
    let install = || user.run(&["plugin", "install", &registry.reference(":1.0.0")]);
    let log_in = |password: &str| {
        let login = json!({ "username": "ada", "password": password });
        write_docker_config(&user, json!({ "auths": { &registry.host: login } }));
    };
    for run in [publish(), install()] {
        assert_fails(&run, "the registry refused access\nhint: no login was found");
    }
    log_in("mistyped");
    for run in [publish(), install()] {
        assert_fails(&run, "the stored login of `ada` was used; run `docker login 127.0.0.1:");
        assert!(!run.stderr.contains("mistyped"));
    }
    log_in(PASSWORD);
    assert_eq!((publish().status, install().status), (0, 0));
    assert!(!user.run(&["plugin", "export"]).stdout.contains(PASSWORD));
}

#[cfg(unix)]
#[test]
fn or_from_its_credential_helper() {
    let Some(registry) = Registry::start(true) else { return };
    let user = repository();
    let login = json!({ "Username": "ada", "Secret": PASSWORD });
    user.write_executable(
        "bin/docker-credential-test",
        &format!("#!/bin/sh\nread -r host\necho '{login}'\n"),
    );
    write_docker_config(&user, json!({ "credsStore": "test" }));
    let mut publish =
        user.sleuth(&["plugin", "publish", &user.build(&Fixture::tool()), &registry.reference("")]);
    let run = Run::of(publish.env("PATH", user.root.join("bin")), b"");
    assert!(run.status == 0 && run.stdout.contains("unruly:latest@sha256:"), "{run:?}");
}

#[test]
fn oras_reads_what_is_published_and_sleuth_what_oras_pushes() {
    let Some(registry) = Registry::start(true) else { return };
    if !has_program("oras") {
        return;
    }
    let (user, tool) = (repository(), Fixture::release("1.0.0").reading_files());
    let oras = |arguments: &[&str], input: &str| {
        let run =
            Run::of(user.command("oras").args(arguments).arg("--plain-http"), input.as_bytes());
        assert_eq!(run.status, 0, "{run:?}");
        run
    };
    oras(&["login", &registry.host, "--username", "ada", "--password-stdin"], PASSWORD);
    let published = registry.publish(&user, &tool, "").json();
    let pinned = published["pinned"].as_str().unwrap_or_else(|| panic!("{published}"));
    oras(&["pull", pinned], "");
    assert_eq!(fs::read(user.root.join("unruly.wasm")).unwrap(), tool.component());
    let manifest = oras(&["manifest", "fetch", pinned], "").json();
    assert_eq!(manifest["mediaType"], "application/vnd.oci.image.manifest.v1+json");
    assert_eq!(manifest["config"]["mediaType"], "application/vnd.wasm.config.v0+json");
    assert_eq!(manifest["layers"][0]["mediaType"], "application/wasm");
    let config = oras(&["manifest", "fetch-config", pinned], "").json();
    assert_eq!((&config["architecture"], &config["os"]), (&json!("wasm"), &json!("wasip2")));
    assert_eq!(config["layerDigests"], json!([format!("sha256:{}", tool.digest())]));
    assert!(config["component"]["imports"].to_string().contains("sleuth:plugin/files@"));
    assert!(config["component"]["exports"].to_string().contains("sleuth:plugin/tool-api@"));

    oras(&["push", &registry.reference(":theirs"), "unruly.wasm:application/wasm"], "");
    assert_eq!(
        user.run(&["plugin", "install", &registry.reference(":theirs"), "--allow", "files"]).status,
        0
    );
}
