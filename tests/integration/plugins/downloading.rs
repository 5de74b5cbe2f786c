//! `plugin install URL`, and downloads that go wrong.

use serde_json::json;

use super::web_server::{Reply, WebServer};
use super::{Fixture, QUESTION, assert_fails, repository};

#[test]
fn it_installs_from_a_url_and_never_fetches_again_unasked() {
    let (repository, server, tool) = (repository(), WebServer::start(), Fixture::release("1.0.0"));
    server.serve("/files/1", Reply::Body(tool.component()));
    let url = server.serve("/tool.wasm", Reply::Redirect("/files/1"));
    let installed = &repository.run(&["--json", "plugin", "install", &url]).json()["installed"];
    assert_eq!(installed["pinned"], format!("{url}@sha256:{}", tool.digest()));
    assert_eq!(repository.ask(QUESTION)["conclusion"], "1.0.0");
    let list = repository.run(&["plugin", "list"]).stdout;
    assert!(list.contains(&format!("version 1.0.0, from {url}\n")), "{list}");
    repository.run(&["plugin", "export"]);
    assert_eq!(server.requests(), 2);
}

#[test]
fn a_wrong_digest_or_a_missing_grant_installs_nothing() {
    let (repository, server) = (repository(), WebServer::start());
    let tool = Fixture::release("1.0.0").reading_files();
    let (url, other) = (server.serve("/tool.wasm", Reply::Body(tool.component())), "0".repeat(64));
    let install =
        |arguments: &[&str]| repository.run(&[&["plugin", "install"], arguments].concat());
    let mismatch = format!("is {}, not {other}", tool.digest());
    assert_fails(&install(&[&format!("{url}@sha256:{other}"), "--allow", "files"]), &mismatch);
    assert_fails(&install(&[&url, "--sha256", &other, "--allow", "files"]), &mismatch);
    assert_fails(&install(&[&url]), "add `--allow files`");
    assert!(!repository.home().join(".local/share/sleuth/plugins").exists());
    let pinned = format!("{url}@sha256:{}", tool.digest().to_uppercase());
    assert_eq!(install(&[&pinned, "--allow", "files"]).status, 0);
}

#[test]
fn a_download_that_goes_wrong_leaves_the_installed_version_working() {
    let (repository, server) = (repository(), WebServer::start());
    let url = server.serve("/tool.wasm", Reply::Body(Fixture::release("1.0.0").component()));
    repository.run(&["plugin", "install", &url]);
    for (reply, cause) in [
        (Reply::Interrupted(Fixture::release("2.0.0").component()), "the download was interrupted"),
        (Reply::Promise(1 << 40), "over the limit of 256 MiB"),
        (Reply::Endless, "over the limit of 256 MiB"),
        (Reply::Body(b"<html>Sign in</html>".into()), "not a WebAssembly file"),
        (Reply::Redirect("/tool.wasm"), "redirects more than 10 times"),
        (Reply::Redirect("/gone"), "the server answered 404"),
    ] {
        server.serve("/tool.wasm", reply);
        assert_fails(&repository.run(&["plugin", "update", "unruly"]), cause);
    }
    assert_eq!(repository.ask(QUESTION)["conclusion"], "1.0.0");
    assert!(repository.run(&["plugin", "list"]).stderr.is_empty());
}

/// A sound registry does none of this, so the web server stands in for one.
#[test]
fn so_does_a_registry_that_misbehaves() {
    let (repository, server, new) = (repository(), WebServer::start(), Fixture::release("2.0.0"));
    repository.install(&Fixture::release("1.0.0"));
    let (bytes, digest) = (new.component(), format!("sha256:{}", new.digest()));
    let (size, wasm) = (bytes.len(), "application/wasm");
    let install = |pin: &str, kind: &str, size: usize, blob: Reply| {
        let layer = json!({ "mediaType": kind, "digest": digest, "size": size });
        let manifest = json!({ "schemaVersion": 2, "config": layer, "layers": [layer] });
        let version = if pin.is_empty() { "latest" } else { &pin[1..] };
        server.serve(
            &format!("/v2/tool/manifests/{version}"),
            Reply::Body(manifest.to_string().into()),
        );
        server.serve(&format!("/v2/tool/blobs/{digest}"), blob);
        repository.run(&["plugin", "install", &format!("{}/tool{pin}", server.host)])
    };
    let (whole, wrong_pin) = (Reply::Body(bytes.clone()), format!("@sha256:{}", "0".repeat(64)));
    for (run, cause) in [
        (install("", wasm, size, Reply::Interrupted(bytes)), "the download was interrupted"),
        (install("", wasm, size, Reply::Endless), "longer than its manifest says"),
        (install("", wasm, 1 << 40, Reply::Endless), "over the limit of 256 MiB"),
        (install("", wasm, size, Reply::Body(vec![0; size])), "does not have its digest"),
        (install(&wrong_pin, wasm, size, whole.clone()), "does not have its digest"),
        (install("", "application/x-tar", size, whole.clone()), "not a wasm artifact"),
    ] {
        assert_fails(&run, cause);
    }
    assert_eq!(repository.ask(QUESTION)["conclusion"], "1.0.0");
    assert_eq!(install("", wasm, size, whole).status, 0);
}
