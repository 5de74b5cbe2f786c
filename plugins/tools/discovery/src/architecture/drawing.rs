//! The parts in layers, as text for a terminal and as a Mermaid flowchart.

use std::cmp::Ordering::{Equal, Greater, Less};

use sleuth_paths as paths;
use sleuth_text::prose::{count, shortened};

use super::layers::layers;
use super::parts::Part;

const WIDEST_BOX: usize = 76;
const OTHERS_NAMED: usize = 12;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Links,
    Purposes,
    Full,
}

pub struct Picture<'a> {
    shown: &'a [Part<'a>],
    others: &'a [Part<'a>],
    /// Positions in `shown` and a weight, heaviest first.
    edges: Vec<(usize, usize, usize)>,
    layers: Vec<usize>,
    /// What each of `shown` is called where another refers to it.
    names: Vec<&'a str>,
}

impl<'a> Picture<'a> {
    pub fn new(parts: &'a [Part<'a>], shown: usize) -> Self {
        let (shown, others) = parts.split_at(shown);
        let mut edges = Vec::new();
        for (from, part) in shown.iter().enumerate() {
            edges.extend(
                shown
                    .iter()
                    .enumerate()
                    .filter_map(|(to, other)| Some((from, to, *part.imports.get(&other.id)?))),
            );
        }
        edges.sort_by_key(|&(.., weight)| std::cmp::Reverse(weight));
        // What most of a part's files import lies below it, whatever the sizes of the two.
        let eager = edges
            .iter()
            .filter(|&&(from, to, _)| shown[from].needs_to_load.contains(&shown[to].id));
        let shares: Vec<_> = eager
            .map(|&(from, to, files)| (from, to, files * 1000 / (shown[from].files.len() + 3)))
            .collect();
        let short = |part: &'a Part| &part.label[part.path.len() - paths::name(&part.path).len()..];
        let name = |part: &'a Part| {
            if shown.iter().filter(|other| short(other) == short(part)).count() == 1 {
                short(part)
            } else {
                &part.label
            }
        };
        Self {
            shown,
            others,
            layers: layers(shown.len(), &shares),
            edges,
            names: shown.iter().map(name).collect(),
        }
    }

    /// The positions of the parts in each layer, from the top.
    fn rows(&self) -> Vec<Vec<usize>> {
        let top = self.layers.iter().copied().max().unwrap_or(0);
        let row = |layer| (0..self.shown.len()).filter(|&at| self.layers[at] == layer).collect();
        (0..=top).rev().map(row).collect()
    }

    pub fn text(&self, detail: Detail) -> String {
        let mut lines = if detail > Detail::Links && !self.edges.is_empty() {
            self.stack()
        } else {
            Vec::new()
        };
        for at in self.rows().concat() {
            let part = &self.shown[at];
            let package = part
                .package
                .filter(|it| it.is_named)
                .map(|it| format!("{}, ", it.name))
                .unwrap_or_default();
            lines.push(format!("{}  ({package}{})", part.label, size(part)));
            if detail > Detail::Links
                && let Some(purpose) = &part.purpose
            {
                lines.push(format!(
                    "    {}  ({})",
                    shortened(&purpose.text, 130),
                    purpose.source.place()
                ));
            }
            let most_used: Vec<_> =
                part.most_used.iter().filter_map(|it| it.symbol.as_deref()).collect();
            if detail == Detail::Full && !most_used.is_empty() {
                lines.push(format!("    most used: {}", most_used.join(", ")));
            }
            for (mark, direction) in [("↓ uses", Less), ("→ uses", Equal), ("↑ uses", Greater)]
            {
                let own = self.edges.iter().filter(|&&(from, to, _)| {
                    from == at && self.layers[to].cmp(&self.layers[at]) == direction
                });
                let names: Vec<_> = own.map(|&(_, to, _)| self.names[to]).collect();
                lines.extend(
                    (!names.is_empty()).then(|| format!("    {mark} {}", names.join(", "))),
                );
            }
        }
        lines.join("\n")
    }

    /// The layers as boxes on top of each other.
    fn stack(&self) -> Vec<String> {
        let wrapped = |row: &Vec<usize>| {
            let mut lines: Vec<String> = Vec::new();
            for name in row.iter().map(|&at| self.names[at]) {
                match lines.last_mut().filter(|line| line.len() + name.len() < WIDEST_BOX) {
                    Some(line) => *line += &format!("   {name}"),
                    None => lines.push(name.to_owned()),
                }
            }
            lines
        };
        let rows: Vec<_> = self.rows().iter().map(wrapped).collect();
        let width = rows.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut lines = vec![format!("┌─{:─^width$}─┐", "")];
        for (at, row) in rows.iter().enumerate() {
            lines.extend((at > 0).then(|| format!("├─{:─^width$}─┤", "↓")));
            lines.extend(row.iter().map(|line| format!("│ {line:^width$} │")));
        }
        lines.extend([format!("└─{:─^width$}─┘", ""), String::new()]);
        lines
    }

    pub fn mermaid(&self, detail: Detail) -> String {
        let mut lines = vec!["```mermaid".to_owned(), "flowchart TD".to_owned()];
        for at in self.rows().concat() {
            let part = &self.shown[at];
            let mut texts = vec![part.label.clone(), size(part)];
            if detail > Detail::Links {
                texts.extend(part.purpose.as_ref().map(|it| shortened(&it.text, 60)));
            }
            lines.push(format!(
                "  p{at}[\"{}\"]",
                texts.iter().map(|it| escaped(it)).collect::<Vec<_>>().join("<br/>")
            ));
        }
        let mut edges = self.edges.clone();
        edges.sort_unstable();
        for (from, to, _) in edges {
            lines.push(format!(
                "  p{from} {} p{to}",
                if self.layers[to] < self.layers[from] { "-->" } else { "-.->" }
            ));
        }
        lines.join("\n") + "\n```"
    }

    /// The sentence about the parts that are not shown.
    pub fn remainder(&self) -> Option<String> {
        let named: Vec<_> = self
            .others
            .iter()
            .take(OTHERS_NAMED.min(self.shown.len()))
            .map(|part| part.label.as_str())
            .collect();
        let more = if named.len() < self.others.len() { ", …" } else { "." };
        (!named.is_empty()).then(|| {
            format!(
                "Not shown, nor the links to them: {}: {}{more}",
                count(self.others.len(), "other part"),
                named.join(", ")
            )
        })
    }
}

fn size(part: &Part) -> String {
    match (part.files.len(), part.lines) {
        (files, 0) => count(files, "file"),
        (1, lines) => count(lines, "line"),
        (files, lines) => format!("{}, {}", count(files, "file"), count(lines, "line")),
    }
}

/// Mermaid reads `#34;` as the character with that number, and so never as its own syntax or as HTML.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '<' | '>' | '#' | '`' | '&' | '%' | '\\' => format!("#{};", letter as u32),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
