//! `symbols`: where a name is defined, or what a file defines.

mod answer;
mod definitions;
mod descriptor;
mod nearest;
mod outline;
mod subtypes;
#[cfg(test)]
mod tests;

use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool};
use sleuth_text::prose::{self, count, shortened};

use crate::definitions::Name;

struct Symbols;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// The name to look up, perhaps qualified: `Session`, `Session.save`, `io::Error`.
    name: Option<String>,
    /// With a name, look only in this file or folder. Alone, the file to outline.
    path: Option<String>,
    /// Look up no definition; list the names that are spelt most like this one.
    #[serde(default)]
    similar: bool,
    /// List the types that extend or implement the type of this name.
    #[serde(default)]
    subtypes: bool,
    /// Put the bodies of a type's methods before the header that declares the type.
    #[serde(default, rename = "impl")]
    wants_bodies: bool,
    /// With `subtypes`, parse every file that holds the name, however many there are.
    #[serde(default)]
    exhaustive: bool,
}

impl Tool for Symbols {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let written = match (&arguments.name, &arguments.path) {
            (Some(name), _) => name.trim(),
            (None, Some(path)) => return outline::of(path),
            (None, None) => {
                return Err(Error::new("give a `name` to look up, or a `path` to outline"));
            }
        };
        if arguments.subtypes {
            return match Name::new(written) {
                Some(name) => subtypes::of(&name, arguments.path.as_deref(), arguments.exhaustive),
                None => Ok(Report::new("that is not one name").status(Status::NotApplicable)),
            };
        }
        let name = Name::new(written)
            .ok_or_else(|| Error::new(format!("`{}` is not a name", shortened(written, 80))))?;
        let lookup = if arguments.similar {
            None
        } else {
            Some(definitions::look_up(&name, arguments.path.as_deref(), arguments.wants_bodies)?)
        };
        match lookup {
            Some(lookup) if !lookup.definitions.is_empty() => Ok(lookup.report(&name)),
            Some(lookup) if lookup.mentioning_files > 0 => {
                let used = count(lookup.mentioning_files, "file");
                Ok(Report::new(format!("no definition; mentioned in {used}"))
                    .status(Status::NotFound)
                    .headline(format!(
                        "`{written}` is not defined here, though `{}` occurs in {used}.",
                        name.last
                    ))
                    .data("mentioning_files", lookup.mentioning_files))
            }
            _ => {
                let near = nearest::to(name.last)?;
                let report = Report::new(format!(
                    "no such name; {} like it",
                    count(near.names.len(), "name")
                ))
                .status(Status::NotFound)
                .headline(format!("Nothing here is named `{written}`."))
                .data("meant", near.meant)
                .data("nearest", near.names.as_slice());
                Ok(if near.names.is_empty() {
                    report
                } else {
                    report.text(prose::nearest(&near.names))
                })
            }
        }
    }
}

sleuth_sdk::tool!(Symbols);
