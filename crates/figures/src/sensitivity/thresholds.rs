//! Each piece of evidence over the range in which the recommendation holds (Phillippo et al. 2018).

use upsilon_engine::decision::{Evidence, Threshold, Thresholds};
use upsilon_engine::words::counted;

use crate::forest::reaching;
use crate::kit::{Colour, Forest, Key, Legend, Mark, Row};
use crate::numbers::{MISSING, effect, estimate, number};
use crate::{Cell, DataTable, Figure, Subject, Tone, Words, capitalised, link_name};

/// The rest, which are sturdier, are in the table.
const MOST_ROWS: usize = 25;
/// Rows without a threshold are drawn only to make up so many.
const LEAST_ROWS: usize = 10;

/// What is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moved {
    Study,
    Comparison,
}

impl Moved {
    pub fn evidence(self, thresholds: &Thresholds) -> &[Evidence] {
        if self == Self::Study { &thresholds.studies } else { &thresholds.comparisons }
    }

    /// "B vs A (Reid 1974)", or "B vs A (3 studies)".
    pub fn name(self, evidence: &Evidence) -> String {
        let source = match self {
            Self::Study => evidence.studies.concat(),
            Self::Comparison => counted(evidence.studies.len(), "study", "studies").replace(' ', "\u{a0}"),
        };
        format!("{} vs {} ({source})", evidence.treatment, evidence.versus)
    }
}

pub fn threshold_plot(subject: Subject, thresholds: &Thresholds, moved: Moved) -> Figure {
    let (measure, all) = (subject.measure(), moved.evidence(thresholds));
    let telling = all.iter().filter(|evidence| evidence.nearest().is_some()).count();
    let drawn = &all[..all.len().min(telling.clamp(LEAST_ROWS, MOST_ROWS))];
    let row = |evidence: &Evidence| {
        let end = |threshold: &Option<Threshold>, none: f64| {
            threshold.as_ref().map_or(none, |threshold| evidence.estimate + threshold.shift)
        };
        let range = [end(&evidence.lower, f64::NEG_INFINITY), end(&evidence.upper, f64::INFINITY)];
        let mark = match evidence.is_fragile() {
            true => Mark::hollow(evidence.interval(), Colour::RED),
            false => Mark::estimate(evidence.interval(), Colour::MUTED),
        };
        let [below, above] = [&evidence.lower, &evidence.upper].map(|threshold| match threshold {
            Some(Threshold { shift, then }) => {
                format!("{}: {then}", effect(measure, evidence.estimate + shift))
            }
            None => MISSING.into(),
        });
        let (name, own) = (moved.name(evidence), estimate(measure, evidence.interval()));
        let tip = format!("{name}: {own}. Lower threshold {below}. Upper threshold {above}.");
        Row::new(name, vec![Mark::Range(range, Colour::SKY), mark], vec![own, below, above]).with_tip(tip)
    };
    // Each row's interval, out to its nearest threshold.
    let span = |evidence: &Evidence| {
        let (own, turn) =
            (evidence.interval(), evidence.estimate + evidence.nearest().map_or(0.0, |near| near.shift));
        let room = 4.0 * evidence.se;
        [own.q025.min(turn.max(own.q025 - room)), own.q975.max(turn.min(own.q975 + room))]
    };
    let axis = reaching(measure, &drawn.iter().map(span).collect::<Vec<_>>(), 0.0);
    let heading = format!("{} (95%\u{a0}CI)", capitalised(measure.name()));
    let forest =
        Forest::new(axis, &[&heading, "Lower threshold", "Upper threshold"], drawn.iter().map(row).collect());
    let holds = format!("{} keeps the {} mean effect", thresholds.recommended, subject.best());
    let legend = Legend::default()
        .with(Key::Fill(Colour::SKY, 0.2), &holds)
        .with(Key::Ring(Colour::RED), "A threshold lies within the interval");

    let part = match drawn.len() {
        count if count < all.len() => format!(" These are the {count} most fragile of {}.", all.len()),
        _ => String::new(),
    };
    let (title, what) = match moved {
        Moved::Study => ("Thresholds by study", "one study's estimate"),
        Moved::Comparison => ("Thresholds by comparison", "all the direct evidence on one pair"),
    };
    let tau = if thresholds.tau > 0.0 {
        format!(" with τ held at {}", number(thresholds.tau))
    } else {
        String::new()
    };
    let words = Words {
        title: title.into(),
        hint: format!("How far {what} can move before the named treatment takes the lead.{part}"),
        setting: format!(
            "A normal approximation{tau} (Phillippo et al. 2018). A dash: no shift of up to {} in the {} changes the lead. {} {}",
            number(thresholds.reach),
            link_name(measure),
            subject.model_setting(),
            subject.direction()
        ),
        alt: format!(
            "{} estimates, each over the range in which {holds}. In {}, a threshold lies within the 95% interval.",
            all.len(),
            all.iter().filter(|evidence| evidence.is_fragile()).count()
        ),
    };
    Figure::new(words, table(subject, all, moved), (forest, legend))
}

fn table(subject: Subject, all: &[Evidence], moved: Moved) -> DataTable {
    let measure = subject.measure();
    let row = |evidence: &Evidence| {
        let mut row = vec![Cell::text(moved.name(evidence))];
        row.extend(Cell::estimate(measure, evidence.interval()));
        for threshold in [&evidence.lower, &evidence.upper] {
            row.extend(match threshold {
                Some(Threshold { shift, then }) => {
                    [Cell::number(measure.natural(evidence.estimate + shift)), Cell::text(then)]
                }
                None => [Cell::figures(MISSING), Cell::text(MISSING)],
            });
        }
        row.push(if evidence.is_fragile() {
            Cell::text("Yes").toned(Tone::Caution)
        } else {
            Cell::text("No")
        });
        row
    };
    let name = capitalised(measure.name());
    let columns = [
        "Evidence",
        &name,
        "Lower 95%",
        "Upper 95%",
        "Lower threshold",
        "Leads below it",
        "Upper threshold",
        "Leads above it",
        "Within the interval",
    ];
    DataTable::new(&columns, all.iter().map(row).collect())
}
