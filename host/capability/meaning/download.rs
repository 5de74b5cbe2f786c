//! The default model: which it is, and how it gets into the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::Url;
use reqwest::redirect::Policy;

use super::Progress;
use super::local::{Local, TOKENIZER, Use, WEIGHTS};
use crate::capability::Deadline;
use crate::capability::model::{block_on, client, root_cause};
use crate::{Error, disk};

pub(super) const NAME: &str = "Xenova/all-MiniLM-L6-v2";
const REVISION: &str = "751bff37182d3f1213fa05d7196b954e230abad9";
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

struct Pinned {
    path: &'static str,
    bytes: usize,
    sha256: &'static str,
}

/// In the order of [`Local::digests`].
const FILES: [Pinned; 2] = [
    Pinned {
        path: WEIGHTS[0],
        bytes: 22_972_370,
        sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    Pinned {
        path: TOKENIZER,
        bytes: 711_661,
        sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
];

fn folder(cache: &Path) -> PathBuf {
    cache.join("models").join(NAME.replace('/', "--")).join(REVISION)
}

pub(super) fn is_default(model: &Local) -> bool {
    model.digests == FILES.map(|file| file.sha256)
}

/// It never downloads.
pub(super) fn load(cache: &Path, usage: Use) -> Result<Local, Error> {
    let folder = folder(cache);
    let check = |digests: &[String; 2]| match FILES
        .iter()
        .zip(digests)
        .find(|(file, digest)| file.sha256 != *digest)
    {
        Some((file, _)) => Err(Error::new(format!(
            "{} has the wrong SHA-256 digest",
            folder.join(file.path).display()
        ))),
        None => Ok(()),
    };
    Local::load(&folder, usage, check)
        .map_err(|error| error.with_hint("`sleuth index --meaning` downloads the model again"))
}

/// Downloads the files that are missing or damaged.
pub(super) fn complete(
    cache: &Path,
    hub: &str,
    progress: &dyn Progress,
    deadline: &Deadline,
) -> Result<(), Error> {
    let folder = folder(cache);
    let is_sound = |file: &Pinned| {
        fs::read(folder.join(file.path)).is_ok_and(|bytes| disk::sha256(&bytes) == file.sha256)
    };
    let wanted: Vec<_> = FILES.iter().filter(|file| !is_sound(file)).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let hub = Url::parse(hub.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let hub = hub.ok_or_else(|| {
        Error::new("HF_ENDPOINT is not an http or https URL")
            .with_hint("write it as https://huggingface.co")
    })?;
    let server = hub.origin().ascii_serialization();
    progress.downloading(NAME, &server, wanted.iter().map(|file| file.bytes as u64).sum());
    for file in wanted {
        let bytes = block_on(deadline, receive(&hub, file, progress)).map_err(|error| {
            error.about(format!("cannot download {} from {server}", file.path)).with_hint(
                "try again, set HF_ENDPOINT to a mirror, or name a copy as `folder` under [meaning] in the config file",
            )
        })?;
        let path = folder.join(file.path);
        disk::private_folder(path.parent().unwrap_or(&folder))
            .and_then(|()| disk::write_atomically(&path, &bytes))
            .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(())
}

async fn receive(hub: &Url, file: &Pinned, progress: &dyn Progress) -> Result<Vec<u8>, Error> {
    let url =
        format!("{}/{NAME}/resolve/{REVISION}/{}", hub.as_str().trim_end_matches('/'), file.path);
    // The hub sends large files from other hosts. The digest vouches for whatever comes.
    let request = client(hub, Policy::default())?.get(url);
    let mut response = unless_silent(request.send()).await?;
    if !response.status().is_success() {
        return Err(Error::new(format!("HTTP {}", response.status())));
    }
    let mut bytes = Vec::with_capacity(file.bytes);
    while bytes.len() <= file.bytes
        && let Some(chunk) = unless_silent(response.chunk()).await?
    {
        progress.advance(chunk.len() as u64);
        bytes.extend(chunk);
    }
    match disk::sha256(&bytes) {
        digest if digest == file.sha256 => Ok(bytes),
        digest => Err(Error::new(format!(
            "its SHA-256 digest is {digest}, and should be {}",
            file.sha256
        ))),
    }
}

async fn unless_silent<T>(work: impl Future<Output = reqwest::Result<T>>) -> Result<T, Error> {
    match tokio::time::timeout(LONGEST_SILENCE, work).await {
        Ok(ending) => ending.map_err(|error| Error::new(root_cause(&error))),
        Err(_) => Err(Error::new(format!("nothing came for {} s", LONGEST_SILENCE.as_secs()))),
    }
}
