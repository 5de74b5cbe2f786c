//! `/open N`: a result in the user's editor, at its line.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::{Error, Host, InvestigationSession};

pub(super) fn in_editor(
    host: &Host,
    session: &InvestigationSession,
    number: &str,
) -> Result<(), Error> {
    let places: Vec<_> = session
        .results
        .iter()
        .filter_map(|result| Some((result.path.as_ref()?, result.start_line.unwrap_or(1))))
        .collect();
    let index = if number.is_empty() {
        Some(0)
    } else {
        number.parse::<usize>().ok().and_then(|number| number.checked_sub(1))
    };
    let (path, line) =
        index.and_then(|index| places.get(index)).ok_or_else(|| match places.len() {
            0 => Error::new("the last answer cites no file"),
            count => Error::new(format!("`{number}` is not one of the answer's places"))
                .with_hint(format!("give a number from 1 to {count}")),
        })?;
    let editor = (["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|editor| !editor.trim().is_empty()))
    .ok_or_else(|| {
        Error::new("no editor is set").with_hint("set $EDITOR, for instance to `vim`")
    })?;

    // The path is absolute, so that no file's name can pass for an option.
    let file = host.location.root.join(path).display().to_string();
    let program = Path::new(editor.split_whitespace().next().unwrap_or_default())
        .file_name()
        .unwrap_or_default();
    let arguments = match program.to_str() {
        Some("code" | "codium" | "cursor") => vec!["--goto".to_owned(), format!("{file}:{line}")],
        Some("subl" | "zed" | "hx") => vec![format!("{file}:{line}")],
        _ => vec![format!("+{line}"), file],
    };
    // As for git, the variable is a shell command. The arguments reach it as data, not as code.
    let status = Command::new("sh")
        .arg("-c")
        .arg(format!("{editor} \"$@\""))
        .arg("sh")
        .args(arguments)
        .status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Error::new(format!("`{editor}` failed, with {status}"))),
        Err(error) => Err(Error::new(format!("cannot run `{editor}`: {error}"))),
    }
}
