//! What all requests share: a client, and a way to wait for one from ordinary code.

use std::net::IpAddr;
use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, Url};

use crate::Error;
use crate::capability::Deadline;

const BETWEEN_DEADLINE_CHECKS: Duration = Duration::from_millis(10);

pub(crate) fn client(url: &Url, redirects: Policy) -> Result<Client, Error> {
    // It fails only if a program that embeds sleuth has chosen a provider already.
    #[allow(deprecated, reason = "the post-quantum alternative needs a long C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut http = Client::builder().redirect(redirects);
    if url.scheme() == "http" {
        // The system's certificates are slow to load, and a container may have none.
        http = http.tls_certs_only([]);
    }
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    if host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback()) {
        http = http.no_proxy();
    }
    http.build().map_err(|error| Error::new(root_cause(&error)))
}

/// Waits for `work`, unless the deadline passes first.
pub(crate) fn block_on<T: Send>(
    deadline: &Deadline,
    work: impl Future<Output = Result<T, Error>> + Send,
) -> Result<T, Error> {
    let time = deadline.time_left();
    let stopped = async {
        while !deadline.has_passed() {
            tokio::time::sleep(BETWEEN_DEADLINE_CHECKS).await;
        }
        if deadline.is_cancelled() {
            return Error::new("it was cancelled");
        }
        Error::new(format!("it did not finish within {:.0} s", time.as_secs_f32()))
    };
    let wait = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(Error::new)?;
        let ending = runtime.block_on(async {
            tokio::select! {
                biased;
                error = stopped => Err(error),
                ending = work => ending,
            }
        });
        // A look-up of the host's name cannot be interrupted, so it is not waited for.
        runtime.shutdown_background();
        ending
    };
    // On a thread of its own, since the caller's may belong to another async runtime.
    std::thread::scope(|scope| scope.spawn(wait).join())
        .unwrap_or_else(|_| Err(Error::new("the client failed")))
}

pub(crate) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
