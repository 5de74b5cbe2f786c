//! Whatever is done to the files, the index gives what a scan gives.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Index, Location, State, Unusable, Update};
use crate::capability::Deadline;
use crate::capability::files::{self, Answer, Tree};
use crate::capability::search::{grep, names_like, term_statistics};
use crate::capability::secrets::Secrets;
use crate::capability::secrets::tests::token;
use crate::capability::syntax::{Languages, Sought, Syntax};
use crate::wit::search::{Pattern, Term};
use crate::wit::syntax::{FileFacts, Request, TermId};
use crate::wit::types::Scope;

struct Repository {
    folder: tempfile::TempDir,
    root: PathBuf,
    index: Arc<Index>,
}

impl Repository {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("root");
        fs::create_dir(&root).unwrap();
        let index = Index::new(
            Location::new(&folder.path().join("cache"), &root),
            Arc::new(Languages::default()),
        );
        Self { folder, root, index: Arc::new(index.watching()) }
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn location(&self, secrets: Secrets, index: Option<Arc<Index>>) -> files::Location {
        files::Location {
            root: self.root.clone(),
            here: PathBuf::new(),
            secrets,
            threads: 2,
            index,
        }
    }

    fn trees(&self, secrets: Secrets) -> [Tree; 2] {
        // A process has one setting for secrets, so its index never sees both.
        let index = if secrets == Secrets::Hidden {
            self.index.clone()
        } else {
            Arc::new(self.index.beside(&self.root))
        };
        [Some(index), None].map(|index| Tree::new(self.location(secrets, index)))
    }

    fn update_within(&self, most_bytes: u64) -> super::update::Updated {
        let lock = self.index.location.try_lock().unwrap().unwrap();
        let (repository, deadline) = (&self.location(Secrets::Shown, None), &Deadline::distant());
        self.index.verify(&lock);
        self.index
            .update(&lock, &Update { repository, most_bytes, deadline, progress: &|_, _| {} })
            .unwrap()
    }

    fn update(&self) -> usize {
        self.update_within(u64::MAX).added
    }

    fn state(&self) -> State {
        let view = self.index.view(&self.location(Secrets::Hidden, None), &Deadline::distant());
        view.unwrap().map_or_else(State::Unusable, |view| view.state())
    }

    #[track_caller]
    fn assert_same_answers(&self, secrets: Secrets) {
        let [indexed, scanned] = self.trees(secrets).map(|tree| answers(&tree));
        indexed.iter().zip(&scanned).for_each(|(indexed, scanned)| assert_eq!(indexed, scanned));
    }

    fn index_files(&self) -> Vec<PathBuf> {
        fs::read_dir(self.index.folder()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

/// What each capability that the index serves says of a tree.
fn answers(tree: &Tree) -> Vec<String> {
    let (deadline, mut answers) = (&Deadline::distant(), Vec::new());
    let all = Scope { paths: Vec::new(), globs: Vec::new() };
    let forms: [&[&str]; 7] = [
        &["back", "backoff"],
        &["set_up"],
        &["setup", "setups"],
        &["maxbackoff"],
        &["url", "urls"],
        &["naïve", "登录"],
        &["ghp", "i2c"],
    ];
    let terms = forms.map(|forms| Term { forms: strings(forms), weight: 1.0 });
    let syntax = Syntax { tree, languages: &Languages::default(), deadline };
    let names = strings(&["back_off", "setUp", "naïve"]);
    for scope in [all.clone(), Scope { globs: strings(&["*.py"]), ..all }] {
        answers.push(format!("{:?}", term_statistics(tree, &terms, &scope, 4, deadline)));
        for (text, options) in [
            ("setup", &["whole-word", "ignore-case"][..]),
            (r"\b(back_off|naïve)\(", &[]),
            ("def setUp(", &["literal"]),
            ("off", &[]),
            ("登录", &["whole-word"]),
        ] {
            let pattern = Pattern { text: text.into(), options: strings(options) };
            answers.push(format!("{:?}", grep(tree, &pattern, &scope, 9, 99, deadline)));
        }
        for (name, distance) in [("bakcoff", 1), ("naive", 1), ("setop", 3)] {
            answers.push(format!("{:?}", names_like(tree, name, distance, &scope, 2, deadline)));
        }
        for sought in [Sought::Definitions, Sought::References] {
            let page = syntax.look_up(sought, &names, &scope, 3).unwrap();
            answers.push(format!(
                "{:?} {:?}",
                Vec::from_iter(page.files.iter().map(shown)),
                page.remaining
            ));
        }
        answers.push(format!("{:?}", syntax.mentions(&names, &scope, 9)));
    }
    answers.push(format!("{:?}", syntax.count_files(&names)));
    let answer =
        Answer { is_found: false, asks_beyond_ascii: true, used: [].into(), starred: [].into() };
    answers.push(format!(
        "{:?} {:?} {:?}",
        tree.files(deadline),
        tree.warnings(),
        tree.caveats(&answer)
    ));
    answers
}

/// Terms are written out, as their numbers mean nothing.
fn shown(facts: &FileFacts) -> String {
    fn term(facts: &FileFacts, id: TermId) -> String {
        let it = &facts.terms[id as usize];
        let parts: Vec<_> = it.parts.iter().map(|&part| term(facts, part)).collect();
        format!(
            "{} {} {} {} {:?} ({})",
            it.kind,
            it.name,
            it.position,
            it.line,
            it.enclosing,
            parts.join(", ")
        )
    }
    let terms = |ids: &[TermId]| Vec::from_iter(ids.iter().map(|&id| term(facts, id))).join("\n");
    let mut text = format!(
        "{:#?} {:?} {:?}\n{}",
        facts.outline,
        facts.package_name,
        facts.cells,
        terms(&facts.reference_terms)
    );
    for it in &facts.details {
        let all = [&[it.value], it.owner.as_slice(), &it.bases].concat();
        writeln!(text, "{:?} {:?} {}", it.parent, it.type_parameters, terms(&all)).unwrap();
    }
    facts.exports.iter().for_each(|(name, id)| writeln!(text, "{name} {}", terms(&[*id])).unwrap());
    facts
        .extensions
        .iter()
        .for_each(|it| writeln!(text, "{} {}", terms(&[it.owner]), terms(&it.bases)).unwrap());
    text
}

#[derive(Debug, Clone)]
enum Edit {
    Write(&'static str, Vec<u8>),
    /// Keeps the file's size and its time of modification.
    Disguise(&'static str),
    Rename(&'static str, &'static str),
    Delete(&'static str),
    Ignore(&'static str, &'static str),
    Update,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let path =
        || select(vec!["a.py", "b.py", "net/backOff.py", "net/deep/c.py", "notes.md", ".env"]);
    let word = select(vec![
        "back_off",
        "backOff",
        "BACKOFF",
        "max_back_off",
        "back-off",
        "b_ack_off",
        "set_up",
        "setUp",
        "set-up",
        "setup_s",
        "setup",
        "URLs",
        "url",
        "i2c",
        "naïve",
        "naive",
        "用户登录",
        "ſetup",
        "setups",
    ]);
    let line = (word.clone(), word, 0..12).prop_map(|(one, other, shape)| match shape {
        0..4 => format!("def {one}(x):\n    return x.{other}({one})\n").into_bytes(),
        4..9 => format!("{one}({other})\n").into_bytes(),
        9 => format!("{one} = '{}'\n", token()).into_bytes(),
        10 => [one.as_bytes(), b" \xE9\n"].concat(),
        _ => [one.as_bytes(), b"\0\n"].concat(),
    });
    let rules = (
        select(vec![".ignore", "net/.ignore", "../.ignore"]),
        select(vec!["", "deep", "*.py", "b.py"]),
    );
    let edit = prop_oneof![
        6 => (path(), prop::collection::vec(line, 0..4)).prop_map(|(path, lines)| Edit::Write(path, lines.concat())),
        2 => path().prop_map(Edit::Disguise),
        1 => (path(), path()).prop_map(|(from, to)| Edit::Rename(from, to)),
        1 => Just(Edit::Rename("net", "web")),
        1 => path().prop_map(Edit::Delete),
        1 => rules.prop_map(|(file, rule)| Edit::Ignore(file, rule)),
        4 => Just(Edit::Update),
    ];
    prop::collection::vec(edit, 12..24)
}

fn disguise(path: &Path) -> std::io::Result<()> {
    let (mut bytes, modified) = (fs::read(path)?, path.metadata()?.modified()?);
    bytes.iter_mut().filter(|byte| **byte == b'f').for_each(|byte| *byte = b'g');
    fs::write(path, bytes)?;
    fs::File::options().append(true).open(path)?.set_modified(modified)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 40, ..Config::with_cases(8) })]
    #[cfg(unix)]
    #[test]
    fn after_any_edits_it_gives_what_a_scan_gives(edits in edits()) {
        let repository = Repository::new();
        let at = |path: &str| repository.root.join(path);
        repository.update();
        for edit in edits {
            match edit {
                Edit::Write(path, bytes) => repository.write(path, bytes),
                Edit::Disguise(path) => _ = disguise(&at(path)),
                Edit::Rename(from, to) => _ = fs::rename(at(from), at(to)),
                Edit::Delete(path) => _ = fs::remove_file(at(path)),
                Edit::Ignore(file, rule) => repository.write(file, rule),
                Edit::Update => _ = repository.update(),
            }
            repository.assert_same_answers(Secrets::Hidden);
        }
        prop_assert!(matches!(repository.state(), State::Usable { .. }), "the index was not used");
        repository.assert_same_answers(Secrets::Shown);
    }
}

#[test]
fn stored_facts_are_those_of_a_parse_in_every_language() {
    let repository = Repository::new();
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("languages")).unwrap() {
        for file in fs::read_dir(folder.unwrap().path()).unwrap().map(Result::unwrap) {
            let name = file.file_name().into_string().unwrap();
            if name.starts_with("sample") && !name.contains(".snap") {
                repository.write(&name, fs::read(file.path()).unwrap());
            }
        }
    }
    assert!(repository.update() > 20);
    let (trees, deadline) = (repository.trees(Secrets::Hidden), &Deadline::distant());
    let paths: Vec<_> = trees[1].files(deadline).unwrap().iter().map(|it| it.to_string()).collect();
    let some = strings(&["save", "add", "run", "new", "total", "name"]);
    for (parts, names) in
        [(&["references", "imports"][..], &[][..]), (&[], &[]), (&["references", "nearby"], &some)]
    {
        let request = Request { parts: strings(parts), names: names.to_vec() };
        let [indexed, parsed] = trees.each_ref().map(|tree| {
            let syntax = Syntax { tree, languages: &Languages::default(), deadline };
            let facts = syntax.facts(&paths, &request, u32::MAX).unwrap();
            (facts, syntax.outlines(&paths, &request, u32::MAX).unwrap())
        });
        indexed
            .0
            .iter()
            .zip(&parsed.0)
            .for_each(|(indexed, parsed)| assert_eq!(shown(indexed), shown(parsed)));
        indexed.1.iter().zip(&parsed.1).for_each(|(indexed, parsed)| assert_eq!(indexed, parsed));
    }
    assert_eq!(trees[0].effort.so_far().lines_parsed, 0);
}

#[test]
fn only_what_changed_is_read() {
    let repository = Repository::new();
    (0..20).for_each(|number| {
        repository.write(&format!("{number}.py"), format!("def f{number}(): pass\n"))
    });
    assert_eq!((repository.update(), repository.update()), (20, 0));
    repository.write("3.py", "f7()\n");
    let [tree, _] = repository.trees(Secrets::Hidden);
    let pattern = Pattern { text: "f7".into(), options: strings(&["whole-word"]) };
    let all = Scope { paths: Vec::new(), globs: Vec::new() };
    assert_eq!(grep(&tree, &pattern, &all, 9, 9, &Deadline::distant()).unwrap().total_files, 2);
    assert_eq!(tree.effort.so_far().files_scanned, 2);
    assert_eq!(repository.update(), 1);
}

#[test]
fn a_damaged_index_is_not_used_and_is_rebuilt() {
    let repository = Repository::new();
    repository.write("a.py", "def back_off(): setUp()\n");
    let damages: [fn(&mut Vec<u8>); 3] =
        [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[1] ^= 1];
    for ending in ["meta.json", "seal.json", ".term", ".idx", ".store", ".fast"] {
        for damage in damages {
            repository.update();
            std::thread::sleep(std::time::Duration::from_millis(20));
            let file = repository
                .index_files()
                .into_iter()
                .find(|it| it.to_string_lossy().ends_with(ending))
                .unwrap();
            let mut bytes = fs::read(&file).unwrap();
            damage(&mut bytes);
            fs::write(&file, bytes).unwrap();
            assert_eq!(repository.state(), State::Unusable(Unusable::Damaged), "{ending}");
        }
        repository.assert_same_answers(Secrets::Hidden);
    }
    assert_eq!(repository.update(), 1);
    let seal = repository.index.folder().join("seal.json");
    fs::write(&seal, fs::read_to_string(&seal).unwrap().replace(repository.index.version(), "0"))
        .unwrap();
    assert_eq!(repository.state(), State::Unusable(Unusable::OtherVersion));
    assert_eq!(repository.update(), 1);
}

#[test]
fn nothing_of_a_file_with_a_secret_is_stored() {
    let repository = Repository::new();
    repository.write("plain.py", "def ordinary(): pass\n");
    repository.write("keys.py", format!("def withheld(): return '{}'\n", token()));
    repository.write(".env", "HIDDEN=hunter2\n");
    repository.update();
    let mut keys = Vec::new();
    for segment in &repository.index.open().unwrap().segments {
        for postings in [&segment.identifiers, &segment.words] {
            let mut all = postings.0.terms().stream().unwrap();
            while let Some((key, _)) = all.next() {
                keys.push(String::from_utf8(key.to_vec()).unwrap());
            }
        }
    }
    assert_eq!(keys, ["def", "ordinary", "pass", "def", "ordinary", "pass"]);
    let [tree, _] = repository.trees(Secrets::Hidden);
    assert!(tree.view(&Deadline::distant()).unwrap().unwrap().facts("keys.py").is_none());
}

#[test]
fn the_index_that_was_used_longest_ago_makes_room() {
    let repository = Repository::new();
    (0..40).for_each(|number| {
        repository.write(&format!("{number}.py"), "back_off(setUp)\n".repeat(200))
    });
    let others = ["old", "recent"].map(|name| {
        let other = Location::new(&repository.folder.path().join("cache"), Path::new(name));
        drop(other.try_lock().unwrap());
        fs::write(other.folder().join("filling"), vec![0; 600_000]).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(20));
        other
    });
    assert!(!repository.update_within(1_000_000).is_full);
    assert_eq!(others.map(|other| other.folder().exists()), [false, true]);

    fs::remove_dir_all(repository.index.folder()).unwrap();
    let updated = repository.update_within(8000);
    assert!(updated.is_full && (1..40).contains(&updated.added), "{}", updated.added);
    repository.assert_same_answers(Secrets::Hidden);
}
