//! The headers of a blank table of each kind.

use upsilon_engine::table::Sheet;

use super::cells::{rows_of, text_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Template {
    pub name: &'static str,
    pub headers: &'static str,
    pub hint: &'static str,
}

const fn template(name: &'static str, headers: &'static str, hint: &'static str) -> Template {
    Template { name, headers, hint }
}

pub const TEMPLATES: [Template; 7] = [
    template("Binary", "study, treatment, events, n", "People with the event, in each arm."),
    template("Binary with follow-up", "study, treatment, events, n, time", "The same, for hazard ratios."),
    template("Rate", "study, treatment, events, exposure", "Events over person-time, in each arm."),
    template("Continuous", "study, treatment, mean, sd, n", "A mean and its SD, in each arm."),
    template(
        "Ordered",
        "study, treatment, cat0, cat1, cat2",
        "People in each category, worst first. Add cat3 and so on.",
    ),
    template(
        "Contrast",
        "study, treatment, diff, se",
        "Effects against a baseline arm, whose diff stays empty.",
    ),
    template(
        "Pairwise",
        "study, treat1, treat2, TE, seTE",
        "One row for each comparison: treat1 minus treat2.",
    ),
];

impl Template {
    /// The sheet under these headers, which replace another template's and go above anything else.
    pub fn heading(&self, sheet: &Sheet) -> String {
        let mut rows = rows_of(sheet);
        let is_on_top = |template: &Self| sheet.row(0).eq(template.headers.split(", "));
        let replaced = usize::from(TEMPLATES.iter().any(is_on_top));
        rows.splice(..replaced, [self.headers.split(", ").collect()]);
        text_of(rows)
    }
}
