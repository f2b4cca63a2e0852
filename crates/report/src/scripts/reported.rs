//! What the scripts report, and its name in them.

use upsilon_engine::Plan;
use upsilon_engine::model::{Better, Consistency, Interaction};
use upsilon_engine::posterior::Parameter;
use upsilon_engine::table::TreatmentId;

use super::text::one_line;
use super::trials::Trials;
use crate::{Cell, DataTable, csv};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Parameter(Parameter),
    /// A node split's direct effect minus its indirect one.
    Difference,
    ResidualDeviance,
    /// Its mean is υ against the reference.
    Upsilon(TreatmentId),
    /// Its mean is the SUCRA.
    Sucra(TreatmentId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reported {
    /// The same in JAGS and Stan: `d[2]`, `tau`.
    pub node: String,
    pub quantity: Quantity,
}

pub fn reported(plan: &Plan) -> Vec<Reported> {
    use Parameter::*;
    let trials = Trials::new(plan);
    let versus = plan.network.reference;
    let others = || trials.treatments().zip(1..).skip(1);
    let mut parameters: Vec<(String, Parameter)> = match plan.model.consistency {
        Consistency::Consistent => {
            others().map(|(treatment, k)| (format!("d[{k}]"), Effect { treatment, versus })).collect()
        }
        Consistency::Ume => (2..)
            .zip(&trials.pairs)
            .map(|(k, &[versus, treatment])| (format!("d[{k}]"), Effect { treatment, versus }))
            .collect(),
        Consistency::Split(_) => vec![("direct".into(), Direct), ("indirect".into(), Indirect)],
    };
    parameters.extend(trials.is_random().then(|| ("tau".into(), Tau)));
    let slopes = others().map(|(id, k)| (format!("beta[{k}]"), Coefficient(Some(id))));
    match trials.interaction() {
        None => {}
        Some(Interaction::Shared) => parameters.push(("B".into(), Coefficient(None))),
        Some(Interaction::Unrelated) => parameters.extend(slopes),
        Some(Interaction::Exchangeable) => {
            parameters.extend(slopes.chain([("B".into(), CoefficientMean), ("sigma".into(), CoefficientSd)]));
        }
    }
    parameters.extend((2..trials.categories()).map(|j| (format!("z[{j}]"), CutPoint(j))));

    let mut all: Vec<_> =
        parameters.into_iter().map(|(node, parameter)| (node, Quantity::Parameter(parameter))).collect();
    all.extend(trials.split.map(|_| ("difference".into(), Quantity::Difference)));
    all.push(("totresdev".into(), Quantity::ResidualDeviance));
    if plan.model.consistency == Consistency::Consistent {
        all.extend(others().map(|(id, k)| (format!("upsilon[{k}]"), Quantity::Upsilon(id))));
        all.extend(trials.treatments().zip(1..).map(|(id, k)| (format!("sucra[{k}]"), Quantity::Sucra(id))));
    }
    all.into_iter().map(|(node, quantity)| Reported { node, quantity }).collect()
}

/// The arrays and scalars that hold what is reported.
pub(super) fn variables(plan: &Plan) -> Vec<String> {
    let mut names: Vec<String> =
        reported(plan).iter().flat_map(|row| row.node.split('[').next().map(str::to_owned)).collect();
    names.dedup();
    names
}

/// Each node with its meaning, as CSV.
pub(super) fn key(plan: &Plan) -> String {
    let network = &plan.network;
    let meaning = |quantity| match quantity {
        Quantity::Parameter(parameter) => parameter.label(network),
        Quantity::Difference => "Direct minus indirect".into(),
        Quantity::ResidualDeviance => "Residual deviance".into(),
        Quantity::Upsilon(id) => format!(
            "υ, {} {} than {}",
            network.name(id),
            if plan.model.better == Some(Better::Lower) { "lower" } else { "higher" },
            plan.model.reference
        ),
        Quantity::Sucra(id) => format!("SUCRA of {}", network.name(id)),
    };
    let row = |row: Reported| vec![Cell::text(row.node), Cell::text(one_line(&meaning(row.quantity)))];
    csv(&DataTable::new(&["node", "meaning"], reported(plan).into_iter().map(row).collect()))
}
