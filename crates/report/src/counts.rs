//! The evidence in counts, which needs no fit: by treatment, by comparison, and in words.

use upsilon_engine::network::{ComparisonTally, Description, Network, Tally};
use upsilon_engine::words::{counted, listed};

use crate::numbers::count;
use crate::{Cell, DataTable, Tone};

/// A sentence of totals, then those on the network's shape.
pub fn in_words(network: &Network, description: &Description) -> Vec<String> {
    let Description { total, comparisons, multi_arm_studies, loops, parts, .. } = description;
    let treatments = network.treatments.len();
    let amounts = [(total.people, "people"), (total.events, "events")];
    let amounts =
        listed(amounts.into_iter().filter_map(|(amount, unit)| Some(format!("{} {unit}", count(amount?)))));
    let mut sentences = vec![format!(
        "{} {treatments} treatments{}{amounts}.",
        counted(total.studies, "study compares", "studies compare"),
        if amounts.is_empty() { "" } else { ", with " },
    )];
    if parts.len() > 1 {
        sentences.push(format!("The network is disconnected, in {} parts.", parts.len()));
    }
    let pairs = treatments * (treatments - 1) / 2;
    if pairs > 1 && comparisons.len() == pairs {
        sentences.push("Every pair is compared directly.".into());
    } else if pairs > 1 {
        let direct = counted(comparisons.len(), "is compared", "are compared");
        sentences.push(format!("Of the {pairs} pairs, {direct} directly."));
    }
    if *multi_arm_studies > 0 {
        sentences.push(format!(
            "{} three or more treatments.",
            counted(*multi_arm_studies, "study has", "studies have")
        ));
    }
    sentences.push(match loops {
        0 => "No loop is closed by separate studies, so consistency cannot be checked.".into(),
        &loops => format!(
            "There {} of evidence.",
            if loops == 1 {
                "is one independent loop".into()
            } else {
                format!("are {loops} independent loops")
            }
        ),
    });
    let lone = comparisons.iter().filter(|comparison| comparison.only_study.is_some()).count();
    sentences.push(match lone {
        0 => "Every link has at least two studies.".into(),
        lone => format!("{} on one study.", counted(lone, "link rests", "links rest")),
    });
    if !network.single_arm.is_empty() {
        sentences.push(format!("Left out for having one arm: {}.", listed(&network.single_arm)));
    }
    sentences
}

/// A column for the studies, and for the people and events if any row has them.
fn tallies(all: &[Tally]) -> (Vec<&'static str>, Vec<Vec<Cell>>) {
    let amounts = |tally: &Tally| [Some(tally.studies as f64), tally.people, tally.events];
    let kept: Vec<usize> =
        (0..3).filter(|&column| all.iter().any(|tally| amounts(tally)[column].is_some())).collect();
    let cells = |tally| kept.iter().map(|&column| Cell::fixed(amounts(tally)[column], 0)).collect();
    (
        kept.iter().map(|&column| ["Studies", "People", "Events"][column]).collect(),
        all.iter().map(cells).collect(),
    )
}

pub fn by_treatment(description: &Description) -> DataTable {
    let named = description.treatments.iter().map(|treatment| (treatment.name.as_str(), treatment.tally));
    let (names, all): (Vec<_>, Vec<_>) = named.chain([("All", description.total)]).unzip();
    let (columns, cells) = tallies(&all);
    let rows = names.into_iter().zip(cells).map(|(name, cells)| [vec![Cell::text(name)], cells].concat());
    DataTable::new(&[&["Treatment"], &columns[..]].concat(), rows.collect())
        .titled("Evidence by treatment", "A study counts once for each of its treatments, and once in all.")
}

pub fn by_comparison(description: &Description) -> DataTable {
    let comparisons = &description.comparisons;
    let (columns, cells) =
        tallies(&comparisons.iter().map(|comparison| comparison.tally).collect::<Vec<_>>());
    let row = |(comparison, cells): (&ComparisonTally, Vec<Cell>)| {
        let [versus, treatment] = comparison.pair.map(|id| Cell::text(&description.treatments[id.0].name));
        let only = comparison.only_study.as_ref().map(|study| Cell::text(study).toned(Tone::Caution));
        [
            vec![treatment, versus],
            cells,
            vec![Cell::count(comparison.multi_arm_studies), only.unwrap_or_default()],
        ]
        .concat()
    };
    let columns =
        [&["Treatment", "Against"], &columns[..], &["Multi-arm studies", "Its only study"]].concat();
    DataTable::new(&columns, comparisons.iter().zip(cells).map(row).collect()).titled(
        "Evidence by comparison",
        "The pairs that studies compare directly. People and events are those of the two treatments' arms.",
    )
}

#[cfg(test)]
mod tests {
    use upsilon_engine::examples::SMOKING;

    use super::*;

    #[test]
    fn the_smoking_trials_are_counted() {
        let network = SMOKING.to_outcome().plan(None).unwrap().network;
        let description = network.describe();
        let words = in_words(&network, &description).join(" ");
        assert!(words.starts_with("24 studies compare 4 treatments, with 16,7"), "{words}");
        assert!(words.contains("Every pair is compared directly. 2 studies have three or more"), "{words}");
        assert!(words.contains("3 independent loops"), "{words}");
        let studies = |table: DataTable, column: usize| {
            table.rows.iter().map(|row| row[column].value.unwrap()).sum::<f64>()
        };
        assert_eq!(studies(by_treatment(&description), 1), 50.0 + 24.0);
        assert_eq!(studies(by_comparison(&description), 2), 22.0 + 2.0 * 3.0);
    }
}
