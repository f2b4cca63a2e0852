//! Workbooks of each format, the choice of sheet, and files that are not tables.

use std::io::{Cursor, Write};

use upsilon_import::{import, import_utf8};

use crate::{assert_same, input, read, text_of};

#[test]
fn each_format_gives_the_same_table() {
    for file in ["workbook.xlsx", "workbook.xls", "workbook.ods"] {
        assert_same(&read(&text_of(file)), &read(&text_of("clean-continuous.csv")), file);
    }
}

#[test]
fn the_short_way_for_utf8_gives_the_same_text() {
    for bytes in [&b"\xef\xbb\xbfa,b\r\n"[..], "é,安\n".as_bytes(), b"", b"%PDF-1.7", b"\0\0\0"] {
        assert_eq!(import_utf8(bytes), Some(import(bytes, None)));
    }
    for file in ["windows-1252.csv", "utf16-tabs-cjk.txt", "workbook.xlsx", "workbook.xls"] {
        assert_eq!(import_utf8(&input(file)), None, "{file}");
    }
}

#[test]
fn a_sheet_can_be_chosen() {
    let bytes = input("workbook.xlsx");
    let found = import(&bytes, None).unwrap();
    assert_eq!(found.sheet.as_ref(), Some(&found.sheets[1]));
    assert!(import(&bytes, Some(&found.sheets[0])).unwrap().text.contains("About this workbook"));
    assert!(import(&bytes, Some("Absent")).unwrap_err().to_string().contains(&found.sheets[1]));
}

#[test]
fn an_archive_that_unpacks_too_far_is_refused() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("sheet.xml", zip::write::SimpleFileOptions::default()).unwrap();
    for _ in 0..101 {
        archive.write_all(&vec![b' '; 1 << 20]).unwrap();
    }
    let refusal = import(&archive.finish().unwrap().into_inner(), None).unwrap_err();
    assert!(refusal.to_string().contains("100 MB"));
}

/// The sample with these rows at the end of each sheet.
fn ods_with(rows: &str) -> Vec<u8> {
    let mut sample = zip::ZipArchive::new(Cursor::new(input("workbook.ods"))).unwrap();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..sample.len() {
        let mut file = sample.by_index(index).unwrap();
        archive
            .start_file(file.name().unwrap().to_string(), zip::write::SimpleFileOptions::default())
            .unwrap();
        let text = std::io::read_to_string(&mut file).unwrap();
        archive
            .write_all(text.replace("</table:table>", &format!("{rows}</table:table>")).as_bytes())
            .unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn repeated_cells_count_towards_the_limit_unless_they_are_empty() {
    let rows = |rows: usize, columns: usize, value: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}" {value}/></table:table-row>"#
        )
    };
    let one = r#"office:value-type="float" office:value="1""#;
    let blank = rows(1_000_000, 16_000, "");
    assert_eq!(import(&ods_with(&blank), None).unwrap().text, text_of("workbook.ods"));
    for large in [rows(5_000, 16_000, one), blank + &rows(1, 50, one)] {
        assert!(import(&ods_with(&large), None).unwrap_err().to_string().contains("100 MB"));
    }
}

#[test]
fn other_files_are_refused() {
    for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"%PDF-1.7", &input("workbook.xlsx")[..500]] {
        assert!(import(bytes, None).unwrap_err().to_string().contains("neither text nor a workbook"));
    }
}
