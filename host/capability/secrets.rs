//! Which files hold secrets. Every capability asks here, for files on disk and in history alike.

/// Whether plugins may see secret files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Secrets {
    Hidden,
    Shown,
}

const NAMES: &[&str] = &[".netrc", "_netrc", ".npmrc", ".pypirc", ".git-credentials", ".pgpass"];
const KEY_STORES: &[&str] = &["p12", "pfx", "jks", "keystore", "ppk", "kdbx"];
const SSH_KEYS: &[&str] = &["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const ENV_TEMPLATES: &[&str] = &["example", "sample", "template"];
/// No key file is longer than this, so the content check costs a large file nothing.
pub(super) const LONGEST_KEY_FILE: usize = 256 * 1024;

impl Secrets {
    /// Whether a file is withheld for its name.
    pub(crate) fn hides_path(self, path: &str) -> bool {
        if self == Self::Shown {
            return false;
        }
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_env = name == ".env" || name.starts_with(".env.");
        (is_env && !ENV_TEMPLATES.contains(&extension))
            || NAMES.contains(&name.as_str())
            || KEY_STORES.contains(&extension)
            || SSH_KEYS.contains(&name.as_str())
    }

    /// Whether a file is withheld for its content: a private key, whatever it is called.
    ///
    /// Source code that merely mentions a key's header is not one, so the header must open a line
    /// of a PEM file, or be the value of a JSON credential's `private_key`.
    pub(crate) fn hides_text(self, path: &str, text: &str) -> bool {
        if self == Self::Shown || text.len() > LONGEST_KEY_FILE {
            return false;
        }
        let text = text.trim_start();
        if text.starts_with('{') {
            return text.contains("\"private_key\"") && text.contains("PRIVATE KEY-----");
        }
        let is_pem =
            text.starts_with("-----BEGIN ") || path.ends_with(".pem") || path.ends_with(".key");
        is_pem
            && text
                .lines()
                .any(|line| line.starts_with("-----BEGIN ") && line.contains("PRIVATE KEY"))
    }
}

#[cfg(test)]
mod tests {
    use super::Secrets::{Hidden, Shown};

    #[test]
    fn names() {
        for path in [".env", "a/.env.local", "a/.ENV", ".npmrc", "keys/id_rsa", "app.p12"] {
            assert!(Hidden.hides_path(path), "{path}");
            assert!(!Shown.hides_path(path), "{path}");
        }
        for path in [".env.example", ".env.local.sample", "id_rsa.pub", "src/env.rs", ".envrc.md"] {
            assert!(!Hidden.hides_path(path), "{path}");
        }
    }

    #[test]
    fn contents() {
        let key = "-----BEGIN OPENSSH PRIVATE KEY-----\nabc\n";
        assert!(Hidden.hides_text("deploy", key));
        assert!(Hidden.hides_text("both.pem", &format!("Bag Attributes\n{key}")));
        assert!(
            Hidden.hides_text("sa.json", r#"{"private_key": "-----BEGIN PRIVATE KEY-----\n"}"#)
        );
        assert!(!Hidden.hides_text("cert.pem", "-----BEGIN CERTIFICATE-----\nabc\n"));
        assert!(!Hidden.hides_text("pem.py", "HEADER = '-----BEGIN PRIVATE KEY-----'\n"));
    }
}
