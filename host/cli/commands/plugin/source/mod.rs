//! Where a plugin comes from: a file, a URL or a registry. Nothing here runs unless the user named it.

mod download;
mod network;
mod registry;
mod registry_access;

use std::path::{Path, PathBuf};

use oci_client::Reference;
use reqwest::Url;

pub(super) use self::registry::{Artifact, Registry};
use crate::cli::plugins::{LARGEST_COMPONENT_MIB, read_component};
use crate::sandbox::Origin;
use crate::{Error, disk};

const PIN: &str = "@sha256:";
const OCI_SCHEME: &str = "oci://";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Source {
    File(PathBuf),
    /// `pin` is the digest that the component must have.
    Url {
        url: Url,
        pin: Option<String>,
    },
    /// Its digest, if it has one, is that of the artifact's manifest, as for any OCI client.
    Registry(Reference),
}

pub(super) struct Fetched {
    pub(super) component: Vec<u8>,
    pub(super) origin: Origin,
}

impl Source {
    /// A relative path is taken from `folder`. This makes no connection.
    pub(super) fn parse(written: &Path, folder: &Path) -> Result<Self, Error> {
        let file = folder.join(written);
        match written.to_str() {
            Some(text) if text.starts_with(OCI_SCHEME) => parse_reference(text).map(Self::Registry),
            Some(text) if text.contains("://") => parse_url(text),
            // A mistyped file name must not turn into a request.
            Some(text) if !file.exists() && names_a_host(text) && !text.ends_with(".wasm") => {
                parse_reference(text).map(Self::Registry)
            }
            _ => Ok(Self::File(file)),
        }
    }

    pub(super) fn is_pinned(&self) -> bool {
        match self {
            Self::File(_) => false,
            Self::Url { pin, .. } => pin.is_some(),
            Self::Registry(reference) => reference.digest().is_some(),
        }
    }

    /// Where its newest version is. Only a registry's version tag can move.
    pub(super) fn newest(self) -> Result<Self, Error> {
        match &self {
            Self::Registry(reference) => (Registry::open(reference))
                .and_then(|registry| registry.newest_version())
                .map(Self::Registry)
                .map_err(|error| error.about(format!("cannot list the versions of {self}"))),
            _ => Ok(self),
        }
    }

    /// The whole component, checked against any pin. Nothing is written to disk.
    pub(super) fn fetch(&self) -> Result<Fetched, Error> {
        let cannot_fetch = |error: Error| error.about(format!("cannot fetch {self}"));
        let (component, address, pinned) = match self {
            Self::File(file) => {
                let path = std::path::absolute(file).unwrap_or_else(|_| file.clone());
                (read_component(file)?, path.display().to_string(), path.display().to_string())
            }
            Self::Url { url, pin } => {
                let component = download::get(url).map_err(cannot_fetch)?;
                pin.iter().try_for_each(|pin| check_digest(url, &component, pin))?;
                let pinned = format!("{url}{PIN}{}", disk::sha256(&component));
                (component, self.to_string(), pinned)
            }
            Self::Registry(reference) => {
                let pulled = Registry::open(reference).and_then(|registry| registry.pull());
                let (component, pinned) = pulled.map_err(cannot_fetch)?;
                (component, format!("{OCI_SCHEME}{self}"), format!("{OCI_SCHEME}{pinned}"))
            }
        };
        Ok(Fetched { component, origin: Origin { address, pinned } })
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::File(file) => file.display().fmt(formatter),
            Self::Url { url, pin: None } => url.fmt(formatter),
            Self::Url { url, pin: Some(pin) } => write!(formatter, "{url}{PIN}{pin}"),
            Self::Registry(reference) => reference.fmt(formatter),
        }
    }
}

/// The registry must be written out, since other clients' default would be a host that nobody named.
pub(super) fn parse_reference(written: &str) -> Result<Reference, Error> {
    let text = written.strip_prefix(OCI_SCHEME).unwrap_or(written);
    let parsed = match names_a_host(text) {
        true => text.parse().map_err(Error::new),
        false => Err(Error::new("it does not start with a registry's host")),
    };
    parsed.map_err(|error| {
        error.about(format!("`{written}` is not an OCI reference")).with_hint(
            "write HOST/NAME:TAG with the name in lower case, and pin it with @sha256: and 64 hex digits",
        )
    })
}

fn names_a_host(text: &str) -> bool {
    text.split_once('/').is_some_and(|(first, _)| {
        let is_name =
            first.starts_with(char::is_alphanumeric) && first.ends_with(char::is_alphanumeric);
        is_name && (first.contains(['.', ':']) || first == "localhost")
    })
}

fn parse_url(text: &str) -> Result<Source, Error> {
    let (address, pin) = text.rsplit_once(PIN).map_or((text, None), |(url, pin)| (url, Some(pin)));
    let url = Url::parse(address).map_err(|error| Error::new(error).about("that is not a URL"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Error::new(
            "the URL holds a login, which would be stored and exported with it",
        )
        .with_hint("publish a private plugin to a registry, or download the file first"));
    }
    network::check_scheme(&url)?;
    if let Some(pin) = pin
        && (pin.len() != 64 || !pin.bytes().all(|byte| byte.is_ascii_hexdigit()))
    {
        return Err(Error::new(format!("the pin `{pin}` is not 64 hex digits")));
    }
    Ok(Source::Url { url, pin: pin.map(str::to_ascii_lowercase) })
}

pub(super) fn check_digest(
    source: impl std::fmt::Display,
    component: &[u8],
    expected: &str,
) -> Result<(), Error> {
    let digest = disk::sha256(component);
    if digest.eq_ignore_ascii_case(expected.trim()) {
        return Ok(());
    }
    Err(Error::new(format!("the SHA-256 digest of {source} is {digest}, not {expected}"))
        .with_hint("it is not the file that was published; get it again"))
}

fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > LARGEST_COMPONENT_MIB << 20 {
        return Err(Error::new(format!("it is over the limit of {LARGEST_COMPONENT_MIB} MiB")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Source, Error> {
        Source::parse(Path::new(text), Path::new(""))
    }

    #[test]
    fn only_what_names_a_host_is_remote() {
        for file in [
            "todos",
            "todos:1",
            "acme/todos:1",
            "./a.b/todos",
            "../todos",
            "v1.2/todos.wasm",
            "C:/todos",
        ] {
            assert_eq!(parse(file), Ok(Source::File(file.into())));
        }
        for reference in
            ["registry.example/acme/todos:1.0.0", "localhost/todos", "oci://localhost:5000/a.wasm"]
        {
            assert!(matches!(parse(reference), Ok(Source::Registry(_))), "{reference}");
        }
        assert!(parse("oci://acme/todos").unwrap_err().message.contains("a registry's host"));
    }

    #[test]
    fn plain_http_is_for_loopback_alone() {
        for host in ["localhost:8000", "127.0.0.1", "127.8.8.8", "[::1]:8000"] {
            assert!(parse(&format!("http://{host}/a.wasm")).is_ok(), "{host}");
        }
        for host in
            ["plugins.example", "localhost.example", "127.0.0.1.example", "192.0.2.1", "0.0.0.0"]
        {
            let error = parse(&format!("http://{host}/a.wasm")).unwrap_err();
            assert!(error.message.contains("plain HTTP"), "{error}");
            assert!(parse(&format!("https://{host}/a.wasm")).is_ok());
        }
    }

    #[test]
    fn a_faulty_address_says_what_is_wrong() {
        for (text, cause) in [
            ("https://plugins.example/a.wasm@sha256:abc", "not 64 hex digits"),
            ("https://ada:secret@plugins.example/a.wasm", "holds a login"),
            ("ftp://plugins.example/a.wasm", "not an https:// URL"),
            ("registry.example/Todos", "not an OCI reference"),
            ("registry.example/todos@sha256:abc", "not an OCI reference"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.message.contains(cause) && !error.message.contains("secret"), "{error}");
        }
    }
}
