//! Changes an outcome's table, and keeps its models in step with the names in it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use upsilon_engine::analysis::{Outcome, Scenario};
use upsilon_engine::examples::Example;
use upsilon_engine::model::{Consistency, Measure, ModelSpec};
use upsilon_engine::table::{Findings, Layout, Role, Sheet, StudyRows};

use super::cells::rows_of;
use super::{At, Edit, Template, choices};
use crate::state::{Parsed, Session};

/// Exclusions and merges whose names have left the table. A model may not hold them, but they
/// return with the names, as when rows are cut and pasted elsewhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lapsed {
    /// Each study with its reason.
    exclusions: BTreeMap<String, String>,
    /// Each treatment with what it was merged into.
    merges: BTreeMap<String, String>,
}

impl Session {
    pub fn edit_cells(&mut self, edit: &Edit) {
        let outcome = self.outcome_mut();
        let before = Parsed::of(&outcome.table, &outcome.model.reading, &outcome.model.exclude).sheet;
        let mut text = edit.apply(&before);
        if text.is_empty() && Example::with_table(&outcome.table).is_some() {
            return self.replace_table(text);
        }
        let reading = outcome.model.reading.clone();
        match edit {
            Edit::DeleteRows(rows) => {
                if let Some(label) = orphaned_label(&before, &Findings::outline(&before, &reading), rows) {
                    text = label.apply(&Sheet::parse(&text));
                }
            }
            Edit::InsertColumns(_) | Edit::DeleteColumns(_) if !reading.columns.is_empty() => {
                let [old, new] =
                    [&*before, &Sheet::parse(&text)].map(|sheet| Findings::outline(sheet, &reading).0);
                each_model(outcome, |model| move_roles(model, &old, &new, edit));
            }
            Edit::Fill(block, _) if block.is_one_cell() && excludes_any(outcome) => {
                let [old, new] =
                    [&*before, &Sheet::parse(&text)].map(|sheet| Findings::outline(sheet, &reading).1);
                if let Some((old, new)) = respelt_study(&old, &new, block.rows.start) {
                    each_model(outcome, |model| choices::exclude_like(model, new, old));
                }
            }
            _ => {}
        }
        self.retable(text);
    }

    /// A table that shares no row with the last is another outcome, of which nothing is known yet:
    /// least of all its direction of benefit.
    pub fn replace_table(&mut self, text: String) {
        let outcome = self.outcome_mut();
        let (old, new) = (Sheet::parse(&outcome.table), Sheet::parse(&text));
        let (old_rows, new_rows) = (data_rows(&old), data_rows(&new));
        if !old_rows.is_empty() && old_rows.is_disjoint(&new_rows) {
            (outcome.name, outcome.model) = Default::default();
            self.history.lapsed = Lapsed::default();
            // So the browser keeps the work on the last table too.
            self.opened += 1;
        }
        self.retable(text);
    }

    pub fn head_table(&mut self, template: Template) {
        self.retable(template.heading(&Sheet::parse(&self.outcome().table)));
    }

    /// Takes a sheet for an outcome, unless the user has moved on while it was being read.
    pub fn take_sheet(&mut self, bytes: &Rc<[u8]>, taken: (String, usize), text: String) {
        let workbook = self.workbook.as_mut().filter(|workbook| Rc::ptr_eq(&workbook.bytes, bytes));
        if let Some(workbook) = workbook.filter(|_| taken.1 == self.outcome) {
            workbook.taken = taken;
            self.replace_table(text);
        }
    }

    pub(super) fn retable(&mut self, text: String) {
        let outcome = &mut self.analysis.outcomes[self.outcome];
        reconcile(outcome, text, &mut self.history.lapsed);
    }
}

/// Drops the choices that the new table has made impossible, and that no control could then undo.
pub fn set_table(outcome: &mut Outcome, text: String) {
    reconcile(outcome, text, &mut Lapsed::default());
}

fn reconcile(outcome: &mut Outcome, text: String, lapsed: &mut Lapsed) {
    outcome.table = text;
    let base = &mut outcome.model;
    let excluded: Vec<String> = base.exclude.iter().chain(lapsed.exclusions.keys()).cloned().collect();
    let findings = Parsed::of(&outcome.table, &base.reading, &excluded).findings;
    // A table in the middle of being mended keeps every choice.
    if !findings.faults.is_empty() {
        return;
    }
    let studies: BTreeSet<&str> = findings.studies.iter().map(|study| study.name.as_str()).collect();
    lapsed.exchange(base, &studies, &findings.table.treatments);
    each_model(outcome, |model| prune(model, &studies, &findings));
}

impl Lapsed {
    /// Gives the model what is back in the table, and takes note of what has gone.
    fn exchange(&mut self, model: &mut ModelSpec, studies: &BTreeSet<&str>, treatments: &[String]) {
        for (study, reason) in self.exclusions.extract_if(.., |study, _| studies.contains(study.as_str())) {
            choices::exclude(model, &[study], &reason);
        }
        for (old, new) in self.merges.extract_if(.., |old, _| treatments.contains(old)) {
            if !model.merge.values().flatten().any(|merged| *merged == old) {
                model.merge.entry(new).or_default().push(old);
            }
        }
        for study in model.exclude.iter().filter(|study| !studies.contains(study.as_str())) {
            self.exclusions
                .insert(study.clone(), model.exclusion_reasons.get(study).cloned().unwrap_or_default());
        }
        for (new, olds) in &model.merge {
            let gone = olds.iter().filter(|old| !treatments.contains(old));
            self.merges.extend(gone.map(|old| (old.clone(), new.clone())));
        }
    }
}

fn prune(model: &mut ModelSpec, studies: &BTreeSet<&str>, Findings { table, layout, .. }: &Findings) {
    model.reading.columns.retain(|name, _| layout.names.contains(name));
    model.exclude.retain(|study| studies.contains(study.as_str()));
    model.exclusion_reasons.retain(|study, _| studies.contains(study.as_str()));
    model.merge.values_mut().for_each(|olds| olds.retain(|old| table.treatments.contains(old)));
    model.merge.retain(|_, olds| !olds.is_empty());
    let is_known = |name: &String| table.treatments.contains(name) || model.merge.contains_key(name);
    model.order.retain(is_known);
    model.reference.take_if(|name| !is_known(name));
    if model.baseline.treatment.as_ref().is_some_and(|name| !is_known(name)) {
        model.baseline = Default::default();
    }
    model
        .consistency
        .take_if(|consistency| matches!(consistency, Consistency::Split(pair) if !pair.iter().all(is_known)));
    model
        .regression
        .take_if(|regression| regression.covariate.as_ref().is_some_and(|name| !table.notes.contains(name)));
    if model.measure.take_if(|measure| !Measure::suiting(&table.studies).contains(measure)).is_some() {
        (model.margin, model.priors, model.baseline) = Default::default();
    }
}

/// Makes one change to the base case and to whatever each scenario has of its own.
pub(super) fn each_model(outcome: &mut Outcome, change: impl Fn(&mut ModelSpec)) {
    change(&mut outcome.model);
    for scenario in &mut outcome.scenarios {
        let Ok(before) = scenario.replacing(&outcome.model) else { continue };
        let mut after = before.clone();
        change(&mut after);
        let mut changed = Scenario::between("", &before, &after).model;
        changed.retain(|key, _| scenario.model.contains_key(key));
        scenario.model.extend(changed);
    }
}

fn excludes_any(outcome: &Outcome) -> bool {
    !outcome.model.exclude.is_empty()
        || outcome.scenarios.iter().any(|scenario| scenario.model.contains_key("exclude"))
}

/// The rows below the headers that hold anything, without their empty cells.
fn data_rows(sheet: &Sheet) -> HashSet<Vec<&str>> {
    let first = Findings::outline(sheet, &Default::default()).0.header_row.map_or(0, |row| row + 1);
    let filled = |cells: Vec<_>| cells.into_iter().map(str::trim).filter(|cell| !cell.is_empty()).collect();
    rows_of(sheet).into_iter().skip(first).map(filled).filter(|cells: &Vec<&str>| !cells.is_empty()).collect()
}

/// The row's old study and its new one, if that is a name which the table did not have.
fn respelt_study<'a>(old: &'a [StudyRows], new: &'a [StudyRows], row: usize) -> Option<(&'a str, &'a str)> {
    let name = |studies: &'a [StudyRows]| {
        Some(studies.iter().find(|study| study.rows.contains(&row))?.name.as_str())
    };
    name(old).zip(name(new)).filter(|(_, new)| old.iter().all(|study| study.name != *new))
}

/// A role is kept by its column's name, which for an empty or repeated header depends on its place.
fn move_roles(model: &mut ModelSpec, old: &Layout, new: &Layout, edit: &Edit) {
    let roles = std::mem::take(&mut model.reading.columns);
    for (name, role) in roles {
        let moved = match old.names.iter().position(|own| *own == name) {
            Some(column) => edit.moves(column).and_then(|column| new.names.get(column)).cloned(),
            None => Some(name),
        };
        model.reading.columns.extend(moved.map(|name| (name, role)));
    }
}

/// Where a study is named on its first row only, deleting that row would hand its other arms to the
/// study above. This moves the name down.
fn orphaned_label(
    sheet: &Sheet,
    (layout, studies): &(Layout, Vec<StudyRows>),
    deleted: &std::ops::Range<usize>,
) -> Option<Edit> {
    let column = layout.columns.iter().position(|column| column.role == Role::Study)?;
    let study = studies.iter().find(|study| study.rows.contains(&deleted.end))?;
    let label =
        deleted.clone().rev().map(|row| sheet.cell(row, column)).find(|cell| !cell.trim().is_empty())?;
    let is_orphan =
        sheet.cell(deleted.end, column).trim().is_empty() && study.rows.contains(&(deleted.end - 1));
    is_orphan.then(|| Edit::Write(At { row: deleted.start, column }, vec![vec![label.to_owned()]]))
}
