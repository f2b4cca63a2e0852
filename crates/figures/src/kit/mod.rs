//! The parts that figures are made of.
//!
//! A figure describes itself as a [`Forest`] of rows, a [`Plot`] of layers or [`Panels`] of plots,
//! and these lay it out for any width. A picture that is none of them implements [`Draw`] on the
//! [`Canvas`], whose units are pixels from the top left.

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
mod text;

pub use axis::{Axis, Scale};
pub use canvas::{Canvas, Draw, Pen};
pub use colour::Colour;
pub use document::escaped;
pub use document::{Shape, Spot};
pub use forest::{Forest, Mark, Row};
pub use geometry::{Point, Rect};
pub use labels::Labels;
pub use legend::{Key, Legend};
pub use panels::Panels;
pub use plot::{Dot, Layer, Plot};
pub use text::{Align, Font};
