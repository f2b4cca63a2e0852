//! The terms of `static/glossary.md`, where each is `## Name {#key}` over a one-line explanation.

const TEXT: &str = include_str!("../static/glossary.md");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: &'static str,
    pub name: &'static str,
    pub explanation: &'static str,
}

pub fn entries() -> impl Iterator<Item = Entry> {
    TEXT.split("\n## ").skip(1).filter_map(|section| {
        let mut lines = section.lines().filter(|line| !line.is_empty());
        let (name, key) = lines.next()?.strip_suffix('}')?.split_once(" {#")?;
        Some(Entry { key, name, explanation: lines.next()? })
    })
}

pub fn entry(key: &str) -> Option<Entry> {
    entries().find(|entry| entry.key == key)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_heading_is_an_entry_with_its_own_key() {
        let keys: BTreeSet<&str> = entries().map(|entry| entry.key).collect();
        assert_eq!(keys.len(), TEXT.matches("\n## ").count());
    }

    fn keys_used(path: &Path) -> Vec<String> {
        if path.is_dir() {
            return path.read_dir().unwrap().flat_map(|file| keys_used(&file.unwrap().path())).collect();
        }
        let code = std::fs::read_to_string(path).unwrap();
        let after = [" of=\"", " term=\""].into_iter().flat_map(|attribute| code.split(attribute).skip(1));
        after.map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
    }

    #[test]
    fn every_term_in_a_view_is_in_the_glossary() {
        let keys = keys_used(Path::new("src/views"));
        assert!(!keys.is_empty());
        for key in keys {
            assert!(entry(&key).is_some(), "{key} is not in the glossary");
        }
    }
}
