//! Everything in one zip file.

use upsilon_report::contents::Format;
use upsilon_report::{csv, file_name};

use crate::outline::{Label, Outline};
use crate::package::Package;
use crate::{Pngs, Written, html, png_of, word, workbook};

pub fn write(outline: &Outline, pngs: &Pngs) -> Written {
    let mut package = Package::new();
    package.add("README.txt", guide(outline))?;
    package.add(Format::Html.file(), html::write(outline))?;
    package.add(Format::Word.file(), word::write(outline, pngs)?)?;
    package.add(Format::Excel.file(), workbook::write(outline)?)?;
    for (label, picture) in outline.figures() {
        package.add(&path("figures", label, &picture.title, "svg"), &picture.titled.svg)?;
        package.add(&path("figures", label, &picture.title, "png"), png_of(&picture.titled, pngs)?)?;
    }
    for (label, table) in outline.tables() {
        package.add(&path("tables", label, &table.title, "csv"), csv(table))?;
    }
    for attachment in &outline.report.attachments {
        package.add(&attachment.path, &attachment.text)?;
    }
    package.finish()
}

fn path(folder: &str, label: Label, title: &str, extension: &str) -> String {
    format!("{folder}/{}", file_name(&format!("{} {title}", label.for_file()), extension))
}

/// What each file is. It has the tables' captions, for which a CSV file has no place.
fn guide(outline: &Outline) -> String {
    let report = outline.report;
    let described = report.attachments.iter().filter(|attachment| !attachment.about.is_empty());
    let documents = [Format::Html, Format::Word, Format::Excel]
        .map(|format| (format.file().into(), format.about().into()));
    let figures = (
        "figures/".into(),
        "Each figure as SVG and as 300 dpi PNG. Those numbered S are not in the report.".into(),
    );
    let attachments = described.map(|attachment| (attachment.path.clone(), attachment.about.clone()));
    let tables = outline.tables().map(|(label, table)| {
        (path("tables", label, &table.title, "csv"), format!("{label}. {}. {}", table.title, table.caption))
    });
    let entries = documents.into_iter().chain(attachments).chain([figures]).chain(tables);
    let entries: String =
        entries.map(|(path, about): (String, String)| format!("\n{path}\n    {}\n", about.trim())).collect();
    format!("{}\n{}\n{entries}", report.title, report.subtitle)
}
