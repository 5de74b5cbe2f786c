//! Pushes and pulls components in the CNCF's layout for wasm in OCI registries.

use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind};

use oci_client::client::{Config, ImageLayer};
use oci_client::errors::{OciDistributionError, OciErrorCode};
use oci_client::manifest::{OCI_IMAGE_MEDIA_TYPE, OciImageManifest, OciManifest};
use oci_client::secrets::RegistryAuth;
use oci_client::{Client, Reference, annotations};
use serde_json::json;

use super::registry_access::{client_config, stored_login};
use super::{check_size, network};
use crate::session::Descriptor;
use crate::{Error, disk};

const CONFIG_TYPE: &str = "application/vnd.wasm.config.v0+json";
const LAYER_TYPE: &str = "application/wasm";
const TAGS_IN_A_PAGE: usize = 1000;
const MOST_PAGES: usize = 50;
const LONGEST_DESCRIPTION: usize = 500;

/// A component, and what its artifact says about it.
pub(in crate::cli) struct Artifact<'a> {
    pub(in crate::cli) component: Vec<u8>,
    pub(in crate::cli) descriptor: &'a Descriptor,
    pub(in crate::cli) imports: Vec<String>,
    pub(in crate::cli) exports: Vec<String>,
}

/// A client for one reference.
pub(in crate::cli) struct Registry {
    reference: Reference,
    client: Client,
    runtime: tokio::runtime::Runtime,
    auth: RegistryAuth,
    /// What to tell a user whom the registry turns away.
    login_hint: String,
}

impl Registry {
    pub(in crate::cli) fn open(reference: &Reference) -> Result<Self, Error> {
        // The OCI client panics where this returns an error, as on a system with no certificates.
        network::client_builder().build().map_err(network::explain)?;
        let (auth, login_hint) = stored_login(reference.registry());
        Ok(Self {
            reference: reference.clone(),
            client: Client::try_from(client_config(reference)).map_err(Error::new)?,
            runtime: network::runtime()?,
            auth,
            login_hint,
        })
    }

    /// The component, and the reference with its digest.
    pub(super) fn pull(&self) -> Result<(Vec<u8>, String), Error> {
        let (manifest, digest) =
            self.wait(self.client.pull_manifest(&self.reference, &self.auth))?;
        let layer = match &manifest {
            OciManifest::Image(OciImageManifest { layers, .. })
                if layers.len() == 1 && layers[0].media_type == LAYER_TYPE =>
            {
                &layers[0]
            }
            _ => {
                return Err(Error::new("it is not a wasm artifact").with_hint(format!(
                    "a plugin's artifact has one layer, of type {LAYER_TYPE}"
                )));
            }
        };
        let size = u64::try_from(layer.size).unwrap_or(u64::MAX);
        check_size(size)?;
        // A buffer of the declared size ends a download that runs past it. Giving only the digest
        // keeps the client from following the layer's own URLs to other hosts.
        let mut component = vec![0; size as usize];
        let mut buffer = Cursor::new(&mut component[..]);
        self.wait(self.client.pull_blob(&self.reference, layer.digest.as_str(), &mut buffer))?;
        if buffer.position() != size {
            return Err(Error::new("it is shorter than its manifest says"));
        }
        Ok((component, self.pinned(self.reference.digest().unwrap_or(&digest))))
    }

    /// Pushes the artifact under the reference's tag and these others, and returns the reference
    /// with its digest.
    pub(in crate::cli) fn push(
        &self,
        artifact: Artifact<'_>,
        other_tags: &[&str],
    ) -> Result<String, Error> {
        let (layer, config, manifest) = artifact.into_parts();
        let body = serde_json::to_vec(&manifest).map_err(Error::new)?;
        let digest = format!("sha256:{}", disk::sha256(&body));
        let (client, reference) = (&self.client, &self.reference);
        self.wait(async {
            client.auth(reference, &self.auth, oci_client::RegistryOperation::Push).await?;
            client.push_blob(reference, layer.data, &manifest.layers[0].digest).await?;
            client.push_blob(reference, config.data, &manifest.config.digest).await?;
            for tag in reference.tag().iter().chain(other_tags) {
                let media_type = reqwest::header::HeaderValue::from_static(OCI_IMAGE_MEDIA_TYPE);
                client.push_manifest_raw(&self.with_tag(tag), body.clone(), media_type).await?;
            }
            Ok(())
        })?;
        Ok(self.pinned(&digest))
    }

    /// If the tag is a version such as `1.2.0`, the highest such tag. Any other tag stays.
    pub(super) fn newest_version(&self) -> Result<Reference, Error> {
        let Some(current) = self.reference.tag().filter(|tag| version_numbers(tag).is_some())
        else {
            return Ok(self.reference.clone());
        };
        let (mut newest, mut last) = (current.to_owned(), None::<String>);
        for _ in 0..MOST_PAGES {
            let page = self.client.list_tags(
                &self.reference,
                &self.auth,
                Some(TAGS_IN_A_PAGE),
                last.as_deref(),
            );
            let tags = self.wait(page)?.tags;
            // Some registries ignore `last`, and send the same page again.
            if tags.is_empty() || tags.last() == last.as_ref() {
                break;
            }
            last = tags.last().cloned();
            for tag in tags {
                if version_numbers(&tag) > version_numbers(&newest) {
                    newest = tag;
                }
            }
        }
        Ok(self.with_tag(&newest))
    }

    fn with_tag(&self, tag: &str) -> Reference {
        let (registry, repository) = (self.reference.registry(), self.reference.repository());
        Reference::with_tag(registry.to_owned(), repository.to_owned(), tag.to_owned())
    }

    fn pinned(&self, digest: &str) -> String {
        let whole = self.reference.whole();
        format!("{}@{digest}", whole.split('@').next().unwrap_or_default())
    }

    fn wait<T>(
        &self,
        request: impl Future<Output = Result<T, OciDistributionError>>,
    ) -> Result<T, Error> {
        use OciDistributionError as Failure;
        let turned_away = || Error::new("the registry refused access").with_hint(&self.login_hint);
        self.runtime.block_on(request).map_err(|failure| match failure {
            Failure::UnauthorizedError { .. }
            | Failure::AuthenticationFailure(_)
            | Failure::ServerError { code: 401 | 403, .. } => turned_away(),
            Failure::RegistryError { envelope, .. } => match envelope.errors.first() {
                Some(error)
                    if matches!(error.code, OciErrorCode::Denied | OciErrorCode::Unauthorized) =>
                {
                    turned_away()
                }
                Some(error)
                    if matches!(
                        error.code,
                        OciErrorCode::ManifestUnknown | OciErrorCode::NameUnknown
                    ) =>
                {
                    Error::new("the registry has no artifact with that name and tag or digest")
                }
                _ => Error::new(format!("the registry answered: {:.300}", envelope.to_string())),
            },
            Failure::ServerError { code, message, .. } => {
                Error::new(format!("the registry answered {code}: {message:.300}"))
            }
            Failure::DigestError(error) => {
                Error::new(error).about("what came does not have its digest")
            }
            Failure::IoError(error) if error.kind() == ErrorKind::WriteZero => {
                Error::new("it is longer than its manifest says")
            }
            Failure::RequestError(error) => network::explain(error),
            other => Error::new(other),
        })
    }
}

impl Artifact<'_> {
    fn into_parts(self) -> (ImageLayer, Config, OciImageManifest) {
        let annotation = |key: &str, value: &str| (key.to_owned(), value.to_owned());
        // `oras pull` writes only the layers that have a title, and names the file after it.
        let file = format!("{}.wasm", self.descriptor.name);
        let title = [annotation(annotations::ORG_OPENCONTAINERS_IMAGE_TITLE, &file)];
        let layer = ImageLayer::new(self.component, LAYER_TYPE.to_owned(), Some(title.into()));
        let config = json!({
            "created": format!("{:.0}", jiff::Timestamp::now()),
            "architecture": "wasm",
            "os": "wasip2",
            "layerDigests": [layer.sha256_digest()],
            "component": { "imports": self.imports, "exports": self.exports },
        });
        let config = Config::new(config.to_string(), CONFIG_TYPE.to_owned(), None);
        let purpose = format!("{:.LONGEST_DESCRIPTION$}", self.descriptor.purpose);
        let mut about = BTreeMap::from([annotation(
            annotations::ORG_OPENCONTAINERS_IMAGE_DESCRIPTION,
            &purpose,
        )]);
        about.extend(
            self.descriptor
                .version()
                .map(|it| annotation(annotations::ORG_OPENCONTAINERS_IMAGE_VERSION, it)),
        );
        let mut manifest =
            OciImageManifest::build(std::slice::from_ref(&layer), &config, Some(about));
        manifest.media_type = Some(OCI_IMAGE_MEDIA_TYPE.to_owned());
        (layer, config, manifest)
    }
}

/// `1.2.0` and `v1.2.0` have them. `1.2`, `latest` and `1.2.0-rc1` do not.
fn version_numbers(tag: &str) -> Option<[u64; 3]> {
    let parts = tag.strip_prefix('v').unwrap_or(tag).split('.');
    parts.map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}
