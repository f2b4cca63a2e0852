//! A table means the same however it is saved, and no damage to one makes the reader panic.

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedMutRandom, IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use upsilon_engine::Plan;
use upsilon_engine::model::ModelSpec;
use upsilon_engine::table::{Reading, Sheet, Table, delimited};

use crate::{assert_same, input, read, text_of};

fn rows_of(text: &str) -> Vec<Vec<String>> {
    let sheet = Sheet::parse(text);
    (0..sheet.height())
        .map(|row| (0..sheet.width()).map(|column| sheet.cell(row, column).to_owned()).collect())
        .collect()
}

/// The table with its rows and columns shuffled, in a random locale and style.
fn saved_again(text: &str, random: &mut Random) -> String {
    let mut rows = rows_of(text);
    rows[1..].shuffle(random);
    let mut columns: Vec<usize> = (0..rows[0].len()).collect();
    columns.shuffle(random);
    let decimal = *[".", ","].choose(random).unwrap();
    let minus = *["-", "−"].choose(random).unwrap();
    let missing = *["", "NA", "."].choose(random).unwrap();
    let padding = *["", " ", "\u{a0}"].choose(random).unwrap();
    let thousands = *["", " ", if decimal == "." { "," } else { "." }].choose(random).unwrap();
    let restyled = |cell: &str| match cell.parse::<f64>() {
        Ok(count) if count >= 1000.0 && !cell.contains('.') => {
            format!("{}{thousands}{}", &cell[..1], &cell[1..])
        }
        Ok(_) => cell.replace('.', decimal).replace('-', minus),
        Err(_) if cell.is_empty() => missing.to_owned(),
        Err(_) => format!("{cell}{padding}"),
    };
    let mut rows: Vec<Vec<String>> =
        rows.iter().map(|row| columns.iter().map(|&column| restyled(&row[column])).collect()).collect();
    rows.insert(random.random_range(0..rows.len()), vec![String::new(); columns.len()]);
    if random.random() {
        rows.insert(0, vec!["Table 2; response, by study".to_owned()]);
    }
    delimited(rows, *b",;\t".choose(random).unwrap())
        .replace('\n', ["\n", "\r\n", "\r"].choose(random).unwrap())
}

#[test]
fn saving_a_table_again_changes_nothing() {
    let mut random = Random::seed_from_u64(1);
    for kind in ["binary", "continuous", "contrast", "pairwise", "rate", "ordered"] {
        let clean = text_of(&format!("clean-{kind}.csv"));
        for _ in 0..100 {
            let text = saved_again(&clean, &mut random);
            assert_same(&read(&text), &read(&clean), &text);
        }
    }
}

fn corpus() -> Vec<String> {
    let manifest: Vec<serde_json::Value> = serde_json::from_slice(&input("manifest.json")).unwrap();
    manifest.iter().map(|entry| text_of(entry["file"].as_str().unwrap())).collect()
}

/// The page's editor writes every table back with commas.
#[test]
fn rewriting_the_cells_changes_nothing() {
    for text in corpus() {
        let rewritten = delimited(rows_of(&text), b',');
        assert_eq!(
            Table::read(&rewritten, &Reading::default()),
            Table::read(&text, &Reading::default()),
            "{text}"
        );
    }
}

const ODDITIES: &str = "|NA|0|-1|1|1e308|1e-320|1e49|1e-49|1,204|1.204|\"|\n|(|0.5 (0.1-0.9)|İß|²|%|#|END|Total|study|treatment|\
    events|n|n1|t2|y|se|diff|HR|lower|upper|95% CI|cat0|cat1|time|E|Control|Control N|V[]|na[]|mean|sd|percent|year|Placebo";

fn damaged(text: &str, random: &mut Random) -> String {
    let oddities: Vec<&str> = ODDITIES.split('|').collect();
    let mut rows = rows_of(text);
    for _ in 0..random.random_range(1..5) {
        let (height, width) = (rows.len(), rows[0].len());
        let (row, other, column) =
            (random.random_range(0..height), random.random_range(0..height), random.random_range(0..width));
        let oddity = (*oddities.choose(random).unwrap()).to_owned();
        match random.random_range(0..7) {
            0 => rows[0][column] = oddity,
            1 => rows[row][column] = oddity,
            2 => rows[row][column].push_str(&oddity),
            3 => rows[row][column] = rows[other][column].clone(),
            4 => rows[row] = rows[other].clone(),
            5 => rows.iter_mut().for_each(|row| row[column].clear()),
            _ => rows.truncate(row + 1),
        }
    }
    let mut bytes = delimited(rows, *b",;\t |".choose(random).unwrap()).into_bytes();
    if random.random_ratio(1, 4) {
        *bytes.as_mut_slice().choose_mut(random).unwrap() = random.random();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// `FUZZ_CASES=1000000 cargo test -p upsilon-import damaged` makes a longer run of it.
#[test]
fn damaged_tables_are_refused_or_give_finite_estimates() {
    let cases = std::env::var("FUZZ_CASES").map_or(2000, |cases| cases.parse().unwrap());
    let (corpus, mut random) = (corpus(), Random::seed_from_u64(2));
    for _ in 0..cases {
        let text = damaged(corpus.choose(&mut random).unwrap(), &mut random);
        let reading = Reading { correlation: random.random::<bool>().then_some(0.5), ..Reading::default() };
        let spec = ModelSpec { reading, ..ModelSpec::default() };
        match std::panic::catch_unwind(|| Plan::read(&text, &spec)).unwrap_or_else(|_| panic!("{text}")) {
            Ok(plan) => {
                assert_eq!(plan.network.describe().total.studies, plan.network.studies.len());
                for study in &plan.network.studies {
                    let (values, covariance) = plan.estimates(study).against_baseline();
                    assert!(values.iter().chain(&covariance).all(|value| value.is_finite()), "{text}");
                    assert!(covariance.diagonal().iter().all(|&variance| variance > 0.0), "{text}");
                }
            }
            Err(problems) => assert!(!problems.0.is_empty(), "{text}"),
        }
        if let Ok(table) = Table::read(&text, &spec.reading) {
            assert!(table.unread.is_empty(), "a study was dropped without a word from\n{text}");
        }
    }
}
