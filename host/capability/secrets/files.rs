//! The files in which common tools keep credentials.

/// Endings that editors and people give to a copy of a file.
const COPY_ENDINGS: &[&str] = &["~", ".bak", ".backup", ".old", ".orig", ".save", ".local"];
const SSH_KEYS: &[&str] = &["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const DATA_EXTENSIONS: &[&str] =
    &["", "json", "yaml", "yml", "toml", "ini", "cfg", "conf", "properties", "xml", "csv", "txt"];
const PUBLIC_BLOCKS: &[&str] = &["CERTIFICATE", "PUBLIC KEY", "X509 CRL", "DH PARAMETERS"];
/// A longer file is more than a key, so it is read, and any key in it is masked.
const LONGEST_KEY_FILE: usize = 128 * 1024;

/// Whether a path names a credential file, in any letter case.
pub(super) fn is_credential_path(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let (folders, mut name) = path.rsplit_once('/').unwrap_or(("", &path));
    while let Some(original) = COPY_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)) {
        name = original;
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let folder = folders.rsplit('/').next().unwrap_or_default();
    let file = File { folders, folder, name, stem, extension };
    !is_template_word(extension)
        && (file.holds_variables()
            || file.has_a_tools_name()
            || file.has_a_secret_extension()
            || file.is_in_a_tools_folder()
            || file.is_named_for_secrets())
}

/// Whether a file is a private key or a service account's.
///
/// Source code that merely mentions a key's header is not one. A `.pem` or `.key` file is one
/// unless it shows itself to be a certificate or a public key.
pub(super) fn is_key_file(path: &str, text: &str) -> bool {
    if text.len() > LONGEST_KEY_FILE {
        return false;
    }
    let text = text.trim_start();
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_key_header =
        || text.lines().any(|line| line.starts_with("-----BEGIN ") && line.contains("PRIVATE KEY"));
    if ["pem", "key"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        let is_public =
            text.contains("-----BEGIN ") && PUBLIC_BLOCKS.iter().any(|kind| text.contains(kind));
        return !is_public || text.contains("PRIVATE KEY");
    }
    (text.starts_with('{') && text.contains("\"private_key\"") && text.contains("PRIVATE KEY-----"))
        || (text.starts_with("-----BEGIN ") && has_key_header())
        || text.starts_with("PuTTY-User-Key-File-")
}

/// The parts of a path, in lower case.
struct File<'a> {
    folders: &'a str,
    /// The innermost of `folders`.
    folder: &'a str,
    name: &'a str,
    stem: &'a str,
    extension: &'a str,
}

impl File<'_> {
    /// `.env.production`, `prod.env`, `.envrc`.
    fn holds_variables(&self) -> bool {
        let is_variant = |base: &str| {
            let rest = self.name.strip_prefix(base);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '-', '_']))
        };
        let is_env = is_variant(".env")
            || (is_variant(".envrc") && self.extension != "md")
            || is_variant(".dev.vars")
            || self.extension == "env"
            || (self.stem.ends_with(".env") && is_stage(self.extension));
        is_env && !self.is_template()
    }

    #[rustfmt::skip]
    fn has_a_tools_name(&self) -> bool {
        let is_ssh_key =
            self.extension.is_empty() && SSH_KEYS.iter().any(|key| self.name.starts_with(key));
        is_ssh_key || matches!(
            self.name,
            // Logins to servers and databases.
            ".netrc" | "_netrc" | ".authinfo" | ".git-credentials" | ".gitcookies" | ".htpasswd"
            | "htpasswd" | ".htdigest" | ".pgpass" | "pgpass.conf" | ".pg_service.conf" | ".my.cnf"
            | ".mylogin.cnf" | ".msmtprc" | ".fetchmailrc" | ".smbcredentials" | ".ftpconfig"
            | "sftp-config.json" | ".erlang.cookie"
            // Package registries.
            | ".npmrc" | ".pypirc" | ".dockercfg" | ".dockerconfigjson" | "settings-security.xml"
            // Clouds and deployment.
            | "credentials" | ".credentials" | "kubeconfig" | ".s3cfg" | ".boto" | ".passwd-s3fs"
            | "rclone.conf" | ".rclone.conf" | ".terraformrc" | "terraform.rc"
            | "credentials.tfrc.json" | ".vault-token" | ".vault_pass" | ".vault-pass"
            | ".vault_password" | ".vault_pass.txt" | "vault_pass.txt" | ".databrickscfg"
            | ".sentryclirc" | "accesstokens.json" | "msal_token_cache.json"
            // Applications.
            | ".secret" | ".secrets" | ".flaskenv" | ".renviron" | "wp-config.php"
            | "local.settings.json" | "key.properties" | "keystore.properties"
            // What was typed into a shell.
            | ".bash_history" | ".zsh_history" | ".psql_history" | ".mysql_history"
            | ".python_history" | ".rediscli_history"
        )
    }

    #[rustfmt::skip]
    fn has_a_secret_extension(&self) -> bool {
        let is_secret = matches!(
            self.extension,
            "p8" | "p12" | "pfx" | "pkcs8" | "pkcs12" | "jks" | "jceks" | "keystore" | "ppk" | "kdb"
            | "kdbx" | "keytab" | "ovpn" | "kubeconfig" | "publishsettings" | "tfstate" | "tfvars"
        );
        // `terraform.tfstate.1712345678`, `prod.tfvars.json`
        let is_terraform_data = (self.stem.ends_with(".tfstate") || self.stem.ends_with(".tfvars"))
            && (self.is_data() || self.extension.bytes().all(|byte| byte.is_ascii_digit()));
        (is_secret || is_terraform_data) && !self.is_template()
    }

    /// Ordinary names that hold credentials in one tool's folder.
    fn is_in_a_tools_folder(&self) -> bool {
        let is_named = match self.name {
            "config" => matches!(self.folder, ".aws" | ".kube" | ".oci" | ".snowsql" | ".bundle"),
            "config.json" => self.folder == ".docker",
            "auth.json" => {
                matches!(self.folder, "" | ".composer" | "composer" | "containers" | ".codex")
            }
            "hosts.yml" => self.folder == "gh",
            "hub" => self.folder == ".config",
            "settings.xml" => self.folder == ".m2",
            "gradle.properties" => self.folder == ".gradle",
            "profiles.yml" => self.folder == ".dbt",
            "sftp.json" => self.folder == ".vscode",
            "token" => self.folder == "huggingface",
            "shadow" => self.folder == "etc",
            _ => false,
        };
        let is_public = self.extension == "pub"
            || matches!(self.name, "config" | "known_hosts" | "authorized_keys");
        let is_private_folder = |folder| match folder {
            ".gnupg" | ".secrets" => true,
            ".ssh" => !is_public,
            ".aws" => self.folder == "cache",
            _ => false,
        };
        is_named || self.folders.split('/').any(is_private_folder)
    }

    /// Data whose name says what it is: `secrets.prod.yaml`, `client_secret_12.json`,
    /// `secrets/db_password.txt`. Source, such as `credentials.py`, is not.
    fn is_named_for_secrets(&self) -> bool {
        // Helm's templates and CI workflows take their values from elsewhere.
        if !self.is_data() || matches!(self.folder, "templates" | "workflows") {
            return false;
        }
        let first = self.stem.trim_start_matches('.').split('.').next().unwrap_or_default();
        let last = self.stem.rsplit(['.', '-', '_']).next().unwrap_or_default();
        let is_word = |word| matches!(word, "secret" | "secrets" | "credentials" | "kubeconfig");
        let is_google_key = self.extension == "json"
            && ["client_secret", "service-account", "service_account", "serviceaccountkey"]
                .iter()
                .any(|start| first.starts_with(start));
        let is_mounted_secret = self.folder == "secrets"
            && matches!(self.extension, "" | "txt")
            && ["pass", "token", "key", "secret"].iter().any(|word| self.stem.contains(word));
        // With no extension, `rotate-secrets` is more likely a script.
        let is_named =
            !self.extension.is_empty() && (is_word(first) || is_word(last) || last == "accesskeys");
        (is_named || is_google_key || is_mounted_secret)
            && !self.is_template()
            && !self.stem.ends_with(".schema")
    }

    fn is_data(&self) -> bool {
        DATA_EXTENSIONS.contains(&self.extension)
    }

    fn is_template(&self) -> bool {
        self.name.split(['.', '-', '_']).any(is_template_word)
    }
}

fn is_template_word(word: &str) -> bool {
    matches!(word, "example" | "sample" | "template")
}

fn is_stage(word: &str) -> bool {
    matches!(word, "dev" | "development" | "test" | "staging" | "prod" | "production")
}
