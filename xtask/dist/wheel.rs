//! A Python wheel that holds the program as a script, so that an installer puts it on the path.

use anyhow::bail;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use super::{Entry, VERSION, archive};

pub fn build(
    target: &str,
    program: Entry,
    manual: Entry,
    licences: Vec<Entry>,
) -> anyhow::Result<Entry> {
    let (data, info) = (format!("sleuth-{VERSION}.data"), format!("sleuth-{VERSION}.dist-info"));
    let platforms = platforms(target)?;
    let tags: String = platforms.iter().map(|it| format!("Tag: py3-none-{it}\n")).collect();
    let wheel =
        format!("Wheel-Version: 1.0\nGenerator: sleuth-xtask\nRoot-Is-Purelib: false\n{tags}");
    let mut entries = vec![
        program.below(&format!("{data}/scripts")),
        manual.below(&format!("{data}/data/share/man/man1")),
        Entry::new("METADATA", metadata(&licences)).below(&info),
        Entry::new("WHEEL", wheel).below(&info),
    ];
    entries.extend(licences.into_iter().map(|it| it.below(&format!("{info}/licenses"))));
    let line = |Entry { path, bytes, .. }: &Entry| {
        let digest = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes));
        format!("{path},sha256={digest},{}\n", bytes.len())
    };
    let record = entries.iter().map(line).collect::<String>() + &format!("{info}/RECORD,,\n");
    entries.push(Entry::new("RECORD", record).below(&info));
    let name = format!("sleuth-{VERSION}-py3-none-{}.whl", platforms.join("."));
    Ok(Entry::new(name, archive::zip(&entries)?))
}

fn metadata(licences: &[Entry]) -> String {
    let files: String = licences.iter().map(|it| format!("License-File: {}\n", it.path)).collect();
    format!(
        "Metadata-Version: 2.4\nName: sleuth\nVersion: {VERSION}\nSummary: {}\nLicense-Expression: {}\n\
         {files}Description-Content-Type: text/markdown\n\n{}",
        env!("CARGO_PKG_DESCRIPTION"),
        env!("CARGO_PKG_LICENSE"),
        include_str!("../../README.md")
    )
}

/// The Linux program is static, so it suits glibc and musl alike.
fn platforms(target: &str) -> anyhow::Result<Vec<String>> {
    Ok(match target.split('-').collect::<Vec<_>>()[..] {
        [processor, _, "linux", _] => ["manylinux2014", "manylinux_2_17", "musllinux_1_1"]
            .map(|it| format!("{it}_{processor}"))
            .into(),
        ["aarch64", "apple", "darwin"] => vec!["macosx_11_0_arm64".to_owned()],
        ["x86_64", "apple", "darwin"] => vec!["macosx_10_12_x86_64".to_owned()],
        ["x86_64", "pc", "windows", _] => vec!["win_amd64".to_owned()],
        _ => bail!("no wheel tag is known for {target}"),
    })
}
