//! Numbers and names as they may stand in a script.

/// The shortest digits that read back as the same value, in a form that JAGS, R and JSON all take.
pub fn literal(value: f64) -> String {
    let digits = format!("{:?}", value + 0.0);
    digits.strip_suffix(".0").map_or_else(|| digits.clone(), str::to_owned)
}

/// A user's text on one line, so that it cannot leave a comment, nor seem to by changing direction.
pub fn one_line(text: &str) -> String {
    let is_unsafe = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_unsafe, " ")
}

/// The cells with commas between them, and a new line after every `width`.
pub fn wrapped(cells: &[String], width: usize) -> String {
    cells.chunks(width).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n  ")
}

/// Each line two spaces further in.
pub fn indented(lines: &str) -> String {
    lines.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect()
}
