//! The list that `plugin export` writes and `plugin install --from` reads. It grants nothing.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::session::{Descriptor, PluginKind};
use crate::{Error, disk};

const FORMAT_VERSION: u32 = 1;
const LARGEST_FILE_MIB: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct PinnedList {
    version: u32,
    pub(super) plugins: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) kind: PluginKind,
    pub(super) name: String,
    /// For people to read. The digest decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) version: Option<String>,
    /// A URL, an OCI reference, or a path from the list's folder.
    pub(super) source: String,
    /// Of the component.
    pub(super) sha256: String,
}

impl PinnedList {
    pub(super) fn new(plugins: Vec<Entry>) -> Self {
        Self { version: FORMAT_VERSION, plugins }
    }

    pub(super) fn read(file: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let (name, largest, mut bytes) = (file.display(), LARGEST_FILE_MIB << 20, Vec::new());
        (File::open(file).and_then(|open| open.take(largest + 1).read_to_end(&mut bytes)))
            .map_err(|error| Error::new(format!("cannot read {name}: {error}")))?;
        let not_a_list = |cause: String| {
            Error::new(format!("{name} is not a list of plugins: {cause}"))
                .with_hint("`sleuth plugin export` writes one")
        };
        if bytes.len() as u64 > largest {
            return Err(not_a_list(format!("it is over the limit of {LARGEST_FILE_MIB} MiB")));
        }
        let text = disk::decode(&bytes);
        if serde_json::from_str(&text).is_ok_and(|list: Versioned| list.version > FORMAT_VERSION) {
            return Err(Error::new(format!("{name} was written by a newer sleuth"))
                .with_hint("upgrade sleuth"));
        }
        let list: Self =
            serde_json::from_str(&text).map_err(|error| not_a_list(error.to_string()))?;
        for (index, entry) in list.plugins.iter().enumerate() {
            if !Descriptor::is_valid_name(&entry.name) {
                return Err(not_a_list(format!("`{:.80}` is not a plugin's name", entry.name)));
            }
            if list.plugins[..index]
                .iter()
                .any(|it| (it.kind, &it.name) == (entry.kind, &entry.name))
            {
                return Err(not_a_list(format!("it has {} twice", entry.label())));
            }
        }
        Ok(list)
    }
}

impl Entry {
    pub(super) fn label(&self) -> String {
        format!("{} `{}`", self.kind.noun(), self.name)
    }
}
