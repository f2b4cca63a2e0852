//! Word's paragraphs, runs and fields.

use upsilon_figures::kit::escaped;

use crate::outline::Label;

pub fn run(text: &str) -> String {
    format!("<w:r><w:t xml:space=\"preserve\">{}</w:t></w:r>", escaped(text))
}

/// `properties` and `content` are markup.
pub fn paragraph(style: &str, properties: &str, content: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/>{properties}</w:pPr>{content}</w:p>")
}

pub fn styled(style: &str, text: &str) -> String {
    paragraph(style, "", &run(text))
}

/// Where a field's instruction begins, gives way to its text, or ends.
pub fn field_mark(kind: &str) -> String {
    format!("<w:r><w:fldChar w:fldCharType=\"{kind}\"/></w:r>")
}

/// What stands above one part of a table or figure. The number is a field, to which Word can refer.
pub fn caption(label: Label, title: &str, note: &str, part: usize) -> String {
    if part > 0 {
        return styled("Caption", &format!("{label}, continued"));
    }
    let [kind, number, title] =
        [format!("{} ", label.kind), label.number.to_string(), format!(". {title}")].map(|text| run(&text));
    let line = format!(
        "{kind}<w:fldSimple w:instr=\" SEQ {} \\* ARABIC \">{number}</w:fldSimple>{title}",
        label.kind
    );
    let note = if note.is_empty() { String::new() } else { styled("CaptionNote", note) };
    paragraph("Caption", "", &line) + &note
}
