//! Weighted least squares against R. `netmeta.json` holds what netmeta 3.2.0 gives for four of the examples:
//! `netmeta(pairwise(…, allstudies = TRUE))`, then `decomp.design`, `netrank`, `netsplit(method = "SIDDE")` and
//! `netcontrib(method = "randomwalk")`.

use serde_json::{Value, json};
use upsilon_engine::Plan;
use upsilon_engine::checks::{
    ConsistencyChecks, Evidence, Flows, Frequentist, Funnel, FunnelScope, Pair, Sources, Weighting,
};

use super::{example, pair};
use crate::near;

fn cases() -> Vec<(Plan, Value)> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("netmeta.json")).unwrap();
    let plan = |case: &Value| {
        example(
            case["example"].as_str().unwrap(),
            json!({"measure": case["measure"], "reference": case["reference"]}),
        )
    };
    cases.into_iter().map(|case| (plan(&case), case)).collect()
}

#[track_caller]
fn same(name: &str, got: f64, want: &Value) {
    let want = want.as_f64().unwrap();
    near(name, got, want, 1e-6 * want.abs().max(1.0));
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// netmeta writes "A:B" for A minus B.
fn named(plan: &Plan, name: &Value) -> Pair {
    let (treatment, versus) = name.as_str().unwrap().split_once(':').unwrap();
    pair(plan, treatment, versus)
}

#[test]
fn effects_q_and_p_scores() {
    for (plan, want) in cases() {
        let got = Frequentist::of(&plan, 1.0).unwrap();
        for (kind, model) in [("fixed", &got.fixed), ("random", &got.random)] {
            assert_eq!(list(&want[kind]).len(), plan.network.treatments.len() - 1);
            for row in list(&want[kind]) {
                let name = row[0].as_str().unwrap();
                let id = plan.network.id(name).unwrap().0;
                same(name, model.effects[id][plan.network.reference.0].estimate, &row[1]);
                same(name, model.effects[id][plan.network.reference.0].se, &row[2]);
                same("a P-score", model.p_scores[id], &want[format!("p_{kind}")][name]);
            }
        }
        same("τ", got.tau.unwrap(), &want["tau"]);
        same("I²", got.total.i_squared.unwrap(), &want["i2"]);
        let tests = [got.total, got.within_designs, got.between_designs, got.between_designs_random];
        for (name, test) in ["total", "within", "between", "between_random"].into_iter().zip(tests) {
            same(name, test.q, &want[name][0]);
            assert_eq!(test.df, want[name][1].as_u64().unwrap() as usize, "{name}");
            same(name, test.p_value.unwrap(), &want[name][2]);
        }
        let reversed = Frequentist::of(&plan, -1.0).unwrap();
        near("a reversed P-score", reversed.random.p_scores[1], 1.0 - got.random.p_scores[1], 1e-9);
    }
}

#[test]
fn contributions() {
    for (plan, want) in cases().into_iter().filter(|case| case.1["contributions"].is_object()) {
        let flows = Flows::new(&plan, want["tau"].as_f64().unwrap()).unwrap();
        let want = &want["contributions"];
        let rows: Vec<Pair> = list(&want["rows"]).iter().map(|name| named(&plan, name)).collect();
        let got = flows.matrix(&rows, Sources::Comparisons);
        assert_eq!(got.columns.len(), list(&want["columns"]).len());
        for (index, name) in list(&want["columns"]).iter().enumerate() {
            let Pair { treatment, versus } = named(&plan, name);
            let name = Pair::of(&plan.network, treatment, versus).named(&plan.network).to_string();
            let column = got.columns.iter().position(|own| *own == name).unwrap();
            for (row, shares) in got.shares.iter().enumerate() {
                same(&name, shares[column].into(), &want["shares"][row][index]);
            }
        }
    }
}

#[test]
fn splits() {
    for (plan, want) in cases().into_iter().filter(|case| case.1["splits"].is_array()) {
        let got = ConsistencyChecks::screen(&plan, &Weighting::default()).unwrap().splits;
        assert_eq!(got.len(), list(&want["splits"]).len());
        for row in list(&want["splits"]) {
            let name = named(&plan, &row[0]).named(&plan.network);
            let mut both_ways = got.iter().flat_map(|split| [split.clone(), split.clone().reversed()]);
            let got = both_ways.find(|split| split.comparison == name).unwrap().approximation;
            let got =
                [got.direct.estimate, got.direct.se, got.indirect.estimate, got.indirect.se, got.p_value];
            got.into_iter().zip(&list(row)[1..]).for_each(|(got, want)| same(&name.to_string(), got, want));
        }
    }
}

/// From `metagen(method.tau = "DL")` in meta 8.2.1.
#[test]
fn a_pairwise_meta_analysis() {
    let plan = example("smoking", json!({}));
    let evidence =
        Evidence::of(&plan, &Weighting::default(), pair(&plan, "Individual counselling", "No contact"));
    let own = evidence.unwrap().pairwise.unwrap();
    assert_eq!(own.trials.len(), 15);
    let test = own.heterogeneity;
    let got = [
        own.fixed.estimate,
        own.fixed.se,
        own.random.estimate,
        own.random.se,
        own.tau,
        test.i_squared.unwrap(),
        test.q,
    ];
    let want =
        [0.6660352779, 0.0600856129, 0.7563327031, 0.2471398898, 0.8399556020, 0.9237489197, 183.6039561791];
    got.into_iter().zip(want).for_each(|(got, want)| near("a figure", got, want, 1e-8));
}

/// From `lm(TE ~ comparison + seTE, weights = 1 / seTE^2)`.
#[test]
fn the_test_of_asymmetry() {
    let funnel = Funnel::of(&example("smoking", json!({})), FunnelScope::AgainstReference).unwrap();
    let test = funnel.asymmetry.unwrap();
    assert_eq!((funnel.points.len(), test.df), (20, 16));
    near("the slope", test.slope.estimate, 0.78978222353, 1e-8);
    near("its SE", test.slope.se, 1.51728555, 1e-7);
    near("p", test.p_value, 0.609827275, 1e-7);
    let few = Funnel::of(&example("three-trials", json!({})), FunnelScope::AllInOrder).unwrap();
    assert!(few.asymmetry.is_none() && few.points.iter().all(|point| point.centred.abs() < 1e-12));
}
