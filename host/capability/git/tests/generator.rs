//! Makes up a history, as input for `git fast-import`: edits, renames, deletions, branches, merges
//! and tags. The same seed gives the same history. The benchmark uses this too.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

const AUTHORS: [&str; 5] = ["Ada", "Grace", "Linus", "Søren", "Yukihiro"];
/// The first commit's time. Each later one follows by an hour.
pub const START: u64 = 1_600_000_000;
/// The one file that is never renamed or deleted, and that a tenth of the commits edit.
pub const BUSY_FILE: &str = "src/core/engine.rs";

type Files = BTreeMap<String, Rc<Vec<String>>>;

#[derive(Clone, Default)]
struct Branch {
    tip: usize,
    files: Files,
}

struct Generator {
    state: u64,
    lines: usize,
    commits: usize,
    stream: String,
}

/// About `commits` commits on `main`, over about `files` files. Every line is unique and holds a
/// word such as `value_17`, so that there is only one right diff.
pub fn history(seed: u64, commits: usize, files: usize) -> String {
    let mut generator = Generator { state: seed, lines: 0, commits: 0, stream: String::new() };
    let mut main = Branch::default();
    let mut first = Files::from([(BUSY_FILE.to_owned(), generator.text(files.clamp(40, 400)))]);
    for _ in 0..files {
        let (path, length) = (generator.path(), 20 + generator.below(100));
        first.insert(path, generator.text(length));
    }
    generator.commit("main", &mut main, first, None);
    let mut topic: Option<(Files, Branch)> = None;
    while generator.commits < commits {
        match (generator.below(10), &mut topic) {
            (0 | 1, None) => topic = Some((main.files.clone(), main.clone())),
            (0, Some((base, branch))) if branch.files != *base => {
                let merged = generator.merge(base, &main.files, &branch.files);
                generator.commit("main", &mut main, merged, Some(branch.tip));
                topic = None;
            }
            (1..=4, Some((_, branch))) => generator.work("topic", branch),
            _ => generator.work("main", &mut main),
        }
    }
    generator.stream
}

impl Generator {
    /// A linear congruential generator, with Knuth's constants.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    fn text(&mut self, length: usize) -> Rc<Vec<String>> {
        let line = |_| {
            self.lines += 1;
            let argument = self.below(1_000_000);
            format!("let value_{} = compute({argument});\n", self.lines)
        };
        Rc::new((0..length).map(line).collect())
    }

    fn path(&mut self) -> String {
        self.lines += 1;
        let top = ["src", "src/core", "lib", "tests"][self.below(4)];
        let part = self.below(6);
        format!("{top}/part{part}/file{}.rs", self.lines)
    }

    fn edit(&mut self, text: &mut Rc<Vec<String>>) {
        let (start, added) = (self.below(text.len()), 1 + self.below(3));
        let end = text.len().min(start + self.below(if text.len() > 20 { 5 } else { 1 }));
        let new = self.text(added);
        Rc::make_mut(text).splice(start..end, new.iter().cloned());
    }

    fn work(&mut self, name: &str, branch: &mut Branch) {
        let mut files = branch.files.clone();
        for _ in 0..=self.below(3) {
            let chosen = files.keys().nth(self.below(files.len())).expect("in range").clone();
            match self.below(20) {
                0 => drop(files.insert(self.path(), self.text(30))),
                1 if chosen != BUSY_FILE => drop(files.remove(&chosen)),
                2 if chosen != BUSY_FILE => {
                    let mut text = files.remove(&chosen).expect("chosen");
                    if self.below(2) == 0 {
                        self.edit(&mut text);
                    }
                    files.insert(self.path(), text);
                }
                3 => self.edit(files.get_mut(BUSY_FILE).expect("never removed")),
                _ => self.edit(files.get_mut(&chosen).expect("chosen")),
            }
        }
        self.commit(name, branch, files, None);
    }

    /// Where both sides changed a file, the merge drops one side's work or adds an edit of its own.
    fn merge(&mut self, base: &Files, ours: &Files, theirs: &Files) -> Files {
        let mut merged = ours.clone();
        merged.retain(|path, text| theirs.contains_key(path) || base.get(path) != Some(text));
        for (path, text) in theirs.iter().filter(|(path, text)| base.get(*path) != Some(text)) {
            let mut text = Rc::clone(text);
            if ours.get(path) != base.get(path) {
                match self.below(3) {
                    0 => continue,
                    1 => self.edit(&mut text),
                    _ => {}
                }
            }
            merged.insert(path.clone(), text);
        }
        merged
    }

    fn commit(&mut self, name: &str, branch: &mut Branch, files: Files, merged: Option<usize>) {
        self.commits += 1;
        let mark = self.commits;
        let author = AUTHORS[self.below(AUTHORS.len())];
        let signature = format!(
            "{author} <{}@example.com> {} +0200",
            author.to_lowercase(),
            START + 3600 * mark as u64
        );
        let message =
            format!("{} {mark}\n\nThe reason for {mark}.\n", ["Fix", "Add", "Tidy"][self.below(3)]);
        let mut text = format!(
            "commit refs/heads/{name}\nmark :{mark}\ncommitter {signature}\ndata {}\n{message}",
            message.len()
        );
        for (word, parent) in [("from", Some(branch.tip).filter(|tip| *tip > 0)), ("merge", merged)]
        {
            text.extend(parent.map(|parent| format!("{word} :{parent}\n")));
        }
        text.extend(
            branch
                .files
                .keys()
                .filter(|path| !files.contains_key(*path))
                .map(|path| format!("D {path}\n")),
        );
        for (path, lines) in &files {
            if !branch.files.get(path).is_some_and(|old| Rc::ptr_eq(old, lines)) {
                let content = lines.concat();
                let _ = writeln!(text, "M 100644 inline {path}\ndata {}\n{content}", content.len());
            }
        }
        if name == "main" && self.below(20) == 0 {
            let _ = writeln!(text, "\ntag v0.{mark}\nfrom :{mark}\ntagger {signature}\ndata 0");
        }
        self.stream.push_str(&text);
        *branch = Branch { tip: mark, files };
    }
}
