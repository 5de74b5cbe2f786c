//! Submodules, against what git says of them.

use super::*;

fn with_submodule() -> (Sample, String) {
    let (inner, outer) = (Sample::new(&[]), Sample::new(&[]));
    let written = inner.commit("Inner", &[("lib.rs", "one\n")]);
    outer.git(&[
        "submodule",
        "add",
        "--name",
        "named",
        inner.root.to_str().unwrap(),
        "vendor/inner",
    ]);
    outer.commit("Outer", &[]);
    (outer, written)
}

#[test]
fn its_files_have_its_history() {
    let (outer, written) = with_submodule();
    let git = outer.open();
    assert_eq!(line_origins(&blame(&git, "vendor/inner/lib.rs").unwrap()), [&*written]);
    assert_eq!(logged_ids(&git, &under(&["vendor/inner/lib.rs"])), [&*written]);
    assert_eq!(show(&git, &written).unwrap().files[0].path, "vendor/inner/lib.rs");
    assert_eq!(show(&git, "HEAD").unwrap().files[1].withheld.as_deref(), Some("submodule"));
    assert!(git.has_commit(&written[..7]));
    assert_eq!(porcelain(&git), [""; 0]);
}

#[test]
fn status_and_diff_follow_each_ignore_setting() {
    let (outer, _) = with_submodule();
    let changes: [&dyn Fn(); 3] = [
        &|| outer.write("vendor/inner/new.rs", ""),
        &|| outer.write("vendor/inner/lib.rs", "changed\n"),
        &|| drop(outer.git(&["-C", "vendor/inner", "commit", "-am", "Move on"])),
    ];
    let assert_as_git = |setting: &str| {
        let git = outer.open();
        assert_eq!(porcelain(&git), outer.git(&["status", "--porcelain"]), "{setting}");
        let changed = diff(&git, "HEAD", ":work-tree").unwrap().files;
        let changed: Vec<_> = changed.into_iter().map(|file| file.path).collect();
        assert_eq!(changed, outer.git(&["diff", "HEAD", "--name-only"]), "{setting}");
    };
    for change in changes {
        change();
        assert_as_git("none");
        for (file, key) in [
            (".git/config", "submodule.named.ignore"),
            (".gitmodules", "submodule.named.ignore"),
            (".git/config", "diff.ignoreSubmodules"),
        ] {
            for value in ["untracked", "dirty", "all"] {
                outer.git(&["config", "--file", file, key, value]);
                assert_as_git(&format!("{key} = {value} in {file}"));
            }
            outer.git(&["config", "--file", file, "--unset", key]);
        }
    }
}
