//! The simulation study of Uhlmann, Jensen and Kieser (2018), as designs.
//!
//! Placebo P, standard S and experimental E meet in four trials each of PS, PE, SE and PSE. P and S
//! share one risk, and the test is of E over S.

use super::{Design, Factor, Sweep, Trials};
use crate::model::{Better, Effects, Likelihood};

pub struct Preset {
    pub id: &'static str,
    pub title: &'static str,
    pub design: fn() -> Design,
}

const RISKS: [f64; 3] = [0.05, 0.1, 0.2];

pub const PRESETS: [Preset; 7] = [
    Preset {
        id: "type-i-error",
        title: "1. Type I error",
        design: || at_each_risk(margins(500.0, 0.1, &[1.05, 1.1, 1.2, 1.5, 2.0])),
    },
    Preset { id: "large-trials", title: "2a. Large trials", design: || margins(1000.0, 0.2, &[1.05, 1.1]) },
    Preset {
        id: "small-trials",
        title: "2b. Small trials",
        design: || Design {
            sweep: Some(Sweep::of(Factor::Margin, [0.9, 0.95, 1.0, 1.05, 1.1].map(f64::ln))),
            ..margins(200.0, 0.1, &[])
        },
    },
    Preset { id: "wide-margins", title: "2c. Wide margins", design: || margins(400.0, 0.05, &[1.5, 2.0]) },
    Preset { id: "heterogeneity", title: "3a. Heterogeneity", design: || at_each_risk(heterogeneity(500.0)) },
    Preset {
        id: "heterogeneity-small",
        title: "3b. Heterogeneity, small trials",
        design: || heterogeneity(50.0),
    },
    Preset { id: "power", title: "4. Power", design: power },
];

impl Design {
    /// The paper's network under a fixed effect, with no true effects and nothing varied.
    pub fn of_paper(n: f64, baseline_risk: f64) -> Self {
        let kinds: [&[&str]; 4] = [&["P", "S"], &["P", "E"], &["S", "E"], &["P", "S", "E"]];
        let mut design = Self::new(kinds.map(|arms| Trials::new(arms, 4)).into(), "E", "S");
        (design.n, design.baseline_risk, design.test.threshold) = (Some(n), Some(baseline_risk), Some(0.975));
        design.effects = ["P", "S", "E"].map(|name| (name.into(), 0.0)).into_iter().collect();
        let model = &mut design.model;
        (model.effects, model.likelihood) = (Some(Effects::Fixed), Some(Likelihood::Arm));
        (model.reference, model.better) = (Some("P".into()), Some(Better::Higher));
        design
    }
}

/// Arms beside contrasts, as this varies.
fn sweeping(sweep: Sweep, design: Design) -> Design {
    Design { sweep: Some(sweep), series: vec![Sweep::likelihoods()], ..design }
}

fn at_each_risk(mut design: Design) -> Design {
    design.series.insert(0, Sweep::of(Factor::BaselineRisk, RISKS));
    design
}

/// The type I error at these odds ratios, their reciprocals and 1.
fn margins(n: f64, risk: f64, ratios: &[f64]) -> Design {
    let above = ratios.iter().map(|ratio| ratio.ln());
    let values = above.clone().rev().map(|margin| -margin).chain([0.0]).chain(above);
    let mut design = sweeping(Sweep::of(Factor::Margin, values), Design::of_paper(n, risk));
    (design.test.at_margin, design.replicates) = (true, 50_000);
    design
}

fn heterogeneity(n: f64) -> Design {
    let variances = Sweep::of(Factor::TauSquared, [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0]);
    let mut design = sweeping(variances, Design::of_paper(n, 0.1));
    design.model.effects = Some(Effects::Random);
    design
}

fn power() -> Design {
    let sizes = Sweep::of(Factor::N, (1..=10).map(|hundreds| 100.0 * f64::from(hundreds)));
    let mut design = sweeping(sizes, Design::of_paper(500.0, 0.1));
    design.effects.insert("E".into(), 1.15f64.ln());
    design
}
