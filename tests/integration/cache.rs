//! The compile cache never stands between the user and an answer.

use std::fs;
use std::path::Path;

use crate::environment::{Environment, Run};

fn assert_reads(environment: &Environment, cache: &Path) {
    let run = Run::of(
        environment.sleuth(&["tool", "read", r#"{"path": "a.txt"}"#]).env("XDG_CACHE_HOME", cache),
        b"",
    );
    assert!(run.stdout.contains("1 │ hello"), "{run:?}");
}

#[test]
fn survives_concurrent_first_runs_and_damage() {
    let environment = Environment::with(&[("a.txt", "hello\n")]);
    let cache = environment.home().join("cache");
    std::thread::scope(|scope| {
        (0..16).for_each(|_| drop(scope.spawn(|| assert_reads(&environment, &cache))))
    });
    let entries: Vec<_> = fs::read_dir(cache.join("sleuth/compiled"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let [entry] = entries.as_slice() else { panic!("{entries:?}") };

    let modified = || fs::metadata(entry).unwrap().modified().unwrap();
    let written = modified();
    assert_reads(&environment, &cache);
    assert_eq!(modified(), written, "a sound entry is used, not compiled again");

    let sound = fs::read(entry).unwrap();
    let mut damaged = sound.clone();
    damaged[5000..20_000].fill(0xCC);
    for damaged in [damaged, sound[..100].to_vec(), Vec::new()] {
        fs::write(entry, damaged).unwrap();
        assert_reads(&environment, &cache);
        assert!(fs::read(entry).unwrap() == sound, "the entry is mended");
    }
}

#[test]
fn works_where_nothing_can_be_written() {
    let environment = Environment::with(&[("a.txt", "hello\n")]);
    // Permissions do not stop the superuser; a file in place of a folder stops everyone.
    assert_reads(&environment, &environment.root.join("a.txt/cache"));
}

#[cfg(unix)]
#[test]
fn a_folder_that_others_can_write_is_not_used() {
    let environment = Environment::with(&[("a.txt", "hello\n")]);
    let folder = environment.home().join("sleuth/compiled");
    fs::create_dir_all(&folder).unwrap();
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o777)).unwrap();
    assert_reads(&environment, &environment.home());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}
