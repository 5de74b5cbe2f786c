//! What users stored with a release opens whole in this version.
//!
//! Each folder in `tests/frozen/stored` holds the `sleuth` folders of XDG_CONFIG_HOME and
//! XDG_DATA_HOME, as that release left them. `cargo xtask freeze` writes it.

use std::fs;

use serde_json::Value;

use crate::environment::{Environment, checkout};

/// Whether `now` has all that `then` had. It may have gained keys.
fn keeps(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(then, now)))
        }
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| keeps(then, now))
        }
        _ => then == now,
    }
}

#[test]
fn sessions_settings_and_installed_plugins_of_every_release() {
    for release in fs::read_dir(checkout().join("tests/frozen/stored")).unwrap() {
        let release = release.unwrap().path();
        let environment = Environment::with(&[("CODEOWNERS", "/src/ @ada\n"), ("src/a.py", "")]);
        for (frozen, folder) in [("config", ".config"), ("data", ".local/share")] {
            let folder = environment.home().join(folder);
            fs::create_dir_all(&folder).unwrap();
            assert!(
                environment
                    .command("cp")
                    .arg("-R")
                    .arg(release.join(frozen).join("sleuth"))
                    .arg(folder)
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let listing = environment.run(&["sessions", "--json"]).json();
        let sessions = listing["sessions"].as_array().unwrap();
        assert!(!sessions.is_empty() && listing["total"] == sessions.len(), "{listing}");
        for listed in sessions {
            let (id, file) = (listed["id"].as_str().unwrap(), listed["file"].as_str().unwrap());
            let mut stored: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
            // The store keeps this in place of the tools' descriptors, which replay needs below.
            if let Some(start) = stored["steps"][0]["input"].as_object_mut() {
                start.remove("tools_sha256");
            }
            assert!(keeps(&stored, &environment.run(&["inspect", id, "--json"]).json()), "{id}");
            // A planner that has changed since may take other steps, but it must be able to try.
            let replay = environment.run(&["replay", id, "--json"]).json();
            assert!(replay["diverged"] == false || replay["planner_changed"] == true, "{replay}");
        }
        let session = environment.ask("who owns src/a.py");
        assert!(
            session["planner"] == "classic" && session["answer"].as_str().unwrap().contains("@ada"),
            "{session}"
        );
    }
}
