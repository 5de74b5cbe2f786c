//! Which languages there are, and which of them a file is written in.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Files, Language};

/// Each built-in language's folder, with the name and text of its files.
static FOLDERS: &[(&str, &[(&str, &str)])] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
static BUILT_IN: [OnceLock<Arc<Language>>; FOLDERS.len()] =
    [const { OnceLock::new() }; FOLDERS.len()];

/// The built-in languages, which are read when a file first needs one, and any that were added.
#[derive(Clone, Default)]
pub(crate) struct Languages {
    /// These come first, then the installed ones, then the built-in ones.
    added: Vec<Arc<Language>>,
    installed: Option<Arc<LazyLock<Installed, ReadInstalled>>>,
}

/// The installed languages, and a warning for each that is left out.
pub(crate) type Installed = (Vec<Language>, Vec<String>);
type ReadInstalled = Box<dyn FnOnce() -> Installed + Send>;

impl Language {
    /// A plugin's language, from the files of its folder.
    pub(crate) fn of_plugin(files: Files, wasm: Option<Vec<u8>>) -> Result<Self, String> {
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one((&files, &wasm));
        Ok(Self { digest, ..Self::new(files, wasm, in_folder)? })
    }
}

fn in_folder(name: &str) -> Option<Arc<Language>> {
    let position = FOLDERS.iter().position(|(folder, _)| *folder == name)?;
    Some(built_in(position).clone())
}

fn built_in(position: usize) -> &'static Arc<Language> {
    BUILT_IN[position].get_or_init(|| {
        let (folder, files) = FOLDERS[position];
        let files = files.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect();
        let language = Language::new(files, None, in_folder);
        Arc::new(language.unwrap_or_else(|fault| panic!("languages/{folder}: {fault}")))
    })
}

impl Languages {
    /// Adds a language, which takes its extensions from any that had them.
    pub(crate) fn add(&mut self, language: Language) {
        self.added.insert(0, Arc::new(language));
    }

    /// `read` is called when a language is first needed.
    pub(crate) fn set_installed(&mut self, read: impl FnOnce() -> Installed + Send + 'static) {
        self.installed = Some(Arc::new(LazyLock::new(Box::new(read))));
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &String> {
        self.installed.iter().flat_map(|installed| &installed.1)
    }

    /// Those that are not built in.
    pub(crate) fn of_plugins(&self) -> impl Iterator<Item = &Language> {
        let installed = self.installed.iter().flat_map(|installed| &installed.0);
        self.added.iter().map(|language| &**language).chain(installed)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Language> {
        let built_in = (0..FOLDERS.len()).map(|position| &**built_in(position));
        self.of_plugins().chain(built_in)
    }

    /// By the path alone, which does not tell for a script with no extension.
    pub(crate) fn of_path(&self, path: &str) -> Option<&Language> {
        let (name, extension) = name_and_extension(path);
        self.all().find(|Language { manifest, .. }| {
            manifest.file_names.iter().any(|known| known == name)
                || manifest.extensions.iter().any(|known| Some(known.as_str()) == extension)
        })
    }

    pub(crate) fn of_file(&self, path: &str, text: &str) -> Option<&Language> {
        match (self.of_path(path), name_and_extension(path).1) {
            (Some(language), _) if language.disclaims(text) => None,
            (usual, Some(extension)) => self.all().find(|it| it.claims(extension, text)).or(usual),
            (usual, None) => usual.or_else(|| self.of_script(text)),
        }
    }

    /// Whether [`Self::of_file`] can give a language for this path.
    pub(crate) fn may_parse(&self, path: &str) -> bool {
        name_and_extension(path).1.is_none() || self.of_path(path).is_some()
    }

    fn of_script(&self, text: &str) -> Option<&Language> {
        let words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
        let mut programs = words.filter_map(|word| word.rsplit('/').next());
        let program = programs.find(|word| *word != "env" && !word.starts_with('-'))?;
        let program = program.trim_end_matches(|letter: char| letter.is_numeric() || letter == '.');
        self.all().find(|language| language.manifest.shebangs.iter().any(|known| known == program))
    }
}

fn name_and_extension(path: &str) -> (&str, Option<&str>) {
    let name = path.rsplit('/').next().unwrap_or(path);
    (name, name.rsplit_once('.').map(|(_, extension)| extension))
}
