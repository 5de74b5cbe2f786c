//! `pom.xml` and `.csproj`.

use sleuth_paths as paths;

use super::{Ecosystem, Package};

/// An element, as its start tag and the text that directly follows that.
struct Element<'a> {
    /// The names of the elements around it and its own, joined by `/`.
    path: String,
    tag: &'a str,
    text: &'a str,
    line: u32,
}

impl<'a> Element<'a> {
    fn attribute(&self, name: &str) -> Option<&'a str> {
        self.tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
    }
}

fn elements(xml: &str) -> Vec<Element<'_>> {
    let (mut found, mut open, mut line, mut is_comment) = (Vec::new(), Vec::new(), 1, false);
    for piece in xml.split('<') {
        is_comment |= piece.starts_with("!--");
        match piece.split_once('>') {
            _ if is_comment => is_comment = !piece.contains("-->"),
            Some((tag, _)) if tag.starts_with('/') => drop(open.pop()),
            Some((tag, text)) if tag.starts_with(char::is_alphabetic) => {
                open.extend(tag.split([' ', '\n', '\t', '/']).next());
                found.push(Element { path: open.join("/"), tag, text: text.trim(), line });
                if tag.ends_with('/') {
                    open.pop();
                }
            }
            _ => {}
        }
        line += piece.matches('\n').count() as u32;
    }
    found
}

pub fn maven(path: &str, text: &str) -> Package {
    let (mut package, elements) = (Package::new(path, Ecosystem::Jvm), elements(text));
    let get = |path: &str| elements.iter().find(|element| element.path == path);
    package.set_name(get("project/artifactId").map(|it| it.text));
    package.is_virtual = get("project/packaging").is_some_and(|it| it.text == "pom");
    package.description = get("project/description").and_then(|it| package.fact(it.text, it.line));
    for (at, element) in
        elements.iter().enumerate().filter(|(_, it)| it.path == "project/dependencies/dependency")
    {
        let within =
            || elements[at + 1..].iter().take_while(|it| it.path.len() > element.path.len());
        let own = |name: &str| {
            within().find(|it| it.path[element.path.len() + 1..] == *name).map_or("", |it| it.text)
        };
        let property = own("version")
            .strip_prefix("${")
            .and_then(|it| get(&format!("project/properties/{}", it.trim_end_matches('}'))));
        let group = if own("scope") == "compile" { "" } else { own("scope") };
        let name = format!("{}:{}", own("groupId"), own("artifactId"));
        package.depend(&name, property.map_or(own("version"), |it| it.text), group, element.line);
    }
    package
}

pub fn dotnet(path: &str, text: &str) -> Package {
    let (mut package, elements) = (Package::new(path, Ecosystem::NuGet), elements(text));
    package.set_name(Some(paths::stem(path)));
    let description = elements.iter().find(|it| it.path.ends_with("/Description"));
    package.description = description.and_then(|it| package.fact(it.text, it.line));
    for element in &elements {
        let Some(name) = element.attribute("Include") else { continue };
        if element.path.ends_with("/PackageReference") {
            package.depend(
                name,
                element.attribute("Version").unwrap_or_default(),
                "",
                element.line,
            );
        } else if element.path.ends_with("/ProjectReference") {
            package.depend(paths::stem(&name.replace('\\', "/")), "path:", "", element.line);
        }
    }
    package
}
