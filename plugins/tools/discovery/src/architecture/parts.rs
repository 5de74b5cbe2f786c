//! Divides the source files into parts: packages if there are several, or else folders and files.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_manifests::Fact;
use sleuth_manifests::Package;
use sleuth_paths::{self as paths, Role};
use sleuth_paths::{ancestors, joined, relative};
use sleuth_sdk::Citation;

use crate::packages;
use crate::survey::{Survey, tally};

/// With fewer parts than this, the largest is divided further.
const FEWEST_PARTS: usize = 4;
const CROWDED: usize = 40;

#[derive(Default)]
pub struct Part<'a> {
    pub id: usize,
    /// A folder with `/` after it, the files directly in one with `/*`, the start of
    /// some files' names with `*`, or a file.
    pub label: String,
    /// The folder or the file.
    pub path: String,
    pub package: Option<&'a Package>,
    pub files: Vec<&'a str>,
    /// It is not one of the scripts and assets around the program.
    pub is_main: bool,
    /// Zero if not all of its files were read.
    pub lines: usize,
    pub purpose: Option<Fact>,
    pub most_used: Vec<Citation>,
    /// For the id of each part that it depends on, how many of its files do.
    pub imports: BTreeMap<usize, usize>,
    /// The parts that it needs for more than types and imports within functions.
    pub needs_to_load: BTreeSet<usize>,
}

impl<'a> Part<'a> {
    fn new(path: &str, ending: &str, files: Vec<&'a str>) -> Self {
        let label = if path.is_empty() { format!(".{ending}") } else { format!("{path}{ending}") };
        Self { label, path: path.to_owned(), files, ..Self::default() }
    }

    /// In lines, or in files if the lines were not counted.
    pub fn size(&self) -> usize {
        self.lines.max(self.files.len())
    }

    /// Its folders, and the files beside them: each by itself if they are the bulk of it.
    fn divided(self) -> Vec<Self> {
        let (mut folders, mut loose): (BTreeMap<&str, Vec<&str>>, Vec<&str>) = Default::default();
        for &file in &self.files {
            match relative(file, &self.path).split_once('/') {
                Some((folder, _)) => folders.entry(folder).or_default().push(file),
                None => loose.push(file),
            }
        }
        // A Go package is a folder, whatever its files.
        let is_package = loose.iter().any(|it| it.ends_with(".go")) && !folders.is_empty();
        let is_flat = !is_package
            && (loose.len() <= 2
                || loose.len() <= 40 && folders.len() < 8
                || folders.is_empty()
                || loose.len() > 2 * (self.files.len() - loose.len())
                || loose.len() > 100);
        let folder = |(name, files): (&str, Vec<&'a str>)| {
            // A folder with only one folder in it goes by the longer path.
            let holds_all = |outer: &&str| files.iter().all(|file| paths::is_within(file, outer));
            let path = joined(&self.path, name);
            let has_module = loose.iter().any(|file| paths::stem(file) == name);
            let inner = if has_module { None } else { ancestors(files[0]).find(holds_all) };
            Self::new(inner.unwrap_or(&path), "/", files)
        };
        let mut parts: Vec<_> = folders.into_iter().map(folder).collect();
        if is_flat {
            // In a crowded folder, `cmd-list.c` and `cmd-send.c` go together.
            let opening = |file: &'a str| {
                paths::name(file)
                    .split_once(['-', '_'])
                    .map(|(word, _)| word)
                    .filter(|it| !it.is_empty())
            };
            let families = tally(loose.iter().filter_map(|&file| opening(file)));
            for (word, _) in
                families.into_iter().filter(|&(_, files)| files > 2 && self.files.len() > CROWDED)
            {
                let files = loose.extract_if(.., |file| opening(file) == Some(word)).collect();
                parts.push(Self::new(&joined(&self.path, word), "*", files));
            }
            for file in loose {
                // `shop.rs` belongs with `shop/`, and `shop.h` with `shop.c`.
                let stem = joined(&self.path, paths::stem(file));
                let is_same = |part: &&mut Self| {
                    part.path == stem || part.path.rsplit_once('.').is_some_and(|it| it.0 == stem)
                };
                match parts.iter_mut().find(is_same) {
                    Some(part) => part.files.insert(0, file),
                    None => parts.push(Self::new(file, "", vec![file])),
                }
            }
        } else if !loose.is_empty() {
            parts.push(Self::new(&self.path, "/*", loose));
        }
        parts
    }
}

pub fn divide(survey: &Survey) -> Vec<Part<'_>> {
    let sources =
        survey.here().iter().map(String::as_str).filter(|path| paths::language(path).is_some());
    let sources: Vec<_> = sources.filter(|path| survey.role(path) == Role::Source).collect();
    let members: BTreeMap<_, _> = packages::members(survey)
        .filter(|it| it.folder() != survey.folder)
        .map(|it| (it.folder(), it))
        .collect();
    let mut by_package: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for &path in &sources {
        by_package
            .entry(ancestors(path).find(|it| members.contains_key(it)))
            .or_default()
            .push(path);
    }
    let mut parts =
        Part::new(&survey.folder, "/", by_package.remove(&None).unwrap_or_default()).divided();
    parts.extend(by_package.into_iter().filter_map(|(folder, files)| {
        Some(Part { package: Some(members[folder?]), ..Part::new(folder?, "/", files) })
    }));
    loop {
        let packages = parts.iter().filter(|part| part.package.is_some()).count();
        let is_divisible = |part: &Part| {
            let is_dominant = part.files.len() * 2 > sources.len()
                || parts.len() < FEWEST_PARTS && part.files.len() * 3 > sources.len();
            part.label.ends_with('/')
                && is_dominant
                && (part.package.is_none() || packages == 1 && parts.len() < FEWEST_PARTS)
        };
        let Some(at) = parts.iter().position(is_divisible) else { break };
        let divided = parts.remove(at).divided();
        parts.extend(divided);
    }
    for (id, part) in parts.iter_mut().enumerate() {
        part.id = id;
        part.is_main = !paths::is_dev_script(relative(part.files[0], &survey.folder));
    }
    parts
}
