//! A connected network with the model to fit to it.

use crate::Problems;
use crate::model::{Model, ModelSpec};
use crate::network::{Estimates, Network};
use crate::table::{Study, Table};
use crate::words::listed;

/// Everything that decides a posterior, checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub network: Network,
    pub model: Model,
    /// Doubts about the data that hold before any sampling.
    pub warnings: Vec<String>,
}

impl Plan {
    pub fn new(table: &Table, spec: &ModelSpec) -> Result<Self, Problems> {
        let network = Network::new(table, spec)?;
        let parts = network.parts();
        if parts.len() > 1 {
            let names = |part: &Vec<_>| listed(part.iter().map(|&treatment| network.name(treatment)));
            let apart: Vec<String> = parts[1..].iter().map(names).collect();
            return Err(Problems::one(format!(
                "The network is disconnected: no study links {} to the rest ({}). Add a study that joins the parts, \
                 merge treatments that are the same, or analyse one part.",
                apart.join(", or "),
                names(&parts[0]),
            )));
        }
        let model = Model::resolve(spec, &network, table.measure)?;
        let warnings = table.warnings.iter().map(|warning| warning.message.clone()).collect();
        let mut plan = Self { network, model, warnings };
        plan.warnings.extend(crate::warnings::of(&plan));
        Ok(plan)
    }

    /// Reads the table's text as the model says, and plans its fit.
    pub fn read(text: &str, spec: &ModelSpec) -> Result<Self, Problems> {
        Self::new(&Table::read_for(text, spec)?, spec)
    }

    /// One of the network's studies as normal estimates of the model's measure.
    pub fn estimates(&self, study: &Study) -> Estimates {
        Estimates::of(study, self.model.measure, self.model.zero_cells)
    }
}
