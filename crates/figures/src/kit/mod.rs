//! The parts that figures are made of.
//!
//! A figure describes itself as a [`Forest`] of rows, a [`Plot`] of layers or [`Panels`] of plots,
//! and these lay it out for any width. A picture that is none of them implements [`Draw`] on the
//! [`Canvas`], whose units are pixels from the top left. A pair of drawings, such as a plot and its
//! [`Legend`], is drawn one above the other.
//!
//! ```
//! use upsilon_figures::kit::{Axis, Colour, Key, Layer, Legend, Pen, Plot};
//! use upsilon_figures::{Cell, DataTable, Figure, Words};
//!
//! let power = vec![(100.0, 0.2), (500.0, 0.6), (1000.0, 0.9)];
//! let rows = power.iter().map(|&(n, p)| vec![Cell::fixed(n, 0), Cell::probability(p)]).collect();
//! let pen = Pen::new(Colour::BLUE, 2.0);
//! let plot = Plot::new(Axis::new("People per arm", 0.0, 1000.0), Axis::probability("Power"))
//!     .with(Layer::Level(0.8, Pen::LIMIT))
//!     .with(Layer::Line(power, pen));
//! let legend = Legend::default().with(Key::Line(pen), "Arm likelihood");
//! let words = Words {
//!     title: "Power".into(),
//!     hint: "The dashed line marks 0.8.".into(),
//!     setting: "Invented numbers.".into(),
//!     alt: "Power rises from 0.2 to 0.9.".into(),
//! };
//! let figure = Figure::new(words, DataTable::new(&["People", "Power"], rows), (plot, legend));
//! assert!(figure.svg(400).contains("People per arm"));
//! ```

mod axis;
mod canvas;
mod colour;
mod document;
mod forest;
mod geometry;
mod labels;
mod legend;
mod panels;
mod plot;
mod row;
mod text;

pub use axis::{Axis, Scale};
pub use canvas::{Canvas, Draw, Pen};
pub use colour::Colour;
pub use document::escaped;
pub use document::{Shape, Spot};
pub use forest::Forest;
pub use geometry::{Point, Rect};
pub use labels::Labels;
pub use legend::{Key, Legend};
pub use panels::Panels;
pub use plot::{Dot, Layer, Plot};
pub use row::{Mark, Row};
pub use text::{Align, Font};
