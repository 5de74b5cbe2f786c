//! What downloads and registries share: which addresses may be used, and how long to wait.

use std::net::IpAddr;
use std::time::Duration;

use reqwest::{Client, ClientBuilder, Url};

use crate::Error;

/// For a connection, and then for each part of a reply.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(60);
pub(super) const USER_AGENT: &str = concat!("sleuth/", env!("CARGO_PKG_VERSION"));

pub(super) fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Anyone on the way could replace what comes over plain HTTP, so it must not leave the machine.
pub(super) fn check_scheme(url: &Url) -> Result<(), Error> {
    match url.scheme() {
        "https" => Ok(()),
        "http" if is_loopback(url) => Ok(()),
        "http" => {
            Err(Error::new(format!("{url} is plain HTTP, which is accepted only for this machine"))
                .with_hint("use an https:// URL"))
        }
        _ => Err(Error::new(format!("{url} is not an https:// URL"))),
    }
}

pub(super) fn client_builder() -> ClientBuilder {
    // It fails only if a provider has been chosen already.
    #[allow(deprecated, reason = "the post-quantum alternative needs a long C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .user_agent(USER_AGENT)
        .connect_timeout(LONGEST_SILENCE)
        .read_timeout(LONGEST_SILENCE)
}

pub(super) fn runtime() -> Result<tokio::runtime::Runtime, Error> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::new)
}

/// The outer errors say only that a request failed.
pub(super) fn explain(error: reqwest::Error) -> Error {
    if let Some(Err(refusal)) = error.url().map(check_scheme) {
        return refusal;
    }
    let is_cut_short = error.is_body() || error.is_decode();
    let error = anyhow::Error::new(error);
    let cause = error.root_cause().downcast_ref().cloned();
    let cause = cause.unwrap_or_else(|| Error::new(error.root_cause()));
    if is_cut_short { cause.about("the download was interrupted") } else { cause }
}
