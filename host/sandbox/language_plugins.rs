//! Language plugins: a folder with a manifest, queries and perhaps a wasm grammar.
//!
//! An installed one is a single archive, `NAME.tar`, so that installing is atomic. The archives are
//! read when a question first parses a file, and not at start-up.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::capability::syntax::{Files, Language, MANIFEST_FILE, QUERY_FILES};
use crate::session::Descriptor;
use crate::{Error, disk};

const GRAMMAR_FILE: &str = "grammar.wasm";
const LARGEST_GRAMMAR_MIB: u64 = 32;
const LARGEST_TEXT_MIB: u64 = 1;

/// The files of a language plugin that count.
pub(crate) struct LanguagePlugin {
    files: Vec<(String, Vec<u8>)>,
}

impl LanguagePlugin {
    pub(crate) fn in_folder(folder: &Path) -> Result<Self, Error> {
        let mut files = Vec::new();
        for name in [MANIFEST_FILE, GRAMMAR_FILE].into_iter().chain(QUERY_FILES) {
            let mib = if name == GRAMMAR_FILE { LARGEST_GRAMMAR_MIB } else { LARGEST_TEXT_MIB };
            let mut bytes = Vec::new();
            match File::open(folder.join(name))
                .and_then(|file| file.take((mib << 20) + 1).read_to_end(&mut bytes))
            {
                Ok(length) if length as u64 > mib << 20 => {
                    return Err(Error::new(format!("{name} is over the limit of {mib} MiB")));
                }
                Ok(_) => files.push((name.to_owned(), bytes)),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(Error::new(format!("cannot read {name}: {error}"))),
            }
        }
        Ok(Self { files })
    }

    fn in_archive(file: &Path) -> io::Result<Self> {
        let mut files = Vec::new();
        for entry in tar::Archive::new(File::open(file)?).entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            files.push((entry.path()?.to_string_lossy().into_owned(), bytes));
        }
        Ok(Self { files })
    }

    /// The same files always give the same bytes, so this is what a digest is taken of.
    pub(crate) fn archive(&self) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(Vec::new());
        for (name, bytes) in &self.files {
            let mut header = tar::Header::new_ustar();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o600);
            archive.append_data(&mut header, name, &bytes[..])?;
        }
        archive.into_inner()
    }

    pub(crate) fn has_grammar(&self) -> bool {
        self.files.iter().any(|(name, _)| name == GRAMMAR_FILE)
    }

    pub(crate) fn language(&self) -> Result<Language, Error> {
        let (grammar, texts): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|(name, _)| name == GRAMMAR_FILE);
        let texts: Files =
            texts.iter().map(|(name, bytes)| (name.clone(), disk::decode(bytes).into())).collect();
        let language = Language::of_plugin(texts, grammar.first().map(|(_, bytes)| bytes.clone()));
        let language = language.map_err(Error::new)?;
        if !Descriptor::is_valid_name(&language.manifest.name) {
            return Err(Error::new("its name may hold only small letters, digits and hyphens"));
        }
        Ok(language)
    }
}

/// The folder of installed languages.
#[derive(Clone)]
pub(crate) struct InstalledLanguages {
    pub(crate) folder: PathBuf,
}

impl InstalledLanguages {
    /// Each by its name, sorted, or why it cannot be used.
    pub(crate) fn all(&self) -> Vec<(String, Result<Language, Error>)> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let name_of = |entry: fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(".tar")?.to_owned())
        };
        let mut names: Vec<_> = entries.filter_map(name_of).collect();
        names.sort();
        let read = |name: &str| {
            // Whoever can write here can have a grammar run.
            let plugin = disk::private_folder(&self.folder)
                .and_then(|()| LanguagePlugin::in_archive(&self.file(name)));
            plugin.map_err(|error| Error::new(format!("it cannot be read ({error})")))?.language()
        };
        names.into_iter().map(|name| (name.clone(), read(&name))).collect()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        Descriptor::is_valid_name(name) && self.file(name).exists()
    }

    pub(crate) fn install(&self, name: &str, archive: &[u8]) -> io::Result<()> {
        disk::private_folder(&self.folder)?;
        disk::write_atomically(&self.file(name), archive)
    }

    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.file(name))
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.tar"))
    }
}
