//! Text to a checked table.

use serde::{Deserialize, Serialize};

use super::{Arm, ArmData, Note, Study, Table, TreatmentId};
use crate::Problems;

/// What the user has said about how to read a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {}

const DATA: [&str; 15] = [
    "study",
    "treatment",
    "events",
    "n",
    "time",
    "exposure",
    "mean",
    "sd",
    "se",
    "diff",
    "treat1",
    "treat2",
    "TE",
    "seTE",
    "",
];

impl Table {
    pub fn read(text: &str, _reading: &Reading) -> Result<Self, Problems> {
        let refuse = |error: csv::Error| Problems::one(error.to_string());
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let headers = reader.headers().map_err(refuse)?.clone();
        let rows: Vec<csv::StringRecord> = reader.records().collect::<Result<_, _>>().map_err(refuse)?;
        let cell =
            |row: usize, name: &str| headers.iter().position(|h| h == name).map_or("", |c| &rows[row][c]);
        let number = |row: usize, name: &str| cell(row, name).parse::<f64>().ok();
        let needed = |row: usize, name: &str| {
            number(row, name).ok_or_else(|| Problems::one(format!("Row {}: {name} needs a number.", row + 2)))
        };
        let categories: Vec<&str> = headers.iter().filter(|h| h.starts_with("cat")).collect();
        let others = headers.iter().filter(|h| !DATA.contains(h) && !categories.contains(h));
        let mut table = Table { notes: others.map(str::to_owned).collect(), ..Table::default() };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for row in 0..rows.len() {
            match groups.iter_mut().find(|group| cell(group[0], "study") == cell(row, "study")) {
                Some(group) => group.push(row),
                None => groups.push(vec![row]),
            }
        }
        for group in groups {
            let mut arms: Vec<(&str, ArmData, Option<f64>)> = Vec::new();
            if !cell(group[0], "treat1").is_empty() {
                let mut names: Vec<&str> =
                    group.iter().flat_map(|&r| [cell(r, "treat1"), cell(r, "treat2")]).collect();
                names.sort_unstable();
                names.dedup();
                let pair = |a: &str, b: &str| {
                    let find = |a, b| {
                        group.iter().copied().find(|&r| cell(r, "treat1") == a && cell(r, "treat2") == b)
                    };
                    match (find(a, b), find(b, a)) {
                        (Some(row), _) => Ok((needed(row, "TE")?, needed(row, "seTE")?.powi(2))),
                        (_, Some(row)) => Ok((-needed(row, "TE")?, needed(row, "seTE")?.powi(2))),
                        _ if a == b => Ok((0.0, 0.0)),
                        _ => Err(Problems::one(format!("{} lacks a pair.", cell(group[0], "study")))),
                    }
                };
                for &a in &names {
                    let (estimate, own) = pair(a, names[0])?;
                    let covariance =
                        names.iter().map(|b| Ok((own + pair(b, names[0])?.1 - pair(a, b)?.1) / 2.0));
                    let covariance = covariance.collect::<Result<_, Problems>>()?;
                    arms.push((a, ArmData::Relative { estimate, covariance }, None));
                }
            } else if group.iter().any(|&row| number(row, "diff").is_some()) {
                let base =
                    group.iter().copied().find(|&row| number(row, "diff").is_none()).unwrap_or(group[0]);
                let shared = number(base, "se").unwrap_or(0.0).powi(2);
                for &a in &group {
                    let own = if a == base { 0.0 } else { needed(a, "se")?.powi(2) };
                    let entry = |&b: &usize| {
                        if a == base || b == base {
                            0.0
                        } else if a == b {
                            own
                        } else {
                            shared
                        }
                    };
                    let covariance = group.iter().map(entry).collect();
                    let data = ArmData::Relative { estimate: number(a, "diff").unwrap_or(0.0), covariance };
                    arms.push((cell(a, "treatment"), data, number(a, "n")));
                }
            } else {
                for &row in &group {
                    let mut people = number(row, "n");
                    let data = if !categories.is_empty() {
                        let counts: Vec<Option<f64>> =
                            categories.iter().map(|name| number(row, name)).collect();
                        people = Some(counts.iter().flatten().sum());
                        ArmData::Ordered { counts }
                    } else if let Some(mean) = number(row, "mean") {
                        let sd = number(row, "sd");
                        let se = match sd {
                            Some(sd) => sd / needed(row, "n")?.sqrt(),
                            None => needed(row, "se")?,
                        };
                        ArmData::Continuous { mean, se, sd }
                    } else if let Some(exposure) = number(row, "exposure") {
                        ArmData::Rate { events: needed(row, "events")?, exposure }
                    } else {
                        ArmData::Binary {
                            events: needed(row, "events")?,
                            n: needed(row, "n")?,
                            time: number(row, "time"),
                        }
                    };
                    arms.push((cell(row, "treatment"), data, people));
                }
            }
            let arms = arms.into_iter().map(|(name, data, people)| {
                let known = table.treatments.iter().position(|known| known == name);
                let index = known.unwrap_or_else(|| {
                    table.treatments.push(name.to_owned());
                    table.treatments.len() - 1
                });
                Arm { treatment: TreatmentId(index), data, people }
            });
            let arms = arms.collect();
            let note = |name: &String| match cell(group[0], name) {
                "" => Note::Missing,
                text if group.iter().any(|&row| cell(row, name) != text) => Note::Varies,
                text => text.parse().map_or_else(|_| Note::Text(text.to_owned()), Note::Number),
            };
            let notes = table.notes.iter().map(note).collect();
            table.studies.push(Study { name: cell(group[0], "study").to_owned(), arms, notes });
        }
        Ok(table)
    }
}
