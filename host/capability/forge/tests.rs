//! What is settled before `gh` runs. The integration tests run the real program.

use super::*;
use crate::capability::git::tests::Sample;

/// A forge whose `gh` is an empty file, so that any attempt to run it fails.
fn forge(remotes: &[(&str, &str)]) -> Result<Forge> {
    let (sample, programs) = (Sample::new(&[]), tempfile::tempdir().unwrap());
    for (name, url) in remotes {
        sample.git(&["remote", "add", name, url]);
    }
    std::fs::write(programs.path().join(format!("gh{}", std::env::consts::EXE_SUFFIX)), "")
        .unwrap();
    let gh = Gh::find(&sample.root, vec![("PATH".into(), programs.path().into())])?;
    Forge::with_program(gh, &sample.open(), &Deadline::distant())
}

#[test]
fn the_project_comes_from_the_remotes() {
    for url in [
        "https://github.com/acme/app.git",
        "git@github.com:acme/app",
        "ssh://git@ssh.github.com:443/acme/app.git",
        "https://user:token@GitHub.com/acme/app/",
    ] {
        assert_eq!(
            forge(&[("origin", url)]).unwrap().project.to_string(),
            "github.com/acme/app",
            "{url}"
        );
    }
    let fork = [("origin", "git@github.com:me/app"), ("upstream", "git@github.com:acme/app")];
    assert_eq!(forge(&fork).unwrap().project.to_string(), "github.com/acme/app");
}

#[test]
fn a_remote_that_is_not_a_plain_project_is_refused() {
    for url in [
        "/srv/app.git",
        "https://github.com/acme",
        "https://github.com/a/b/c",
        "git@github.com:../app",
        "git@github.com:acme/app?x=1",
    ] {
        let error = forge(&[("origin", url)]).err().unwrap();
        assert_eq!(error.message, "this repository has no remote on GitHub", "{url}");
    }
}

#[test]
fn a_plugin_cannot_pass_text() {
    let (forge, deadline) =
        (forge(&[("origin", "git@github.com:acme/app")]).unwrap(), Deadline::distant());
    let text = ["fn main() {}".to_owned()];
    assert_eq!(forge.items(&text[0], "open", &[], 1, &deadline).unwrap_err().code, "invalid");
    assert_eq!(forge.items("issue", &text[0], &[], 1, &deadline).unwrap_err().code, "invalid");
    assert_eq!(forge.items("issue", "open", &text, 1, &deadline).unwrap_err().code, "invalid");
    assert_eq!(forge.runs(&text, 1, &deadline).unwrap_err().code, "invalid");
}

#[test]
fn a_gh_inside_the_repository_is_not_used() {
    let sample = Sample::new(&[]);
    std::fs::write(sample.root.join("gh"), "").unwrap();
    let error =
        Gh::find(&sample.root, vec![("PATH".into(), sample.root.clone().into())]).err().unwrap();
    assert!(error.message.contains("not installed"), "{error:?}");
}
