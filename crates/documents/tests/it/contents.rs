//! What a report says follows the analysis.

use super::*;

const WITH_ZERO: &str = "study,treatment,events,n,year\nA,Placebo,0,50,1999\nA,Drug,6,50,1999\nB,Placebo,4,60,2005\n\
                         B,Drug,9,60,2005\nC,Placebo,7,80,2010\nC,Drug,12,80,2010\n";
const RATES: &str =
    "study,treatment,events,exposure\nA,Placebo,10,100.5\nA,Drug,6,99\nB,Placebo,14,160\nB,Drug,9,150\n";
const ORDERED: &str =
    "study,treatment,cat0,cat1,cat2\nA,Placebo,20,10,5\nA,Drug,10,12,13\nB,Placebo,30,12,\nB,Drug,20,22,\n";
const CONTRASTS: &str =
    "study,treatment,diff,se\nA,Placebo,,0.2\nA,X,0.5,0.3\nA,Y,0.7,0.35\nB,Placebo,,\nB,Z,0.2,0.25\n";

#[test]
fn the_methods_describe_the_model_that_was_fitted() {
    let (smoking, means) = (example("smoking"), example("parkinsons"));
    let split = r#"{"consistency": {"split": ["No contact", "Self-help"]}}"#;
    let cases: [(&str, &str, &[&str], &[&str]); 14] = [
        (
            smoking,
            r#"{"seed": 7}"#,
            &["logit link", "correlate at 0.5", "half-normal(1)", "seed 7", "4 chains of 400"],
            &["fixed:", "regressed"],
        ),
        (
            smoking,
            r#"{"effects": "fixed", "better": "lower"}"#,
            &["Effects are fixed", "Lower is better"],
            &["τ", "prediction interval"],
        ),
        (smoking, r#"{"consistency": "ume"}"#, &["does not assume consistency"], &["SUCRA", "splitting"]),
        (smoking, split, &["Self-help against No contact is split"], &["SUCRA"]),
        (
            WITH_ZERO,
            r#"{"likelihood": "contrast"}"#,
            &["In the 1 trial with a zero cell, 0.5 is added"],
            &["binomial", "network"],
        ),
        (
            WITH_ZERO,
            r#"{"measure": "risk_ratio"}"#,
            &["log link", "no continuity correction"],
            &["logit", "multi-arm"],
        ),
        (WITH_ZERO, r#"{"measure": "hazard_ratio"}"#, &["complementary log-log"], &["offset"]),
        (
            WITH_ZERO,
            r#"{"regression": {"covariate": "year", "center": 5}}"#,
            &["regressed on year", "year = 5"],
            &[],
        ),
        (
            WITH_ZERO,
            r#"{"priors": {"tau": {"log_normal_variance": [-2.56, 1.74]}}}"#,
            &["Cochrane reviews (Turner et al."],
            &[],
        ),
        (RATES, "{}", &["Poisson", "rate ratio"], &["zero cell"]),
        (ORDERED, "{}", &["multinomial", "probit"], &[]),
        (CONTRASTS, "{}", &["multivariate normal", "Consistency cannot be checked"], &["baseline has"]),
        (means, "{}", &["identity link", "do not depend on the units"], &["Hedges"]),
        (
            means,
            r#"{"measure": "smd", "margin": -0.2, "better": "lower"}"#,
            &["Hedges' g", "within the margin"],
            &["units"],
        ),
    ];
    for (table, model, said, unsaid) in cases {
        let report = report(table, model);
        let methods = prose(section(&report, "Methods"));
        said.iter().for_each(|words| assert_says(&methods, words));
        unsaid
            .iter()
            .for_each(|words| assert!(!methods.contains(words), "{model}: \"{words}\" is in: {methods}"));

        let citing = methods + &prose(section(&report, "PRISMA-NMA items"));
        for entry in prose(section(&report, "References")).lines() {
            let (author, year) = (entry.split(' ').next().unwrap(), entry.split(['(', ')']).nth(1).unwrap());
            let mut citations = citing.split(['(', ')', ';']).map(str::trim);
            assert!(
                citations.any(|cited| cited.starts_with(author) && cited.contains(year)),
                "{entry} is not cited"
            );
        }
        written(&report, Format::Archive);
    }
}

#[test]
fn scenarios_are_reported_in_order_with_their_scripts_or_their_faults() {
    let mut outcome = outcome("", example("smoking"), "{}");
    let scenarios = r#"[{"name": "Impossible", "model": {"measure": "rate_ratio"}}, {"name": "Common", "model": {"effects": "fixed"}}]"#;
    outcome.scenarios = serde_json::from_str(scenarios).unwrap();
    let report = try_report(vec![outcome], Depth::Quick).unwrap();
    assert_says(&prose(section(&report, "Scenarios")), "“Impossible” cannot be fitted");
    // NICE DSU TSD 4 gives a deviance of 54.0 with random effects, and about 267 with a fixed effect.
    let deviances: Vec<_> =
        table(&report, "Scenarios compared").rows.iter().map(|row| row[3].value).collect();
    assert!(matches!(deviances[..], [Some(52.0..56.0), None, Some(266.0..268.0)]), "{deviances:?}");
    let model = |path: &str| &report.attachments.iter().find(|file| file.path == path).expect(path).text;
    assert_ne!(model("scripts/jags/model.txt"), model("scenario-2-common/scripts/jags/model.txt"));
    assert!(!report.attachments.iter().any(|file| file.path.contains("impossible")));
}

#[test]
fn the_data_are_printed_as_analysed() {
    let texts = |table: &DataTable| -> Vec<String> {
        table
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join("|"))
            .collect()
    };
    let rates = report(RATES, "{}");
    assert_eq!(texts(table(&rates, "Data by arm"))[0], "A|Placebo|10|100.5");
    let contrasts = report(CONTRASTS, "{}");
    assert_eq!(
        texts(table(&contrasts, "Data given as"))[..2],
        ["A|X|Placebo|0.5|0.3|0.04", "A|Y|Placebo|0.7|0.35|0.04"]
    );
    let less = report(WITH_ZERO, r#"{"exclude": ["A"], "exclusion_reasons": {"A": "Not randomised"}}"#);
    assert_eq!(texts(table(&less, "Trials left out")), ["A|Not randomised"]);
    assert_eq!(texts(table(&less, "Characteristics"))[0], "B|Placebo and Drug|2005");
    assert_eq!(table(&less, "Data by arm").rows.len(), 4);
}

#[test]
fn the_checklist_points_only_to_sections_that_exist() {
    let report = try_report(vec![outcome("", example("smoking"), "{}")], Depth::Full).unwrap();
    for row in &table(&report, "Where each item").rows {
        match &*row[0].text {
            "19" => assert_eq!(row[2].text, "Not in this report"),
            _ => {
                row[2].text.split("; ").for_each(|title| assert!(!section(&report, title).blocks.is_empty()))
            }
        }
    }
    let report = super::report(example("smoking"), r#"{"consistency": "ume"}"#);
    let item = table(&report, "Where each item").rows.iter().find(|row| row[0].text == "S5").unwrap();
    assert_eq!(item[2].text, "Not in this report");
}

#[test]
fn an_outcome_that_cannot_be_fitted_refuses_the_report() {
    let outcomes = vec![
        outcome("Response", RATES, "{}"),
        outcome("Drop-out", "study,treatment,events,n\nA,X,5,4\nA,Y,1,4", "{}"),
    ];
    let said = try_report(outcomes, Depth::Quick).unwrap_err().to_string();
    assert_says(&said, "“Drop-out” cannot be fitted");
    assert_says(&said, "Row 2");
}
