//! Names for files, which are safe on any system.

/// "Trace of τ" as `trace-of-τ.svg`.
pub fn file_name(title: &str, extension: &str) -> String {
    format!("{}.{extension}", file_stem(title))
}

pub fn file_stem(title: &str) -> String {
    // Most systems allow a name 255 bytes, and a letter may take four.
    const LONGEST: usize = 60;
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(LONGEST).collect();
    if stem.is_empty() { "upsilon".into() } else { stem.trim_end_matches('-').into() }
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn file_names_hold_only_words() {
        assert_eq!(file_name("../<b>A & B</b>: τ", "csv"), "b-a-b-b-τ.csv");
        assert_eq!(file_name("?", "svg"), "upsilon.svg");
        assert!(file_name(&"𠀀".repeat(300), "docx").len() <= 255);
    }
}
