//! The league table: every treatment against every other, column against row.

use upsilon_engine::model::Measure;
use upsilon_engine::posterior::Interval;
use upsilon_engine::table::TreatmentId;

use crate::findings::clears;
use crate::numbers::{MISSING, estimate_parts};
use crate::{Cell, DataTable, Subject, Tone};

/// Cells are made when they are asked for, as a large network has tens of thousands.
#[derive(Clone, Copy)]
pub struct League<'a>(pub Subject<'a>);

#[derive(Clone, Debug, PartialEq)]
pub struct LeagueCell {
    /// "2.31".
    pub median: String,
    /// "(1.48, 3.84)".
    pub interval: String,
    /// Benefit or harm for the column's treatment, where the interval excludes no effect.
    pub tone: Tone,
}

impl League<'_> {
    fn interval(self, row: TreatmentId, column: TreatmentId) -> Option<Interval> {
        self.0.results.effect(column, row).map(|effect| effect.summary.interval())
    }

    /// The column's treatment against the row's; `None` on the diagonal, or if it is not estimated.
    pub fn cell(self, row: TreatmentId, column: TreatmentId) -> Option<LeagueCell> {
        let interval = self.interval(row, column)?;
        let [median, lower, upper] = estimate_parts(self.0.measure(), interval);
        let tone = match self.0.model().benefit_sign() {
            sign if clears(interval, sign) => Tone::Benefit,
            sign if clears(interval, -sign) => Tone::Harm,
            _ => Tone::Plain,
        };
        Some(LeagueCell { median, interval: format!("({lower}, {upper})"), tone })
    }

    /// One cell read aloud: "B has 2.31 times the odds of A".
    pub fn read(self, row: TreatmentId, column: TreatmentId) -> Option<String> {
        let median = self.cell(row, column)?.median;
        let (treatment, versus) = (self.0.results.name(column), self.0.results.name(row));
        let times = |what: &str| format!("{treatment} has {median} times the {what} of {versus}");
        let (size, way) = median.strip_prefix('−').map_or((&median[..], "higher"), |size| (size, "lower"));
        let differs =
            |what: &str, unit: &str| format!("{treatment} has {what} {size}{unit} {way} than {versus}");
        Some(match self.0.measure() {
            Measure::OddsRatio => times("odds"),
            Measure::RiskRatio => times("risk"),
            Measure::HazardRatio => times("hazard"),
            Measure::RateRatio => times("rate"),
            Measure::RiskDifference => differs("a risk", ""),
            Measure::MeanDifference => differs("a mean", ""),
            Measure::Smd => differs("a mean", " SDs"),
            Measure::OrderedProbit => differs("a latent score", " SDs"),
            Measure::AsGiven => differs("a value", ""),
        })
    }

    /// How to read the table, with the best-studied treatment against the reference as its example.
    pub fn sentence(self) -> String {
        let reference = self.0.results.reference();
        let spread = |id| self.interval(reference, id).map(|interval| (id, interval.q975 - interval.q025));
        let surest = self.0.results.ids().filter_map(spread).min_by(|a, b| a.1.total_cmp(&b.1));
        match surest.and_then(|(id, _)| self.read(reference, id)) {
            Some(example) => format!("Column against row: {example}."),
            None => "Column against row.".into(),
        }
    }

    /// What the shading means.
    pub fn key(self) -> String {
        format!(
            "A cell is shaded where its interval excludes no effect: blue if the column's treatment is {}, orange if {}.",
            self.0.better(),
            self.0.worse()
        )
    }

    /// The whole table, with the treatments down the diagonal as well as at the edges.
    pub fn table(self) -> DataTable {
        let cell = |row, column| match self.cell(row, column) {
            Some(cell) => Cell::figures(format!("{} {}", cell.median, cell.interval)).toned(cell.tone),
            None => Cell::figures(MISSING),
        };
        let title = format!("League table: {} (95% CrI)", self.0.measure().name());
        matrix(self.0, "Against", &cell).titled(title, format!("{} {}", self.sentence(), self.0.setting()))
    }
}

/// A cell for each row and column of treatments, with names down the diagonal.
pub(crate) fn matrix(
    subject: Subject,
    corner: &str,
    cell: &dyn Fn(TreatmentId, TreatmentId) -> Cell,
) -> DataTable {
    let results = subject.results;
    let row = |row| {
        let name = Cell::text(results.name(row));
        let cells = results
            .ids()
            .map(|column| if column == row { name.clone().toned(Tone::Diagonal) } else { cell(row, column) });
        [name.clone()].into_iter().chain(cells).collect()
    };
    let columns = [corner.to_owned()].into_iter().chain(results.treatments.iter().cloned()).collect();
    DataTable { columns, rows: results.ids().map(row).collect(), ..DataTable::default() }
}
