//! A study given as arms: counts, rates, means or ordered categories.

use super::cells::Cells;
use super::interval::{Scale, split_estimate};
use super::names::Names;
use super::number::{is_missing, rounding, shown};
use super::rows::Entry;
use super::{Arm, ArmData, DataKind, Role, Shape};
use crate::Remedy;
use crate::network::Parts;

impl Cells<'_> {
    /// The study's arms from its rows, each counted once.
    pub fn arms(&mut self, rows: &[Vec<Entry>], kind: DataKind, treatments: &Names) -> Option<Vec<Arm>> {
        let time = rows
            .iter()
            .flatten()
            .find_map(|entry| Some((entry.row, self.filled(entry.row, entry.slot, Role::Time)?)));
        let read: Vec<Vec<Option<Arm>>> = rows
            .iter()
            .map(|entries| entries.iter().map(|entry| self.arm(entry, kind, time)).collect())
            .collect();
        let read: Vec<Vec<Arm>> =
            read.into_iter().map(|arms| arms.into_iter().collect()).collect::<Option<_>>()?;
        let arms = match self.layout.shape {
            Shape::Wide if rows.len() > 1 => self.joined(rows, read, treatments)?,
            _ => read.concat(),
        };
        let reported = |arm: &Arm| match &arm.data {
            ArmData::Ordered { counts } => counts.iter().map(Option::is_some).collect(),
            _ => Vec::new(),
        };
        if arms.iter().any(|arm| reported(arm) != reported(&arms[0])) {
            let fault = "its arms leave different categories empty. An empty cell merges a category into the one before it, for the whole study; enter 0 for nobody.";
            return self.refuse(rows[0][0].row, None, fault);
        }
        Some(arms)
    }

    /// Rows of one study repeat the arms that they share, as a control is repeated for each comparison.
    fn joined(&mut self, rows: &[Vec<Entry>], read: Vec<Vec<Arm>>, treatments: &Names) -> Option<Vec<Arm>> {
        let mut arms: Vec<(Arm, usize)> = Vec::new();
        let mut parts = Parts::new(read.len());
        for (index, own) in read.iter().enumerate() {
            for arm in own {
                match arms.iter().find(|(known, first)| known == arm && *first != index) {
                    Some(&(_, first)) => {
                        parts.join(first, index);
                    }
                    None => arms.push((arm.clone(), index)),
                }
            }
        }
        let first_row = rows[0][0].row + 1;
        if let Some(apart) = (0..read.len()).find(|&index| parts.root(index) != 0) {
            let fault = format!(
                "this row has the same name as row {first_row}, but repeats none of its arms. If they are two trials, give each its own name; if one, repeat the shared arm's numbers in full."
            );
            return self.refuse(rows[apart][0].row, self.layout.whole.column(Role::Study), &fault);
        }
        let has_common_arm = read[0].iter().any(|arm| read.iter().all(|own| own.contains(arm)));
        let differs = |(arm, index): &&(Arm, usize)| {
            arms.iter().any(|(other, first)| other.treatment == arm.treatment && first < index)
        };
        if let Some((arm, index)) = arms.iter().find(differs).filter(|_| !has_common_arm) {
            let fault = format!(
                "the numbers for {} differ between the rows of this study. Make them agree.",
                treatments.name(arm.treatment.0)
            );
            return self.refuse(rows[*index][0].row, None, &fault);
        }
        let text =
            format!("{} rows are read as one study of {} arms, each counted once.", rows.len(), arms.len());
        self.convert(rows[0][0].row, self.layout.whole.column(Role::Study).unwrap_or(0), &text);
        Some(arms.into_iter().map(|(arm, _)| arm).collect())
    }

    /// `study_time` is the cell of a follow-up that the study gives only once.
    fn arm(&mut self, entry: &Entry, kind: DataKind, study_time: Option<(usize, usize)>) -> Option<Arm> {
        let Entry { row, slot, treatment } = *entry;
        let (data, people) = match kind {
            DataKind::Binary => {
                let own_time = self.filled(row, slot, Role::Time).map(|column| (row, column));
                let time = own_time.or(study_time).or(slot.column(Role::Time).map(|column| (row, column)));
                let time = time.map(|(row, column)| self.follow_up(row, column));
                let (events, n) = self.events_among(entry)?;
                (
                    ArmData::Binary { events, n, time: time.map_or(Some(None), |time| time.map(Some))? },
                    Some(n),
                )
            }
            DataKind::Rate => {
                let events = self.count(row, slot.column(Role::Events)?, 0.0);
                let exposure = self.positive(row, slot.column(Role::Exposure)?);
                (ArmData::Rate { events: events?, exposure: exposure? }, self.people(row, slot))
            }
            DataKind::Continuous => (self.mean(entry)?, self.people(row, slot)),
            DataKind::Ordered => {
                let (counts, people) = self.categories(entry)?;
                (ArmData::Ordered { counts }, Some(people))
            }
            DataKind::Relative => unreachable!("effects are read as contrasts"),
        };
        Some(Arm { treatment, data, people })
    }

    fn follow_up(&mut self, row: usize, column: usize) -> Option<f64> {
        let text = self.text(row, column);
        if !text.is_empty() && self.numbers.read(text, column).is_ok() {
            return self.positive(row, column);
        }
        let fault = format!(
            "{} needs a number, as it is the follow-up for hazard ratios. Enter one, or make the column a note.",
            self.name(column)
        );
        self.refuse_offering(row, Some(column), &fault, Remedy::AssignRoles)
    }

    fn events_among(&mut self, &Entry { row, slot, .. }: &Entry) -> Option<(f64, f64)> {
        let Some(column) = slot.column(Role::Events) else {
            let n = self.count(row, slot.column(Role::N)?, 1.0)?;
            return Some((self.share_of(n, row, slot.column(Role::Percent)?)?, n));
        };
        let events = self.count(row, column, 0.0);
        let (events, n) = match slot.column(Role::N) {
            Some(n) => {
                let n = self.count(row, n, 1.0);
                events.zip(n)?
            }
            None => {
                let least = if events == Some(0.0) { 1.0 } else { 0.0 };
                let others = self.count(row, slot.column(Role::NonEvents)?, least);
                (events?, events? + others?)
            }
        };
        if events > n {
            return self.refuse(
                row,
                Some(column),
                &format!("{events} events among {n} people. Are the two columns swapped?"),
            );
        }
        Some((events, n))
    }

    /// The count that a percentage of `n` stands for, if only one rounds to it.
    fn share_of(&mut self, n: f64, row: usize, column: usize) -> Option<f64> {
        let text = self.text(row, column).trim_end_matches(['%', ' ']);
        let percent = self.number_in(text, row, column)?;
        let slack = rounding(text) + 1e-9;
        let least = ((percent - slack) * n / 100.0).ceil().max(0.0);
        let most = ((percent + slack) * n / 100.0).floor().min(n);
        if least != most {
            let count = if least < most { "more than one count" } else { "no count" };
            return self.refuse(
                row,
                Some(column),
                &format!("{percent}% of {n} people fits {count}. Enter the events in a column of their own."),
            );
        }
        self.convert(row, column, &format!("{percent}% of {n} people is {most} events."));
        Some(most)
    }

    fn mean(&mut self, &Entry { row, slot, .. }: &Entry) -> Option<ArmData> {
        let column = slot.column(Role::Mean)?;
        let has_interval = self.has_interval(row, slot, column);
        let mean = self.number_in(split_estimate(self.text(row, column)).0, row, column);
        let se_column = self.filled(row, slot, Role::Se);
        let is_needed = se_column.is_none() && !has_interval;
        let is_usable =
            self.filled(row, slot, Role::Sd).is_some() && self.filled(row, slot, Role::N).is_some();
        if let (Some(sd), Some(n)) = (slot.column(Role::Sd), slot.column(Role::N))
            && (is_needed || is_usable)
        {
            let (sd, n) = (self.positive(row, sd), self.count(row, n, 2.0));
            return Some(ArmData::Continuous { mean: mean?, se: sd? / n?.sqrt(), sd });
        }
        let n = match self.filled(row, slot, Role::N) {
            Some(n) => Some(self.count(row, n, 2.0)?),
            None => None,
        };
        let (se, source, place) = match se_column.or(slot.column(Role::Se).filter(|_| !has_interval)) {
            Some(place) => self.positive(row, place).map(|se| (se, format!("SE {se}"), place))?,
            None => self
                .interval(row, slot, (mean?, column), Scale::Linear, n)
                .map(|found| (found.se, found.words, column))?,
        };
        let sd = n.map(|n| se * n.sqrt());
        match n.zip(sd) {
            Some((n, sd)) => {
                self.convert(row, place, &format!("{source} with {n} people gives SD {}.", shown(sd)))
            }
            None if se_column.is_none() => {
                self.convert(row, place, &format!("{source} gives SE {}.", shown(se)))
            }
            None => {}
        }
        Some(ArmData::Continuous { mean: mean?, se, sd })
    }

    fn categories(&mut self, &Entry { row, slot, .. }: &Entry) -> Option<(Vec<Option<f64>>, f64)> {
        let mut counts = Vec::new();
        for (index, column) in slot.all(Role::Category).enumerate() {
            // A dash could as well mean nobody.
            let text = self.text(row, column);
            let is_merged = index > 0 && is_missing(text) && !text.starts_with(['-', '–', '—']);
            counts.push(if is_merged { Some(None) } else { self.count(row, column, 0.0).map(Some) });
        }
        let counts: Vec<Option<f64>> = counts.into_iter().collect::<Option<_>>()?;
        let people: f64 = counts.iter().flatten().sum();
        if counts.iter().flatten().count() < 2 || people == 0.0 {
            return self.refuse(row, None, "an arm needs counts in two or more categories, and somebody in them. Fill them in, or exclude the study.");
        }
        match self.people(row, slot) {
            Some(n) if n != people => {
                let fault = format!(
                    "the categories hold {people} people, but n is {n}. Count each person in one category only."
                );
                self.refuse(row, slot.column(Role::N), &fault)
            }
            _ => Some((counts, people)),
        }
    }
}
