//! How a registry is reached: by which protocol and proxy, and with which login.

use docker_credential::{CredentialRetrievalError, DockerCredential};
use oci_client::Reference;
use oci_client::client::{ClientConfig, ClientProtocol};
use oci_client::secrets::RegistryAuth;
use reqwest::Url;

use super::network;

/// Nothing can listen on port 0.
const CLOSED_PROXY: &str = "http://127.0.0.1:0";
const LOOPBACK: &str = "localhost,127.0.0.0/8,::1";

pub(super) fn client_config(reference: &Reference) -> ClientConfig {
    let variable = |name: &str| {
        let value = std::env::var(name).or_else(|_| std::env::var(name.to_lowercase()));
        value.ok().filter(|value| !value.is_empty())
    };
    let https_proxy = variable("HTTPS_PROXY").or_else(|| variable("ALL_PROXY"));
    let no_proxy = match (&https_proxy, variable("NO_PROXY")) {
        (Some(_), Some(hosts)) => format!("{LOOPBACK},{hosts}"),
        _ => LOOPBACK.to_owned(),
    };
    ClientConfig {
        protocol: protocol(reference),
        // The client follows a registry's redirects and login URLs to any host, and has no hook for
        // refusing one. With this proxy, plain HTTP fails for every host that `no_proxy` lacks.
        http_proxy: Some(CLOSED_PROXY.to_owned()),
        https_proxy,
        no_proxy: Some(no_proxy),
        // Some registries take no upload in chunks.
        use_monolithic_push: true,
        connect_timeout: Some(network::LONGEST_SILENCE),
        read_timeout: Some(network::LONGEST_SILENCE),
        user_agent: network::USER_AGENT,
        ..ClientConfig::default()
    }
}

fn protocol(reference: &Reference) -> ClientProtocol {
    match Url::parse(&format!("http://{}", reference.registry())) {
        Ok(url) if network::is_loopback(&url) => ClientProtocol::Http,
        _ => ClientProtocol::Https,
    }
}

/// What `docker login` stored, and what to tell a user whom the registry then turns away. A public
/// artifact needs no login, so a missing or broken one is no error yet.
pub(super) fn stored_login(registry: &str) -> (RegistryAuth, String) {
    // Docker keeps the login for its own registry under this address.
    let key = if registry == "docker.io" { "https://index.docker.io/v1/" } else { registry };
    let (auth, state) = match docker_credential::get_credential(key) {
        Ok(DockerCredential::UsernamePassword(user, password)) => {
            let state = format!("the stored login of `{user}` was used");
            (RegistryAuth::Basic(user, password), state)
        }
        Ok(DockerCredential::IdentityToken(_)) => (
            RegistryAuth::Anonymous,
            "the stored login is an identity token, and sleuth needs a password".to_owned(),
        ),
        // Its output is left out, since a helper may print a secret.
        Err(CredentialRetrievalError::HelperFailure { helper, .. }) => {
            (RegistryAuth::Anonymous, format!("the credential helper `{helper}` gave no login"))
        }
        Err(_) => {
            (RegistryAuth::Anonymous, "no login was found in Docker's config.json".to_owned())
        }
    };
    (auth, format!("{state}; run `docker login {registry}` or `oras login {registry}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_registry_on_this_machine_gets_plain_http() {
        let protocol_for = |host: &str| protocol(&format!("{host}/todos").parse().unwrap());
        for host in ["localhost", "localhost:5000", "127.0.0.1:5000"] {
            assert_eq!(protocol_for(host), ClientProtocol::Http);
        }
        for host in
            ["registry.example", "registry.example:80", "localhost.example", "192.0.2.1:5000"]
        {
            assert_eq!(protocol_for(host), ClientProtocol::Https);
        }
    }

    /// With loopback taken off the exceptions, the test's own listener stands for any other host.
    #[test]
    fn plain_http_to_a_host_that_is_no_exception_makes_no_connection() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let reference = format!("{}/todos", listener.local_addr().unwrap()).parse().unwrap();
        let config = ClientConfig { no_proxy: None, ..client_config(&reference) };
        network::client_builder().build().unwrap();
        let client = oci_client::Client::try_from(config).unwrap();
        let pull = client.pull_manifest(&reference, &RegistryAuth::Anonymous);
        assert!(network::runtime().unwrap().block_on(pull).is_err());
        assert!(listener.accept().is_err());
    }
}
