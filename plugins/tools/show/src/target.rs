//! Reads the argument: a name, a line of a file, or a name in a file.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};
use sleuth_text::prose::shortened;

use crate::lookup::Name;

const MOST_FILES: u32 = 2000;

/// Each `paths` holds the files that the written path may stand for, likeliest first.
pub enum Target<'a> {
    Line {
        paths: Vec<String>,
        line: u32,
    },
    /// With no `paths`, it may be in any file.
    Name {
        name: Name<'a>,
        paths: Vec<String>,
    },
    Nothing {
        cause: String,
    },
}

impl<'a> Target<'a> {
    pub fn parse(written: &'a str) -> Result<Self> {
        let no_file = |path: &str| Self::Nothing {
            cause: format!("There is no file {} here.", shortened(path, 200)),
        };
        // `Cart#total` and `cart::total` are names too, so a path must look like one.
        for (at, _) in written.match_indices([':', '#']) {
            let (path, rest) = (&written[..at], written[at..].trim_start_matches([':', '#']));
            if !path.is_empty()
                && let Some(line) = line_number(rest)
            {
                let paths = files_named(path)?;
                return Ok(if paths.is_empty() {
                    no_file(path)
                } else {
                    Self::Line { paths, line }
                });
            }
            if let Some(name) = Name::new(rest)
                && (path.contains('/') || paths::language(path).is_some())
            {
                match files_named(path)? {
                    paths if !paths.is_empty() => return Ok(Self::Name { name, paths }),
                    _ if path.contains('/') => return Ok(no_file(path)),
                    _ => {}
                }
            }
        }
        if written.contains(['.', '/']) && files::read(written, None, 0).is_ok() {
            let cause =
                format!("{written} is a file. Add `:LINE` or `#NAME` for a definition in it.");
            return Ok(Self::Nothing { cause });
        }
        Ok(match Name::new(written) {
            Some(name) => Self::Name { name, paths: Vec::new() },
            None => Self::Nothing {
                cause: format!(
                    "`{}` is not a name, PATH:LINE or PATH#NAME.",
                    shortened(written, 80)
                ),
            },
        })
    }
}

/// The line in `12`, `12:5`, `12-40` or `L12-L40`, as compilers and code hosts write it.
fn line_number(text: &str) -> Option<u32> {
    let mut numbers = text.split([':', '-']).filter(|part| !part.is_empty());
    let number = |part: &str| part.strip_prefix('L').unwrap_or(part).parse::<u32>().ok();
    let line = number(numbers.next()?)?;
    numbers.all(|part| number(part).is_some()).then_some(line)
}

/// The file at this path, or else those whose paths end with it.
fn files_named(written: &str) -> Result<Vec<String>> {
    match files::read(written, None, 0) {
        Ok(file) => return Ok(vec![file.path]),
        Err(error) if error.code != "not-found" => return Err(error.into()),
        Err(_) => {}
    }
    let ending = format!("/{}", written.replace('\\', "/"));
    let mut found = files::paths(&Scope::all(), &[ending[1..].to_owned()], MOST_FILES)?.paths;
    found.retain(|path| path.ends_with(&ending) || *path == ending[1..]);
    found.sort_by_key(|path| (paths::role(path) != Role::Source, path.matches('/').count()));
    Ok(found)
}
