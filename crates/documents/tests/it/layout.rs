//! Tables and figures of any size fit the page, and lose nothing.

use calamine::Reader;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use roxmltree::{Document, Node};
use upsilon_report::Cell;

use super::*;

/// A4 less its margins, in twentieths of a point.
const PAGE_WIDTH: u32 = 11_906 - 2 * 1_134;

fn holding(table: DataTable) -> Report {
    let sections = vec![Section::new("Only").table(table)];
    Report {
        title: "Title".into(),
        subtitle: String::new(),
        sections,
        supplement: Vec::new(),
        attachments: Vec::new(),
    }
}

fn within<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |node| node.tag_name().name() == tag)
}

#[test]
fn any_table_fits_the_page_with_each_cell_beside_its_row_name() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..60 {
        let (height, width): (usize, usize) = (random.random_range(1..5), random.random_range(1..45));
        let mut cell = |row, column| {
            let text = format!(
                "{row}:{column}:{}",
                "word ".repeat(random.random_range(0..8)) + &"W".repeat(random.random_range(0..30))
            );
            if column > 0 && random.random() { Cell::figures(text) } else { Cell::text(text) }
        };
        let rows: Vec<Vec<Cell>> =
            (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect();
        let parts =
            unzipped(&written(&holding(DataTable::new(&vec!["Heading"; width], rows.clone())), Format::Word));
        let document = Document::parse(text(&parts["word/document.xml"])).unwrap();

        let mut found = vec![Vec::new(); height];
        for panel in within(document.root(), "tbl") {
            let widths = within(panel, "gridCol")
                .map(|column| column.attributes().next().unwrap().value().parse::<u32>().unwrap());
            assert!((PAGE_WIDTH - 50..=PAGE_WIDTH).contains(&widths.sum::<u32>()));
            for (index, row) in within(panel, "tr").skip(1).enumerate() {
                let cells: Vec<&str> = within(row, "t").filter_map(|node| node.text()).collect();
                assert_eq!(cells[0], rows[index][0].text);
                found[index].extend(cells);
            }
        }
        assert!(
            rows.iter().zip(&found).all(|(row, found)| row.iter().all(|cell| found.contains(&&*cell.text)))
        );
    }
}

#[test]
fn a_table_too_large_to_print_is_whole_in_the_workbook() {
    let report = holding(
        DataTable::new(&["Row"], (0..5_000).map(|row| vec![Cell::count(row)]).collect()).titled("Long", ""),
    );
    assert_says(text(&written(&report, Format::Html)), "It is Table 1 in the workbook.");
    let mut book = calamine::Xlsx::new(Cursor::new(written(&report, Format::Excel))).unwrap();
    assert_eq!(book.worksheet_range("Table 1 Long").unwrap().rows().next_back().unwrap()[0], 4_999.0);
}

#[test]
fn a_long_forest_runs_over_pages_that_each_have_its_axis_and_legend() {
    let rows: String = (1..=90)
        .map(|study| format!("Trial {study}x,A,{},100\nTrial {study}x,B,20,100\n", 10 + study % 9))
        .collect();
    let report = report(&format!("study,treatment,events,n\n{rows}"), r#"{"effects": "fixed"}"#);
    let Block::Figure(forest) = &section(&report, "Individual trials").blocks[0] else { panic!() };
    assert!(forest.pages.len() > 1);
    for page in &forest.pages {
        assert!(page.height < 970);
        assert_says(&page.svg, "B against A");
        assert_says(&page.svg, "Odds ratio");
        assert_says(&page.svg, "Observed");
    }
    for study in 1..=90 {
        assert_eq!(
            forest.pages.iter().filter(|page| page.svg.contains(&format!("Trial {study}x"))).count(),
            1
        );
    }
}

#[test]
fn the_matrices_of_a_large_network_move_to_the_workbook() {
    let rows: String =
        (1..=20).map(|drug| format!("S{drug},Placebo,0,1\nS{drug},Drug {drug},1,1\n")).collect();
    let report = report(&format!("study,treatment,mean,se\n{rows}"), r#"{"effects": "fixed"}"#);
    assert_says(&prose(section(&report, "Relative effects")), "With 21 treatments");
    let mut book = calamine::Xlsx::new(Cursor::new(written(&report, Format::Excel))).unwrap();
    assert_eq!(book.worksheet_range("Table S3 League table").unwrap().get_size(), (4 + 21, 1 + 21));
}
