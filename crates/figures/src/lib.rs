//! Results to SVG.
