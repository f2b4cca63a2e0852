//! Workbooks and text in any encoding, to cells.
