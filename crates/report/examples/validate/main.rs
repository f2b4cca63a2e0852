//! Runs the exported scripts in real JAGS and Stan, and holds our posteriors to theirs.
//!
//! `./run validate [WORD …]` runs those whose line has every word, such as `stan` or `priors/`.

mod cases;
mod compare;
mod peers;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use upsilon_engine::{Fit, Plan};
use upsilon_report::scripts::{files, why_not_stan};

use compare::{Agreement, Ours};
use peers::Outcome;

/// Two exact samplers keep all of 3,000 scores within this in about 99% of runs.
const MOST_Z: f64 = 4.6;
/// A peer runs for longer until it has this many effective draws, so that none passes by being vague.
const LEAST_ESS: f64 = 1_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Peer {
    Jags,
    /// JAGS through `run.R`.
    Rjags,
    Stan,
}

impl Peer {
    fn covers(self, case: &cases::Case) -> bool {
        match self {
            Self::Jags => true,
            // It shares the model, data and starts with `Jags`, so only odd tables could set it apart.
            Self::Rjags => case.name.starts_with("tables/") || case.name == "inconsistency/split-mixed",
            Self::Stan => why_not_stan(&case.plan).is_none(),
        }
    }

    fn compare(self, folder: &Path, script: &Plan, ours: &Ours) -> Outcome<Agreement> {
        peers::write(folder, &files(script))?;
        let mut length = 1;
        loop {
            let agreement = match self {
                Self::Jags => ours.against_draws(&peers::jags(folder, length)?)?,
                Self::Stan => ours.against_draws(&peers::stan(folder, length)?)?,
                Self::Rjags => return ours.against_table(&peers::rjags(folder)?),
            };
            if agreement.ess >= LEAST_ESS {
                return Ok(agreement);
            }
            length = (length as f64 * (1.5 * LEAST_ESS / agreement.ess).min(10.0)).ceil() as usize;
            if length > 50 {
                return Err(format!("it mixes too slowly, with an ESS of {:.0}", agreement.ess).into());
            }
        }
    }
}

fn fitted(plan: &Plan) -> Ours {
    Ours::new(Fit::run(plan.clone()).expect("every case can be fitted"))
}

/// Prints one line, and says whether the result is as it should be.
fn judge(line: &str, outcome: &Outcome<Agreement>, should_agree: bool) -> bool {
    let (is_right, detail) = match outcome {
        Ok(agreement) => {
            let (name, z) = agreement.worst();
            let detail = format!("ESS {:6.0}, largest |z| {z:.1} for the {name}", agreement.ess);
            (if should_agree { z <= MOST_Z } else { z > MOST_Z }, detail)
        }
        Err(error) => (false, error.to_string()),
    };
    println!("{} {line:48} {detail}", if is_right { "ok    " } else { "FAILED" });
    is_right
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().expect("the first argument is a folder to work in"));
    let words: Vec<String> = arguments.collect();
    let line = |peer: Peer, name: &str| {
        let line = format!("{peer:?} {name}").to_lowercase();
        words.iter().all(|word| line.contains(word)).then_some(line)
    };
    let mut verdicts = Vec::new();
    let mut agreements: BTreeMap<Peer, Vec<Agreement>> = BTreeMap::new();
    for case in cases::all() {
        let mut ours = None;
        for peer in [Peer::Jags, Peer::Rjags, Peer::Stan].into_iter().filter(|peer| peer.covers(&case)) {
            let Some(line) = line(peer, &case.name) else { continue };
            let outcome = peer.compare(&folder, &case.plan, ours.get_or_insert_with(|| fitted(&case.plan)));
            verdicts.push(judge(&line, &outcome, true));
            agreements.entry(peer).or_default().extend(outcome);
        }
    }
    let [own, other] = cases::near_miss();
    if let Some(line) = line(Peer::Jags, &own.name) {
        verdicts.push(judge(&line, &Peer::Jags.compare(&folder, &other.plan, &fitted(&own.plan)), false));
    }

    for (peer, all) in agreements {
        let scores: Vec<f64> = all.iter().flat_map(|each| &each.scores).map(|score| score.1.abs()).collect();
        let spread = (scores.iter().map(|z| z * z).sum::<f64>() / scores.len() as f64).sqrt();
        let largest = scores.iter().copied().fold(0.0, f64::max);
        let (models, count) = (all.len(), scores.len());
        println!(
            "{peer:?}: {models} models, {count} scores, root mean square {spread:.2}, largest {largest:.1}"
        );
    }
    let failures = verdicts.iter().filter(|&&is_right| !is_right).count();
    println!("{} runs, {failures} failed", verdicts.len());
    ExitCode::from(u8::from(failures > 0 || verdicts.is_empty()))
}
