//! Every figure on ordinary and awkward networks. To look at them, set `UPSILON_GALLERY` to a
//! folder, and the tests write each figure there.

mod assumptions;
mod cases;
mod content;
mod kit;
mod layout;
mod legible;
mod numbers;
mod sensitivity;
mod simulation;
