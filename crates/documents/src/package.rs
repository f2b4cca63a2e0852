//! A zip file in memory: the archive, and the Word document too.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Written;

pub struct Package(ZipWriter<Cursor<Vec<u8>>>);

impl Package {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    pub fn add(&mut self, path: &str, content: impl AsRef<[u8]>) -> Written<()> {
        let is_packed = [".png", ".docx", ".xlsx"].iter().any(|ending| path.ends_with(ending));
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        self.0.start_file(path, SimpleFileOptions::default().compression_method(method))?;
        Ok(self.0.write_all(content.as_ref())?)
    }

    pub fn finish(self) -> Written {
        Ok(self.0.finish()?.into_inner())
    }
}
