//! Reads a figure's SVG back, to check that no text is clipped, overlapped or too small.

use roxmltree::{Document, Node};
use upsilon_figures::Figure;
use upsilon_figures::kit::{Font, Rect};

/// The SVG's units in a pixel.
const UNITS: f64 = 10.0;

pub fn pixels(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse::<f64>().unwrap() / UNITS
}

/// The text that is always on show, with the box that its letters fill.
pub fn texts(document: &Document) -> Vec<(String, Rect)> {
    let is_shown = |node: &Node| {
        node.has_tag_name("text") && !node.ancestors().any(|up| up.attribute("class") == Some("tip"))
    };
    let measure = |node: Node| {
        let text = node.text().unwrap().trim().to_owned();
        let font =
            Font { size: pixels(node, "font-size"), bold: node.has_attribute("font-weight"), ..Font::BODY };
        assert!(font.size > 10.9, "{text} is too small");
        let (x, y, width) = (pixels(node, "x"), pixels(node, "y"), font.width(&text));
        let rect = match node.attribute("text-anchor").unwrap() {
            _ if node.has_attribute("transform") => Rect::around((x, y), font.size, width),
            "start" => Rect::around((x + width / 2.0, y), width, font.size),
            "end" => Rect::around((x - width / 2.0, y), width, font.size),
            _ => Rect::around((x, y), width, font.size),
        };
        (text, rect)
    };
    document.descendants().filter(is_shown).map(measure).collect()
}

fn faults(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let view = document.root_element().attribute("viewBox").unwrap().split(' ');
    let view: Vec<f64> = view.map(|number| number.parse::<f64>().unwrap() / UNITS).collect();
    let sheet = Rect::new(view[0] - 0.5, view[1] - 0.5, view[2] + 1.0, view[3] + 1.0);
    let mut texts = texts(&document);
    texts.sort_by(|a, b| a.1.top.total_cmp(&b.1.top));
    let mut faults = Vec::new();
    for (index, (text, rect)) in texts.iter().enumerate() {
        if !sheet.holds(*rect) || text.contains("NaN") {
            faults.push(format!("\"{text}\" is clipped or undefined"));
        }
        let near = texts[index + 1..].iter().take_while(|other| other.1.top < rect.bottom);
        faults.extend(
            near.filter(|other| other.1.overlaps(*rect))
                .map(|other| format!("\"{text}\" overlaps \"{}\"", other.0)),
        );
    }
    faults
}

/// Checks the figure on a phone, a tablet and a wide screen, and as a file.
#[track_caller]
pub fn assert_legible(name: &str, figure: &Figure) {
    let on_screen = [260, 340, 600, 1100].map(|width| (width.to_string(), figure.svg(width)));
    for (size, svg) in on_screen.into_iter().chain([("file".into(), figure.export().svg)]) {
        if let Some(folder) = std::env::var_os("UPSILON_GALLERY") {
            std::fs::write(std::path::Path::new(&folder).join(format!("{name}-{size}.svg")), &svg).unwrap();
        }
        assert_eq!(faults(&svg), [""; 0], "{name} at {size}");
    }
    assert!(figure.table.rows.iter().all(|row| row.len() == figure.table.columns.len()), "{name}");
    assert!(!figure.table.rows.is_empty() && !figure.alt.is_empty(), "{name}");
}
