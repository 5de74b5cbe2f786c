//! The prefixes by which providers mark their tokens.
//!
//! The formats were checked against the default rules of gitleaks 8. The lengths here are lower
//! bounds, often below today's, since providers lengthen their tokens.

use Alphabet::{Alphanumeric, Base64, Capitals, UrlSafe};

/// What follows a prefix.
#[derive(Clone, Copy)]
enum Alphabet {
    /// Capital letters and digits.
    Capitals,
    Alphanumeric,
    /// Letters, digits, `-`, `_` and `.`.
    UrlSafe,
    /// Those, with `+` and `/`.
    Base64,
}

impl Alphabet {
    fn has(self, byte: u8) -> bool {
        match self {
            Capitals => byte.is_ascii_uppercase() || byte.is_ascii_digit(),
            Alphanumeric => byte.is_ascii_alphanumeric(),
            UrlSafe => byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'),
            Base64 => UrlSafe.has(byte) || matches!(byte, b'+' | b'/'),
        }
    }
}

/// Prefixes, and the alphabet and least length of what follows them.
const FORMATS: &[(&[&str], Alphabet, usize)] = &[
    // GitHub, GitLab, Atlassian, Sourcegraph
    (&["ghp_", "gho_", "ghu_", "ghr_"], Alphanumeric, 20),
    (&["ghs_", "github_pat_"], UrlSafe, 30),
    (&["glpat-", "gldt-", "glrt-", "glptt-", "glcbt-", "gloas-", "glagent-"], UrlSafe, 20),
    (&["ATATT3", "ATCTT3", "sgp_"], UrlSafe, 40),
    // AWS, Alibaba, Google
    (&["AKIA", "ASIA"], Capitals, 16),
    (&["ABSK", "bedrock-api-key-"], Base64, 100),
    (&["LTAI"], Alphanumeric, 20),
    (&["AIza", "ya29.", "1//0"], UrlSafe, 30),
    (&["GOCSPX-"], UrlSafe, 24),
    // DigitalOcean, Heroku, Fly, Databricks, Supabase, PlanetScale, Tailscale
    (&["dop_v1_", "doo_v1_", "dor_v1_", "dapi", "sbp_"], Alphanumeric, 32),
    (&["HRKU-", "fo1_", "sb_secret_", "pscale_tkn_", "pscale_pw_", "tskey-"], UrlSafe, 30),
    (&["fm2_"], Base64, 100),
    // OpenAI and Anthropic; Hugging Face, Groq, xAI, Perplexity, Replicate
    (&["sk-"], UrlSafe, 32),
    (&["hf_", "gsk_", "xai-", "pplx-", "r8_"], Alphanumeric, 30),
    // npm, PyPI, RubyGems, Docker Hub, Artifactory
    (&["npm_", "rubygems_", "AKCp"], Alphanumeric, 30),
    (&["pypi-Ag", "dckr_pat_"], UrlSafe, 24),
    // Stripe, Square, Shopify
    (&["sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"], Alphanumeric, 16),
    (&["sq0atp-", "sq0csp-"], UrlSafe, 22),
    (&["shpat_", "shpca_", "shppa_", "shpss_"], Alphanumeric, 32),
    // Slack, Discord, SendGrid, Brevo
    (&["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-"], UrlSafe, 20),
    (&["hooks.slack.com/services/", "hooks.slack.com/workflows/"], Base64, 30),
    (&["discord.com/api/webhooks/", "discordapp.com/api/webhooks/"], Base64, 60),
    (&["SG.", "xkeysib-"], UrlSafe, 60),
    // Vault, Terraform, Pulumi, Doppler, 1Password, age
    (&["hvs.", "hvb.", "atlasv1.", "dp.pt.", "dp.st."], UrlSafe, 24),
    (&["pul-"], Alphanumeric, 40),
    (&["ops_eyJ"], Base64, 100),
    (&["AGE-SECRET-KEY-"], Capitals, 50),
    // Sentry, Grafana, Postman, Linear, Notion
    (&["sntrys_", "sntryu_", "glc_", "glsa_", "PMAK-"], Base64, 32),
    (&["lin_api_", "ntn_"], Alphanumeric, 40),
    // The header of a private key in base64, as Kubernetes keeps it: PKCS #8, RSA, EC, OpenSSH
    (&["LS0tLS1CRUdJTiBQUklWQVRF", "LS0tLS1CRUdJTiBSU0EgUFJJVkFU"], Base64, 40),
    (&["LS0tLS1CRUdJTiBFQyBQUklWQVRF", "LS0tLS1CRUdJTiBPUEVOU1NI"], Base64, 40),
];

/// Set at the [`slot`] of each prefix, which rules out nearly every word at one look.
const MAY_BE_A_PREFIX: [bool; 1 << 12] = {
    let mut table = [false; 1 << 12];
    let mut format = 0;
    while format < FORMATS.len() {
        let mut prefix = 0;
        while prefix < FORMATS[format].0.len() {
            table[slot(FORMATS[format].0[prefix].as_bytes())] = true;
            prefix += 1;
        }
        format += 1;
    }
    table
};

const fn slot(text: &[u8]) -> usize {
    (u32::from_le_bytes([text[0], text[1], text[2], 0]).wrapping_mul(0x9E37_79B1) >> 20) as usize
}

/// If `text`, of three bytes or more, starts with a token: the range of all but its prefix.
pub(super) fn token_at_start(text: &[u8]) -> Option<std::ops::Range<usize>> {
    if !MAY_BE_A_PREFIX[slot(text)] {
        return None;
    }
    FORMATS.iter().find_map(|&(prefixes, alphabet, shortest)| {
        let start = prefixes.iter().find(|prefix| text.starts_with(prefix.as_bytes()))?.len();
        let body = &text[start..][..super::run_length(&text[start..], |byte| alphabet.has(byte))];
        // A full stop ends the sentence, and a name such as `sk-folding-cube` has only small letters.
        let body = body.strip_suffix(b".").unwrap_or(body);
        let is_token = body.len() >= shortest
            && body.iter().any(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        is_token.then(|| start..start + body.len())
    })
}
