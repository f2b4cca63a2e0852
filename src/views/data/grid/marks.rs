//! The remark that each cell carries: a fault, else a likely slip, else a conversion.

use std::collections::HashMap;

use upsilon_engine::table::Findings;
use yew::AttrValue;

use crate::components::Tone;

/// By row and column. A remark on a whole row has no column.
pub type Marks = HashMap<(usize, Option<usize>), (Tone, AttrValue)>;

pub fn marks(findings: &Findings) -> Marks {
    let table = &findings.table;
    let mut marks = Marks::new();
    for (tone, remarks) in
        [(Tone::Bad, &findings.faults), (Tone::Warn, &table.warnings), (Tone::Plain, &table.conversions)]
    {
        for remark in remarks {
            let Some(row) = remark.place.row else { continue };
            marks.entry((row, remark.place.column)).or_insert_with(|| (tone, remark.message.clone().into()));
        }
    }
    marks
}
