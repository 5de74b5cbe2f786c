//! The folder of installed plugins.
//!
//! Each has a record, `KIND-NAME.json`, with its manifest and grants, and a component,
//! `DIGEST.wasm`. Start-up reads only the records. Writing the record is what installs a plugin,
//! so an interrupted installation leaves the earlier one in force. The record holds the one before
//! it, whose component is kept too, so that an update can be undone.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Catalog, Manifest, Plugin, Source};
use crate::session::PluginKind;
use crate::{Error, disk};

const FORMAT_VERSION: u64 = 1;

pub(crate) struct Installed {
    pub(crate) folder: PathBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Record {
    version: u64,
    /// Given to the content whose digest the manifest has, and to no other.
    pub(crate) grants: BTreeSet<String>,
    pub(crate) manifest: Manifest,
    /// 1.0.0 recorded none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Origin>,
    /// The version that this one replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) previous: Option<Box<Record>>,
}

/// Where a plugin was installed from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// The URL or OCI reference as the user gave it, or a file's absolute path.
    pub(crate) address: String,
    /// The address that can only give the same component. For a file, it is the same path.
    pub(crate) pinned: String,
}

impl Record {
    /// Its component's digest, and the previous one's.
    pub(crate) fn digests(&self) -> impl Iterator<Item = &str> {
        let records = [self].into_iter().chain(self.previous.as_deref());
        records.map(|record| record.manifest.digest.as_str())
    }
}

impl Installed {
    /// Whatever cannot be added becomes one of the catalog's warnings.
    pub(crate) fn add_to(&self, catalog: &mut Catalog) {
        let names = self.names().unwrap_or_else(|error| {
            catalog.warnings.push(format!("the installed plugins are left out: {error}"));
            Vec::new()
        });
        for (kind, name) in names {
            let added = self.record(kind, &name).and_then(|record| {
                let file = self.component_file(&record.manifest.digest);
                let mut plugin =
                    Plugin::new(record.manifest, Source::Installed(file), record.grants);
                plugin.origin = record.origin;
                // The user agreed to the name at installation. A built-in that a later version
                // gives the same name must not push their plugin out.
                catalog.add(plugin, true)
            });
            if let Err(error) = added {
                catalog.warnings.push(format!(
                    "the installed {} `{name}` is left out: {error}; install it again, \
                     or run `sleuth plugin remove {name}`",
                    kind.noun()
                ));
            }
        }
    }

    /// Whether there is a record of this name, sound or not.
    pub(crate) fn has(&self, kind: PluginKind, name: &str) -> bool {
        self.record_file(kind, name).exists()
    }

    pub(crate) fn record(&self, kind: PluginKind, name: &str) -> Result<Record, Error> {
        let damaged = |cause: String| Error::new(format!("its record is damaged ({cause})"));
        let text = fs::read_to_string(self.record_file(kind, name))
            .map_err(|error| damaged(error.to_string()))?;
        let record = serde_json::from_str::<Record>(&text);
        let version = match &record {
            Ok(record) => Some(record.version),
            Err(_) => (serde_json::from_str::<serde_json::Value>(&text).ok())
                .and_then(|record| record["version"].as_u64()),
        };
        if version > Some(FORMAT_VERSION) {
            return Err(Error::new("a newer sleuth installed it"));
        }
        let record = record.map_err(|error| damaged(error.to_string()))?;
        let is_digest = |digest: &str| digest.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_named = record.manifest.kind == kind && record.manifest.descriptor.name == name;
        if !is_named || !record.digests().all(is_digest) {
            return Err(damaged("it describes another plugin".to_owned()));
        }
        Ok(record)
    }

    /// Installs a component with all that it asks for, in place of any of its kind and name.
    pub(crate) fn install(
        &self,
        manifest: &Manifest,
        origin: Origin,
        component: &[u8],
    ) -> io::Result<()> {
        let mut earlier = self.record(manifest.kind, &manifest.descriptor.name).ok();
        let oldest = earlier.as_mut().and_then(|earlier| earlier.previous.take());
        let (previous, dropped) = match earlier {
            Some(earlier) if earlier.manifest.digest != manifest.digest => {
                (Some(Box::new(earlier)), oldest)
            }
            _ => (oldest, None),
        };
        disk::private_folder(&self.folder)?;
        disk::write_atomically(&self.component_file(&manifest.digest), component)?;
        self.write(&Record {
            version: FORMAT_VERSION,
            grants: manifest.capabilities.clone(),
            manifest: manifest.clone(),
            origin: Some(origin),
            previous,
        })?;
        match dropped {
            Some(dropped) if dropped.manifest.digest != manifest.digest => {
                remove(&self.component_file(&dropped.manifest.digest))
            }
            _ => Ok(()),
        }
    }

    /// Swaps a plugin with the version that it replaced, and returns that one's record.
    pub(crate) fn undo(&self, mut record: Record) -> Result<Record, Error> {
        let label = record.manifest.label();
        let Some(mut previous) = record.previous.take() else {
            return Err(Error::new(format!("{label} has no earlier version to go back to")));
        };
        if !self.has_component(&previous.manifest.digest) {
            return Err(Error::new(format!(
                "the earlier version of {label} is missing or damaged"
            ))
            .with_hint("install that version again"));
        }
        previous.previous = Some(Box::new(record));
        self.write(&previous).map_err(|error| {
            Error::new(error).about(format!("cannot write into {}", self.folder.display()))
        })?;
        Ok(*previous)
    }

    /// Whether the component with this digest is there and whole.
    pub(crate) fn has_component(&self, digest: &str) -> bool {
        fs::read(self.component_file(digest)).is_ok_and(|bytes| disk::sha256(&bytes) == digest)
    }

    pub(crate) fn remove(&self, kind: PluginKind, name: &str) -> io::Result<()> {
        let record = self.record(kind, name);
        remove(&self.record_file(kind, name))?;
        let mut digests = record.iter().flat_map(Record::digests);
        digests.try_for_each(|digest| remove(&self.component_file(digest)))
    }

    fn write(&self, record: &Record) -> io::Result<()> {
        let file = self.record_file(record.manifest.kind, &record.manifest.descriptor.name);
        disk::write_atomically(&file, &serde_json::to_vec(record)?)
    }

    /// Sorted by name, so that planners see the tools in the same order each time.
    pub(crate) fn names(&self) -> io::Result<Vec<(PluginKind, String)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Vec::new());
            }
            entries => entries?,
        };
        // Whoever can write here can grant anything.
        disk::private_folder(&self.folder)?;
        let name_of = |file: &str| {
            let (noun, name) = file.strip_suffix(".json")?.split_once('-')?;
            Some((PluginKind::ALL.into_iter().find(|kind| kind.noun() == noun)?, name.to_owned()))
        };
        let mut names: Vec<_> =
            entries.flatten().filter_map(|entry| name_of(entry.file_name().to_str()?)).collect();
        names.sort_by(|a, b| a.1.cmp(&b.1));
        Ok(names)
    }

    fn record_file(&self, kind: PluginKind, name: &str) -> PathBuf {
        self.folder.join(format!("{}-{name}.json", kind.noun()))
    }

    fn component_file(&self, digest: &str) -> PathBuf {
        self.folder.join(format!("{digest}.wasm"))
    }
}

fn remove(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
