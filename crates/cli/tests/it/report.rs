//! `upsilon report`.

use super::Folder;

const TABLE: &str = include_str!("../../../../static/examples/copd.csv");

fn folder() -> Folder {
    Folder::with(&[("trials.csv", TABLE), ("model.json", r#"{"draws": 500, "better": "lower"}"#)])
}

#[test]
fn the_report_has_the_numbers_of_a_fit_whatever_the_threads() {
    let folder = folder();
    folder.run("report trials.csv --model model.json --format html --threads 1 --out one", 0);
    let listed = folder.printed("report trials.csv --model model.json --format html,excel");
    assert_eq!(listed.lines().collect::<Vec<_>>(), ["report/report.html", "report/tables.xlsx"]);
    let html = folder.read("report/report.html");
    assert!(html == folder.read("one/report.html"));
    let median =
        folder.json("fit trials.csv --model model.json --json")["effects"][0]["median"].as_f64().unwrap();
    assert!(html.contains(&format!(">{:.2} (", median.exp())));
}

#[test]
fn word_has_figures_at_300_dpi_with_ink_on_them() {
    let folder = folder();
    folder.run("report trials.csv --model model.json --format word --quick", 0);
    let word = std::fs::read(folder.0.path().join("report/report.docx")).unwrap();
    // Pictures are stored uncompressed.
    let start = word.windows(4).position(|bytes| bytes == b"\x89PNG").unwrap();
    let mut picture = png::Decoder::new(&word[start..]).read_info().unwrap();
    assert_eq!((picture.info().width, picture.info().pixel_dims.unwrap().xppu), (2350, 11_811));
    let mut pixels = vec![0; picture.output_buffer_size()];
    picture.next_frame(&mut pixels).unwrap();
    // Only words are drawn in this colour.
    assert!(pixels.chunks(4).filter(|pixel| pixel[..3].iter().all(|&level| level < 60)).count() > 1_000);
}

#[test]
fn an_edited_report_is_not_written_over_unasked() {
    let folder = Folder::with(&[("trials.csv", TABLE), ("report.html", "Edited")]);
    folder.assert_refuses("report trials.csv --out .", "report.html exists");
    assert_eq!(folder.read("report.html"), "Edited");
    assert!(!folder.0.path().join("report.docx").exists());
    folder.run("report trials.csv --out . --format html --quick --overwrite", 0);
    assert!(folder.read("report.html").starts_with("<!doctype html>"));
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let folder = Folder::with(&[("bad.csv", "study,treatment,events,n\nA,X,5,4\nA,Y,1,4")]);
    folder.assert_refuses("report bad.csv", "Row 2");
    assert!(!folder.0.path().join("report").exists());
}
