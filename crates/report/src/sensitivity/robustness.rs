//! The robustness grid, in sentences and a table.

use upsilon_engine::decision::{Finding, Grid, GridRow, PairEstimate, Variation};
use upsilon_engine::model::{Effects, Likelihood};
use upsilon_engine::posterior::Interval;
use upsilon_engine::table::TreatmentId;
use upsilon_engine::words::{counted, listed};
use upsilon_figures::capitalised;
use upsilon_figures::sensitivity::across_the_grid;

use super::shifts::{Departures, shifts_cell};
use crate::numbers::{MISSING, estimate, plain_estimate};
use crate::{Cell, DataTable, Section, Subject, Tone};

/// So many removals that break the network get a sentence each.
const MOST_BREAKS: usize = 4;
/// With more studies than this behind one change, they are counted and not named.
const MOST_NAMED: usize = 6;

/// A sentence, with the `[treatment, versus]` that it is about, if any.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub text: String,
    pub pair: Option<[TreatmentId; 2]>,
}

impl From<String> for Remark {
    fn from(text: String) -> Self {
        Self { text, pair: None }
    }
}

/// A grid around the subject, as far as it has come.
pub struct Robustness<'a> {
    pub subject: Subject<'a>,
    pub grid: &'a Grid,
    pub findings: Vec<(&'a GridRow, Finding<'a>)>,
}

impl<'a> Robustness<'a> {
    /// `fits` has how each of the grid's fits stands.
    pub fn new(subject: Subject<'a>, grid: &'a Grid, fits: impl IntoIterator<Item = Finding<'a>>) -> Self {
        Self { subject, grid, findings: grid.findings(fits) }
    }

    fn rows(&self, test: fn(Finding) -> bool) -> Vec<&'a GridRow> {
        self.findings.iter().filter(|(_, finding)| test(*finding)).map(|(row, _)| *row).collect()
    }

    fn with_departures<T>(&self, read: impl FnOnce(Departures, &[&GridRow]) -> T) -> T {
        let rows = self.rows(|finding| finding.survival().is_some());
        let shifts =
            self.findings.iter().filter_map(|(_, finding)| Some(&finding.survival()?.shifts)).collect();
        let under = |places: &[usize]| under(&places.iter().map(|&place| rows[place]).collect::<Vec<_>>());
        read(
            Departures { subject: self.subject, base: &self.grid.question.base, shifts, under: &under },
            &rows,
        )
    }

    pub fn headline(&self) -> String {
        let is_partial = self.findings.iter().any(|(_, finding)| matches!(finding, Finding::Awaited));
        let kind =
            if is_partial { ["variation so far", "variations so far"] } else { ["variation", "variations"] };
        self.with_departures(|departures, rows| match rows {
            [] if is_partial => "No variation has been fitted yet.".into(),
            [] => "No variation gave a fit that can be trusted.".into(),
            _ => departures.headline(kind),
        })
    }

    /// What changed and under what, then what could not be tested.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = self.with_departures(|departures, _| departures.remarks());
        let names = |ids: &[TreatmentId]| listed(ids.iter().map(|&id| self.subject.results.name(id)));
        let broken = |(row, finding): &(&GridRow, Finding)| match finding {
            Finding::Disconnects(apart) => Some(format!(
                "{}, the network is disconnected: nothing links {} to the rest.",
                row.name,
                names(apart)
            )),
            Finding::Fitted(survival) if !survival.shifts.lost.is_empty() => Some(format!(
                "{}, the network loses {}; only the rest is compared.",
                row.name,
                names(&survival.shifts.lost)
            )),
            _ => None,
        };
        let mut breaks: Vec<String> = self.findings.iter().filter_map(broken).collect();
        if breaks.len() > MOST_BREAKS + 1 {
            let rest = breaks.split_off(MOST_BREAKS).len();
            breaks.push(format!(
                "{rest} more removals disconnect the network or lose a treatment: see the table."
            ));
        }
        remarks.extend(breaks.into_iter().map(Remark::from));
        let refused = self.rows(|finding| matches!(finding, Finding::Refused(_)));
        let unmixed =
            self.rows(|finding| matches!(finding, Finding::Fitted(survival) if !survival.has_converged));
        for (rows, fault) in
            [(refused, "could not be fitted"), (unmixed, "needs more draws than the base case has")]
        {
            if !rows.is_empty() {
                remarks.push(format!("The model {fault} {}, so that is not counted.", under(&rows)).into());
            }
        }
        remarks
    }

    /// The pair to show unless another is asked for: the leader against the reference, or else the first other.
    pub fn usual_pair(&self) -> [TreatmentId; 2] {
        let (results, leader) = (self.subject.results, self.grid.question.base.leader);
        let mut others = [leader].into_iter().chain(results.ids()).filter(|&id| id != results.reference());
        [others.next().expect("a network has two treatments"), results.reference()]
    }

    /// The base case, then each row in order, with the estimates of this pair.
    pub fn table(&self, [treatment, versus]: [TreatmentId; 2]) -> DataTable {
        let (results, measure) = (self.subject.results, self.subject.measure());
        let line = |name: &str, pair: Option<PairEstimate>, tau: Option<Interval>, verdict: Cell| {
            vec![
                Cell::text(name).toned(verdict.tone),
                Cell::figures(pair.map_or(MISSING.into(), |pair| estimate(measure, pair.effect))),
                pair.map_or(Cell::figures(MISSING), |pair| Cell::probability(pair.upsilon)),
                Cell::figures(tau.map_or(MISSING.into(), plain_estimate)),
                verdict,
            ]
        };
        let row = |(row, finding): &(&GridRow, Finding)| {
            let survival = finding.survival();
            let pair = survival.and_then(|survival| survival.pair(treatment, versus));
            line(&row.name, pair, survival.and_then(|survival| survival.tau), self.verdict(*finding))
        };
        let own = PairEstimate::of(results, treatment, versus);
        let base = line("Base case", own, results.tau.map(|tau| tau.interval()), Cell::text(""));
        let (treatment, versus) = (results.name(treatment), results.name(versus));
        let caption = format!(
            "The estimate and υ are those of {treatment} against {versus}; the last column covers every pair. Each \
             variation keeps the base case's other priors, and is sampled only until its decisions are clear, so its \
             figures are rougher. The base case follows. {}",
            self.subject.setting()
        );
        let heading = format!("{} (95%\u{a0}CrI)", capitalised(measure.name()));
        let rows = [base].into_iter().chain(self.findings.iter().map(row)).collect();
        DataTable::new(&["Variation", &heading, "υ", "τ (95% CrI)", "What changes"], rows)
            .titled("Robustness grid", caption)
    }

    fn verdict(&self, finding: Finding) -> Cell {
        let doubt = |text: String| Cell::text(text).toned(Tone::Harm);
        match finding {
            Finding::Awaited => Cell::text("Not fitted yet."),
            Finding::Fitted(survival) if survival.has_converged => {
                shifts_cell(&self.grid.question.base, &survival.shifts)
            }
            Finding::Fitted(_) => {
                doubt("Not converged. As a scenario it would be sampled for longer.".into())
            }
            Finding::Refused(problems) => doubt(format!("Cannot be fitted. {}", problems.0[0].message)),
            Finding::Disconnects(apart) => doubt(format!(
                "Disconnects {} from the rest.",
                listed(apart.iter().map(|&id| self.subject.results.name(id)))
            )),
            Finding::DoesNotApply(reason) => Cell::text(format!("Does not apply. {reason}")),
        }
    }

    /// Every decision that changes, in every row.
    pub fn changes(&self) -> DataTable {
        self.with_departures(|departures, rows| {
            departures.table("Variation", &rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>())
        })
    }

    pub fn section(&self) -> Section {
        let (pair, changes) = (self.usual_pair(), self.changes());
        let section = Section::new("Robustness")
            .paragraph(self.headline())
            .list(self.remarks().into_iter().map(|remark| remark.text).collect())
            .figure(&across_the_grid(self.subject, &self.findings, pair))
            .table(self.table(pair));
        if changes.rows.is_empty() { section } else { section.table(changes) }
    }
}

/// "with a fixed effect and without any one of A and B".
fn under(rows: &[&GridRow]) -> String {
    let (mut phrases, mut studies) = (Vec::new(), Vec::new());
    for row in rows {
        match &row.variation {
            Variation::Effects(Effects::Fixed) => phrases.push("with a fixed effect".into()),
            Variation::Effects(Effects::Random) => phrases.push("with random effects".into()),
            Variation::Likelihood(Likelihood::Arm) => phrases.push("with the arm likelihood".into()),
            Variation::Likelihood(Likelihood::Contrast) => {
                phrases.push("with the contrast likelihood".into())
            }
            Variation::Tau(_) => phrases.push(format!("with {}", row.name.replacen("Random", "random", 1))),
            Variation::HighRiskOut(_) => phrases.push("without the studies at high risk of bias".into()),
            Variation::StudyOut(study) => studies.push(study),
        }
    }
    match studies.len() {
        0 => {}
        1 => phrases.push(format!("without {}", studies[0])),
        2 => phrases.push(format!("without either {} or {}", studies[0], studies[1])),
        3..=MOST_NAMED => phrases.push(format!("without any one of {}", listed(studies))),
        count => phrases.push(format!("without any one of {}", counted(count, "study", "studies"))),
    }
    listed(phrases)
}
