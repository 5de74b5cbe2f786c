//! Downloads a component from a URL.

use reqwest::Url;
use reqwest::redirect::Policy;

use super::{check_size, network};
use crate::Error;

const MOST_REDIRECTS: usize = 10;

pub(super) fn get(url: &Url) -> Result<Vec<u8>, Error> {
    // Code hosts serve a release's files by redirect.
    let redirects =
        Policy::custom(|attempt| match check_redirect(attempt.previous(), attempt.url()) {
            Ok(()) => attempt.follow(),
            Err(error) => attempt.error(error),
        });
    let mut builder = network::client_builder().redirect(redirects);
    if network::is_loopback(url) {
        builder = builder.no_proxy();
    }
    let client = builder.build().map_err(network::explain)?;
    network::runtime()?.block_on(async {
        let mut response = client.get(url.clone()).send().await.map_err(network::explain)?;
        if !response.status().is_success() {
            return Err(Error::new(format!("the server answered {}", response.status())));
        }
        check_size(response.content_length().unwrap_or(0))?;
        let mut component = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(network::explain)? {
            check_size((component.len() + chunk.len()) as u64)?;
            component.extend_from_slice(&chunk);
        }
        Ok(component)
    })
}

fn check_redirect(previous: &[Url], next: &Url) -> Result<(), Error> {
    if previous.len() > MOST_REDIRECTS {
        return Err(Error::new(format!("it redirects more than {MOST_REDIRECTS} times")));
    }
    if network::is_loopback(next) && !previous.iter().all(network::is_loopback) {
        return Err(Error::new(format!("it redirects from another machine to {next}")));
    }
    network::check_scheme(next).map_err(|error| error.about("it redirects"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_leads_neither_to_plain_http_nor_into_this_machine() {
        let check =
            |from: &str, to: &str| check_redirect(&[from.parse().unwrap()], &to.parse().unwrap());
        assert_eq!(check("https://a.example", "https://b.example"), Ok(()));
        assert_eq!(check("http://localhost/a", "http://localhost/b"), Ok(()));
        for (from, to, cause) in [
            ("https://a.example", "http://a.example", "plain HTTP"),
            ("http://localhost", "http://a.example", "plain HTTP"),
            ("https://a.example", "http://localhost", "from another machine"),
        ] {
            assert!(check(from, to).unwrap_err().message.contains(cause), "{to}");
        }
    }
}
