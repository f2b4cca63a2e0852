//! A [`Report`] as files. What a report holds is decided in `upsilon_report::contents`; this crate only
//! lays it out, and is too heavy for the page's main program.

mod archive;
mod html;
mod outline;
mod package;
mod panels;
mod word;
mod workbook;

use std::collections::HashMap;

use upsilon_engine::Problems;
use upsilon_figures::Export;
use upsilon_report::contents::{Format, Report};
use upsilon_report::scripts::ScriptFile;

use outline::Outline;
use package::Package;

/// The 300 dpi PNG of each drawing, by its SVG. The caller, who has the fonts, makes them.
pub type Pngs = HashMap<String, Vec<u8>>;

/// The drawings of which this format needs [`Pngs`].
pub fn drawings(report: &Report, format: Format) -> Vec<&Export> {
    let outline = Outline::of(report);
    let pages = outline.printed_figures().flat_map(|picture| &picture.pages);
    match format {
        Format::Html | Format::Excel => Vec::new(),
        Format::Word => pages.collect(),
        Format::Archive => pages.chain(outline.figures().map(|(_, picture)| &picture.titled)).collect(),
    }
}

pub fn write(report: &Report, format: Format, pngs: &Pngs) -> Result<Vec<u8>, Problems> {
    let outline = Outline::of(report);
    let written = match format {
        Format::Html => Ok(html::write(&outline).into_bytes()),
        Format::Word => word::write(&outline, pngs),
        Format::Excel => workbook::write(&outline),
        Format::Archive => archive::write(&outline, pngs),
    };
    written.map_err(|cause| Problems::one(format!("{} could not be made: {cause}.", format.file())))
}

/// A model's scripts as one zip file.
pub fn zipped(scripts: &[ScriptFile]) -> Result<Vec<u8>, Problems> {
    let mut package = Package::new();
    let written = scripts
        .iter()
        .try_for_each(|file| package.add(&file.path, &file.text))
        .and_then(|()| package.finish());
    written.map_err(|cause| Problems::one(format!("The scripts could not be packed: {cause}.")))
}

type Written<T = Vec<u8>> = Result<T, Box<dyn std::error::Error>>;

fn png_of<'a>(drawing: &Export, pngs: &'a Pngs) -> Written<&'a [u8]> {
    Ok(pngs.get(&drawing.svg).ok_or("a figure has no picture")?)
}
