//! Keeping an analysis: in the browser, as a file or in a link.

mod footer;
mod recent;
mod save;
mod share;

pub use footer::Footer;
pub use recent::Recent;
pub use save::{Save, StorageNotice};
pub use share::{OpenLink, Share};
