//! Secrets here are put together at run time, so that no scanner takes this file to hold one.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Secrets::{Hidden, Shown};

/// Letters and digits that look random.
pub(crate) fn random(length: usize) -> String {
    let alphabet: Vec<_> = ('a'..='z').chain('A'..='Z').chain('0'..='9').collect();
    (0..length).map(|at| alphabet[(at * 37 + at / 62 + 5) % 62]).collect()
}

pub(crate) fn token() -> String {
    format!("{}_{}", "ghp", random(36))
}

/// The header, the lines of base64 and the footer of a key.
pub(crate) fn key_lines(kind: &str) -> Vec<String> {
    let edge = |word: &str| format!("-----{word} {kind}-----");
    vec![edge("BEGIN"), random(64), format!("+/{}", random(62)), "Zq8=".into(), edge("END")]
}

/// In `template`, `§` stands for the secret, and all the rest must be left as it is.
#[track_caller]
fn assert_masks(template: &str, secret: &str) {
    let text = template.replace('§', secret);
    assert_eq!(Hidden.mask(&text), template.replace('§', &"*".repeat(secret.len())));
    assert_eq!(Shown.mask(&text), text);
}

#[test]
fn credential_files_are_known_in_any_case() {
    let paths = ".env a/.env.local .env-prod prod.env app.env.production .envrc .envrc.private \
        .env.bak .npmrc .npmrc~ keys/id_rsa id_ed25519_sk .ssh/work app.p12 AuthKey_1.p8 \
        .aws/credentials home/.aws/sso/cache/a.json .kube/config ci.kubeconfig kubeconfig.yaml \
        .docker/config.json infra/terraform.tfstate terraform.tfstate.backup a.tfstate.1712 \
        prod.tfvars a.auto.tfvars.json .cargo/credentials.toml .gem/credentials auth.json \
        .config/gh/hosts.yml .m2/settings.xml config/secrets.yml secrets.prod.yaml db-secret.yaml \
        application_default_credentials.json client_secret_12.apps.json dev_accessKeys.csv \
        secrets/db_password.txt .gnupg/private-keys-v1.d/a .htpasswd .vault-token wp-config.php";
    for path in paths.split_whitespace() {
        assert!(Hidden.hides_path(path) && Hidden.hides_path(&path.to_uppercase()), "{path}");
        assert!(!Shown.hides_path(path), "{path}");
    }
}

#[test]
fn source_and_templates_are_not_credential_files() {
    let paths = ".env.example .env.local.sample example.env .envrc.md src/env.rs vite.env.ts \
        id_rsa.pub id_rsa_test.go .ssh/config app/credentials.py secrets/mod.rs secrets/Makefile \
        docs/secrets.md secrets.example.yml chart/templates/secret.yaml bin/rotate-secrets \
        .github/workflows/scan-secrets.yml locales/en/auth.json config src/config.json \
        terraform.tfvars.example main.tf gradle.properties .environment.py";
    for path in paths.split_whitespace() {
        assert!(!Hidden.hides_path(path), "{path}");
    }
}

#[test]
fn key_files_are_known_by_their_content() {
    let (key, certificate) =
        (key_lines("OPENSSH PRIVATE KEY").join("\n"), key_lines("CERTIFICATE").join("\n"));
    assert!(Hidden.hides_text("deploy", &key));
    assert!(Hidden.hides_text("BOTH.PEM", &format!("Bag Attributes\n{certificate}\n{key}")));
    assert!(Hidden.hides_text("config/master.key", &random(32)));
    assert!(Hidden.hides_text("sa.json", &format!(r#"{{"private_key": {key:?}}}"#)));
    assert!(!Hidden.hides_text("cert.pem", &certificate));
    assert!(!Hidden.hides_text("pem.py", &format!("KEY = {key:?}\n")));
}

#[test]
fn a_token_keeps_only_its_prefix() {
    let prefixes = "ghp_ github_pat_ glpat- xoxb- sk- sk_live_ AIza npm_ hf_ pypi-Ag SG. hvs. \
        dop_v1_ https://hooks.slack.com/services/ LS0tLS1CRUdJTiBQUklWQVRF";
    let places = ["¶", "A = \"¶\"\r\n", "é¶.", "https://host/a/¶?b", r#""a\n¶""#, "?a%3D¶&b"];
    for prefix in prefixes.split_whitespace() {
        for place in places.into_iter().chain(["\x1b[1;32m¶\x1b[0m", "MY_TOKEN_¶ "]) {
            // A token is found wherever it lies in the blocks that are examined.
            for indent in [0, 30, 44, 45, 63] {
                let template = " ".repeat(indent) + &place.replace('¶', &format!("{prefix}§"));
                assert_masks(&template, &random(66));
            }
        }
    }
    assert_masks("id: AKIA§", &random(16).to_uppercase());
    assert_masks("(eyJ§)", &format!("{0}.eyJ{0}.{0}", random(20)));
    assert_masks("/bot123456789:§/getMe", &format!("AA{}", random(33)));
    assert_masks("<§>", &format!("abc8Q~{}", random(34)));
}

#[test]
fn a_random_value_of_a_secret_name_is_masked() {
    for template in [
        "aws_secret_access_key = §\n",
        r#"{"apiKey": "§"}"#,
        "AccountName=a;AccountKey=§==;",
        "curl -H 'Authorization: Bearer §'",
        "env['AUTH_TOKEN'] = '§'",
        "<password>§</password>",
    ] {
        assert_masks(template, &format!("{}/+{}", random(20), random(18)));
        assert_masks(template, &"9f3a07c1".repeat(4));
    }
}

#[test]
fn a_password_in_an_address_is_masked() {
    for template in [
        "db: postgres://app:§@db.example.com:5432/shop\n",
        "redis://:§@cache",
        "'smtp://me@example.com:§@mail.example.com'",
        "amqp://a:§@one,amqp://b:§@two/x@y",
        "\"root:§@tcp(db:3306)/shop\"",
        "jdbc:mysql://db/shop?user=app&password=§&ssl=true",
        "Server=db;User Id=sa;Password=§;",
    ] {
        for password in ["hunter2", "p@ss:w0rd!", "größe%21", "$ecr3T", "12345"] {
            assert_masks(template, password);
        }
    }
    assert_masks("mysql://app:§@db/shop", "ab/cd+ef=");
    assert_masks("https://§@example.com/a.git", &random(40));
}

#[test]
fn a_key_is_masked_however_it_is_quoted() {
    for kind in ["PRIVATE KEY", "RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"] {
        let lines = key_lines(kind);
        let mut masked = lines.clone();
        masked[1..4].iter_mut().for_each(|line| *line = "*".repeat(line.len()));
        for joint in ["\n", "\r\n    ", "\\n", " ", "\\n\" +\n  \"", "\n# "] {
            let text = |lines: &[String]| format!("tls: {}\nreplicas: 2\n", lines.join(joint));
            assert_eq!(Hidden.mask(&text(&lines)), text(&masked));
            assert_eq!(Hidden.mask(&text(&lines[..3])), text(&masked[..3]), "with no footer");
        }
        let logged = lines.join("\nbuild\tRun tests\t2026-07-28T09:30:00.1234567Z ");
        assert!(lines[1..4].iter().all(|line| !Hidden.mask(&logged).contains(line)));
    }
}

#[test]
fn ordinary_code_is_left_alone() {
    let [header, .., footer] = &key_lines("PRIVATE KEY")[..] else { unreachable!() };
    let parser = format!(
        "A = \"{header}\";\nvoid testParsePkcs8PrivateKeyWithPassphraseFails() {{}}\nB = \"{footer}\";"
    );
    for text in [
        &parser,
        &key_lines("CERTIFICATE").join("\n"),
        &format!("commit = \"{0}\"\npublic_key: {0}\nintegrity sha512-{0}", random(40)),
        "npm_config_registry_url_for_the_scope .sk-folding-cube-before-the-second-animation",
        "risk-assessment-2024-final-report-for-the-Board token = base64UrlEncode2Sha256Of(x)",
        "secret_key = settings.OAUTH2_PROVIDER_SECRET_KEY connect(password=password)",
        "postgres://app:${DB_PASSWORD}@db a://u:$PASS@h a://%s:%s@%s a://{u}:{p}@h a://u:password@h",
        "http://localhost:3000/@vite/client ssh://git@host:22/a docker://alpine:3.8@sha256:1",
        r"https://example.com/a:b@c http://[::1]:80/@x ://.*:.*@ ://\w+:\w+@ mailto:a@b.c",
        "git+https://git@example.com:org/repo.git@v1",
    ] {
        assert_eq!(Hidden.mask(text), text);
    }
}

/// Texts made of secrets, parts of them and what surrounds them.
pub(crate) fn texts() -> impl Strategy<Value = String> {
    let plain =
        "a://u: | @h | \n | \r\n |   | é | \" | key= | ;Password= | \\ | % | * | _ | . | ab";
    let mut pieces: Vec<_> = plain.split(" | ").map(str::to_owned).collect();
    pieces.extend(key_lines("PRIVATE KEY").into_iter().chain([token(), random(24)]));
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn masking_moves_no_byte_and_no_line_end(text in texts()) {
        let masked = Hidden.mask(&text);
        prop_assert_eq!(masked.len(), text.len());
        for (before, after) in text.bytes().zip(masked.bytes()) {
            prop_assert!(before == after || (after == b'*' && !before.is_ascii_whitespace()));
        }
    }
}
