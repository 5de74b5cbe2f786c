//! `/open N`: a result in the user's editor, at its line.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Error, Host, InvestigationSession};

/// Outside quotes, these have a meaning that only a shell can give them.
const SHELL_SYNTAX: &str = "|&;<>()$`\\*?[#~\n";

#[derive(Clone, Copy, PartialEq)]
enum System {
    Unix,
    Windows,
}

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
    let system = if cfg!(windows) { System::Windows } else { System::Unix };
    let editor = (["VISUAL", "EDITOR"].into_iter().filter_map(|name| env::var(name).ok()))
        .find(|editor| !editor.trim().is_empty())
        .or((system == System::Windows).then(|| "notepad".to_owned()))
        .ok_or_else(|| {
            Error::new("no editor is set").with_hint("set $EDITOR, for instance to `vim`")
        })?;

    // The path is absolute, so that no file's name can pass for an option.
    let file = host.location.root.join(path).display().to_string();
    let words = command_line(editor.trim(), &file, *line, system);
    let program = if system == System::Windows { batch_file(&words[0]) } else { None };
    match Command::new(program.unwrap_or(words[0].clone().into())).args(&words[1..]).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Error::new(format!("`{editor}` failed, with {status}"))),
        Err(error) => Err(Error::new(format!("cannot run `{editor}`: {error}"))),
    }
}

/// The program to run, and its arguments.
fn command_line(editor: &str, file: &str, line: u32, system: System) -> Vec<String> {
    let is_one_path = Path::new(editor).is_absolute() && Path::new(editor).is_file();
    let words = if is_one_path { Some(vec![editor.to_owned()]) } else { split(editor, system) };
    let program = match &words {
        Some(words) => &words[0],
        None => editor.split_whitespace().next().unwrap_or_default(),
    };
    let name = program.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    // Few editors understand the prefix that Windows gives a resolved path.
    let file = file.replacen(r"\\?\UNC\", r"\\", 1).trim_start_matches(r"\\?\").to_owned();
    let place = match name.split(['.', '"', '\'']).next().unwrap_or_default() {
        "code" | "code-insiders" | "codium" | "cursor" => {
            vec!["--goto".to_owned(), format!("{file}:{line}")]
        }
        "subl" | "zed" | "hx" => vec![format!("{file}:{line}")],
        "notepad++" => vec![format!("-n{line}"), file],
        "notepad" => vec![file],
        _ => vec![format!("+{line}"), file],
    };
    // As for git, the variable may be a shell command. The place reaches it as data, not as code.
    let in_a_shell = || ["sh", "-c", &format!("{editor} \"$@\""), "sh"].map(str::to_owned).to_vec();
    [words.unwrap_or_else(in_a_shell), place].concat()
}

/// The words of a command, which quotes may hold together. None if it needs a shell.
fn split(command: &str, system: System) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in command.chars() {
        let is_special = match quote {
            _ if system == System::Windows => false,
            None => SHELL_SYNTAX.contains(letter) || (letter == '=' && words.is_empty()),
            Some(quote) => quote == '"' && "$`\\".contains(letter),
        };
        match (quote, letter) {
            _ if is_special => return None,
            (Some(open), _) if open == letter => quote = None,
            // On Windows an apostrophe inside a word is part of a name, as in `C:\Users\O'Neil`.
            (None, '"' | '\'') if letter == '"' || system == System::Unix || word.is_none() => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            (None, ' ' | '\t') => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    Some(words)
}

/// Windows finds only an `.exe` by its bare name, and editors such as `code` are batch files.
fn batch_file(name: &str) -> Option<PathBuf> {
    let search_path = env::var_os("PATH")?;
    let folders = env::split_paths(&search_path).filter(|folder| folder.is_absolute());
    let mut candidates = folders.flat_map(|folder| {
        ["exe", "cmd", "bat"].map(|extension| folder.join(format!("{name}.{extension}")))
    });
    candidates.find(|file| file.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shell_syntax_needs_a_shell() {
        for (editor, expected) in [
            ("vim", "vim|+7|/a b.py"),
            ("emacsclient -a '' --tty=x", "emacsclient|-a||--tty=x|+7|/a b.py"),
            ("'/My Apps/code' --wait", "/My Apps/code|--wait|--goto|/a b.py:7"),
            ("$HOME/bin/hx", "sh|-c|$HOME/bin/hx \"$@\"|sh|/a b.py:7"),
            ("TERM=xterm vi", "sh|-c|TERM=xterm vi \"$@\"|sh|+7|/a b.py"),
        ] {
            assert_eq!(command_line(editor, "/a b.py", 7, System::Unix).join("|"), expected);
        }
    }

    #[test]
    fn windows_never_needs_one() {
        for (editor, expected) in [
            ("notepad", r"notepad|C:\a.py"),
            (r"C:\O'Neil\Code.cmd -w", r"C:\O'Neil\Code.cmd|-w|--goto|C:\a.py:7"),
            (r#""C:\Apps (x86)\notepad++.exe""#, r"C:\Apps (x86)\notepad++.exe|-n7|C:\a.py"),
        ] {
            assert_eq!(
                command_line(editor, r"\\?\C:\a.py", 7, System::Windows).join("|"),
                expected
            );
        }
    }
}
