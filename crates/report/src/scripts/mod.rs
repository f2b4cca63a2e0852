//! A model and its data as scripts for JAGS and Stan, with which an assessor can repeat a fit without us.
//!
//! Treatments and studies are numbers in the code. Their names stand only in comments and in CSV, so that
//! no name can become code.

mod jags;
mod readme;
mod reported;
mod stan;
mod start;
mod text;
mod trials;

use upsilon_engine::Plan;

pub use reported::{Quantity, Reported, reported};
pub use stan::why_not_stan;

use trials::Trials;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFile {
    /// Relative, with `/` between folders: `jags/model.txt`.
    pub path: String,
    pub text: String,
}

/// A `README.txt`, a folder `jags`, and a folder `stan` unless [`why_not_stan`] gives a reason.
pub fn files(plan: &Plan) -> Vec<ScriptFile> {
    let trials = Trials::new(plan);
    let mut folders = vec![("jags", jags::files(&trials))];
    if why_not_stan(plan).is_none() {
        folders.push(("stan", stan::files(&trials)));
    }
    let mut files = vec![ScriptFile { path: "README.txt".into(), text: readme::readme(&trials) }];
    for (folder, mut contents) in folders {
        contents.push(("parameters.csv".into(), reported::key(plan)));
        let file = |(name, text)| ScriptFile { path: format!("{folder}/{name}"), text };
        files.extend(contents.into_iter().map(file));
    }
    files
}
