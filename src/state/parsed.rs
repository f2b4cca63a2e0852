//! A table's text as cells and findings. After an edit the reducer, the plan and the grid each ask
//! for the same one, so the last is remembered.

use std::cell::RefCell;
use std::rc::Rc;

use upsilon_engine::Problems;
use upsilon_engine::table::{Findings, Reading, Sheet, Table, check_size};

thread_local! {
    static LAST: RefCell<Option<Parsed>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Parsed {
    pub text: Rc<str>,
    pub sheet: Rc<Sheet>,
    pub findings: Rc<Findings>,
    choices: Rc<(Reading, Vec<String>)>,
}

impl Parsed {
    pub fn of(text: &str, reading: &Reading, exclude: &[String]) -> Self {
        let last = LAST.with_borrow(|last| last.clone().filter(|last| *last.text == *text));
        let (text, sheet) = match last {
            Some(last) if last.choices.0 == *reading && last.choices.1 == exclude => return last,
            Some(last) => (last.text, last.sheet),
            None => (text.into(), Rc::new(Sheet::parse(text))),
        };
        let findings = match check_size(text.len()) {
            Ok(()) => Findings::of(&sheet, reading, exclude),
            Err(problems) => Findings { faults: problems.0, ..Findings::default() },
        };
        let parsed = Self {
            text,
            sheet,
            findings: findings.into(),
            choices: (reading.clone(), exclude.to_vec()).into(),
        };
        LAST.set(Some(parsed.clone()));
        parsed
    }

    pub fn table(&self) -> Result<&Table, Problems> {
        let Findings { table, faults, .. } = &*self.findings;
        if faults.is_empty() { Ok(table) } else { Err(Problems(faults.clone())) }
    }
}
