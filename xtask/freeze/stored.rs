//! What a user has after some questions about the `shop` fixture and one installation.

use std::fs;
use std::path::Path;

use super::{clear, copy, sleuth_in};
use crate::{checkout, output};

/// Every table that the file can have.
const CONFIG: &str = r#"planner = "classic"
compact_hint = true

[limits]
seconds = 60

[plugins.codeowners]
seconds = 40
memory_mib = 128
table_entries = 50000
handles = 5000
host_calls = 500000
message_mib = 4
steps = 16
tool_calls = 32

[compile]
seconds = 600
memory_mib = 2048

# With no `name`, no model is asked.
[model]
url = "http://localhost:11434/v1"
api = "openai"
key_env = "SHOP_KEY"
evidence_tokens = 3000
reply_tokens = 500
retries = 1
stall_seconds = 30
seconds = 100

[index]
max_mib = 2048
background = false

[meaning]
tests = true
docs = true
name = "nomic-embed-text"
url = "http://localhost:11434/v1"
key_env = "SHOP_KEY"

[settings.banned-calls]
functions = ["eval"]

[repositories."/shop".settings.banned-calls]
functions = ["exec"]
"#;

/// An answer, a refusal, a failure, one tool's report and a review.
const RUNS: &[&[&str]] = &[
    &["--planner", "adaptive", "how are retries backed off"],
    &["where is bluetooth"],
    &["tool", "grep", r#"{"pattern": "a("}"#],
    &["tool", "uses", r#"{"name": "total_price"}"#],
    &["review"],
];

pub fn freeze(program: &Path, plugin: &Path, frozen: &Path) -> anyhow::Result<()> {
    clear(frozen)?;
    fs::create_dir_all(frozen.join("config/sleuth"))?;
    fs::write(frozen.join("config/sleuth/config.toml"), CONFIG)?;
    let scratch = tempfile::tempdir()?;
    let root = scratch.path().canonicalize()?.join("shop");
    copy(&checkout().join("tests/fixtures/shop"), &root)?;
    for arguments in RUNS {
        sleuth_in(program, frozen).arg("-C").arg(&root).args(*arguments).output()?;
    }
    output(sleuth_in(program, frozen).args(["plugin", "install", "--allow", "files"]).arg(plugin))?;
    let manifest = frozen.join("data/sleuth/plugins/tool-codeowners.json");
    let text = fs::read_to_string(&manifest)?;
    fs::write(manifest, text.replace(&*plugin.to_string_lossy(), "/shop/codeowners.wasm"))?;
    for session in fs::read_dir(frozen.join("data/sleuth/sessions"))? {
        let file = session?.path();
        fs::write(&file, fs::read_to_string(&file)?.replace(&*root.to_string_lossy(), "/shop"))?;
    }
    Ok(())
}
