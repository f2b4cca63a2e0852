//! Results to sentences, tables, documents and model scripts.
