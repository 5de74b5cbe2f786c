//! `texts`: whole files, as they are in a revision or in the index.

use super::delta::Version;
use super::diff::INDEX;
use super::reader::Reader;
use super::{Git, status};
use crate::capability::{Deadline, Error, Result};

const MOST_PATHS: usize = 256;
/// A reply has to fit in a plugin's memory.
const MOST_BYTES: usize = 64 << 20;

impl Git {
    pub(crate) fn texts(
        &self,
        paths: &[String],
        revision: &str,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Vec<Option<String>>> {
        if paths.len() > MOST_PATHS {
            return Err(Error::too_large(format!("one call reads at most {MOST_PATHS} files")));
        }
        let submodule = self.submodule_for(paths, &[])?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, &|_| {})?;
        let tree = match revision {
            INDEX => None,
            "HEAD" => Some(reader.head_tree()?),
            _ => Some(reader.node(reader.resolve(revision)?)?.tree),
        };
        let (mut texts, mut bytes) = (Vec::new(), 0);
        for path in paths {
            deadline.check()?;
            let path = reader.view.resolve(path)?;
            let version = match tree {
                Some(tree) => {
                    let entry = reader.trail(tree, path.clone())?.entry;
                    entry.filter(|it| !it.is_folder()).map(|it| Version::stored(path, it))
                }
                None => {
                    let entry = reader.index()?.entry_by_path(path.as_ref());
                    entry.map(|it| status::version(path.as_ref(), it.mode, Some(it.id)))
                }
            };
            let text = match version {
                Some(version) => reader.unmasked_content(&version)?.ok(),
                None => None,
            };
            let text = text.filter(|text| text.len() <= limit as usize);
            bytes += text.as_ref().map_or(0, String::len);
            if bytes > MOST_BYTES {
                return Err(Error::too_large("one call reads at most 64 MiB"));
            }
            texts.push(text.map(|text| reader.view.secrets.mask(&text).into_owned()));
        }
        Ok(texts)
    }
}
