//! The files and folders that a short name stands for.

/// Those whose path ends in `wanted`, with or without its extension and whatever the case. Whole
/// names come first, and then those nearest the root.
pub fn matching<'a>(wanted: &str, files: &'a [String]) -> Vec<&'a str> {
    let ending = format!("/{}", wanted.trim_matches('/').to_lowercase());
    let mut found = Vec::new();
    for file in files {
        let ends = file.match_indices('/').map(|(at, _)| at).chain([file.len()]);
        for path in ends.map(|end| &file[..end]) {
            let lowered = format!("/{}", path.to_lowercase());
            let stem = lowered.rsplit_once('.').map_or("", |(stem, _)| stem);
            let rank = [&*lowered, stem].iter().position(|it| it.ends_with(&ending));
            found.extend(rank.map(|rank| (rank, path.matches('/').count(), path)));
        }
    }
    found.sort_unstable();
    found.dedup();
    found.into_iter().map(|(_, _, path)| path).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_folder_comes_before_a_stem_and_a_deeper_path() {
        let files =
            ["a/b/net/x.rs", "a/net/y.rs", "a/net/z.rs", "Net.md", "planet.rs"].map(str::to_owned);
        assert_eq!(super::matching("net", &files), ["a/net", "a/b/net", "Net.md"]);
    }
}
