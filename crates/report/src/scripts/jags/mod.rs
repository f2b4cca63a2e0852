//! The files for JAGS: a model, its data, starting values and two ways to run them.

mod data;
mod dump;
mod likelihood;
mod model;
mod priors;

use super::reported::variables;
use super::start::CHAINS;
use super::trials::Trials;

pub fn files(trials: &Trials) -> Vec<(String, String)> {
    let mut files = vec![
        ("model.txt".into(), model::model(trials)),
        ("data.R".into(), data::data(trials)),
        ("run.R".into(), include_str!("run.R").into()),
        ("run.jags".into(), commands(trials)),
    ];
    files.extend((1..=CHAINS).map(|chain| (format!("inits{chain}.R"), data::inits(trials, chain))));
    files
}

fn commands(trials: &Trials) -> String {
    let inits: String =
        (1..=CHAINS).map(|chain| format!("parameters in \"inits{chain}.R\", chain({chain})\n")).collect();
    let monitors: String =
        variables(trials.plan).iter().map(|name| format!("monitor {name}, thin(2)\n")).collect();
    format!(
        "# Run in this folder with: jags run.jags
# The draws go to CODAindex.txt and one CODAchain file for each chain.
model in \"model.txt\"
data in \"data.R\"
compile, nchains({CHAINS})
{inits}initialize
adapt 1000
update 4000
{monitors}update 20000
coda *
exit
"
    )
}
