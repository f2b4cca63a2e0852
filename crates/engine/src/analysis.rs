//! The saved analysis: outcomes, each a table and a model, with scenarios that vary the model.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::model::{Model, ModelSpec, PriorSpec, Regression, is_default};
use crate::network::Network;
use crate::table::Table;
use crate::{Plan, Problems};

/// The version of the file that this program writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analysis {
    pub format: u64,
    /// Never empty once read.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    #[serde(default)]
    pub name: String,
    /// The table's text.
    pub table: String,
    #[serde(default)]
    pub model: ModelSpec,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenarios: Vec<Scenario>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    /// Keys that replace those of the outcome's model. A `null` returns a key to its default.
    #[serde(default)]
    pub model: Map<String, Value>,
}

impl Analysis {
    pub fn new(outcomes: Vec<Outcome>) -> Self {
        Self { format: FORMAT, outcomes }
    }

    /// Whether the text is meant as a saved analysis, even a damaged one, rather than a table.
    pub fn is_one(text: &str) -> bool {
        let rest = unmarked(text).trim_start().strip_prefix('{').map(str::trim_start);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '}']))
    }

    pub fn read(text: &str) -> Result<Self, Problems> {
        let damaged = |cause: String| {
            Problems::one(format!(
                "This saved analysis cannot be read: {cause}. Mend it, or open another copy."
            ))
        };
        let json: Value = serde_json::from_str(unmarked(text)).map_err(|error| {
            damaged(if error.is_eof() {
                "the file ends too soon".into()
            } else {
                format!("it is damaged ({error})")
            })
        })?;
        match json.get("format").and_then(Value::as_u64) {
            Some(FORMAT) => {}
            Some(newer) if newer > FORMAT => {
                return Err(Problems::one(format!(
                    "This analysis was saved by a newer Upsilon, in format {newer}; this one reads format {FORMAT}. \
                     Open it in the newer version."
                )));
            }
            _ => {
                return Err(Problems::one(format!(
                    "This JSON is not a saved analysis, which has \"format\": {FORMAT} and \"outcomes\". Results or a \
                     model alone hold no table: open the table, or the saved analysis."
                )));
            }
        }
        let analysis: Self =
            serde_json::from_str(unmarked(text)).map_err(|error| damaged(error.to_string()))?;
        if analysis.outcomes.is_empty() {
            return Err(damaged("it has no outcomes".into()));
        }
        for outcome in &analysis.outcomes {
            for scenario in &outcome.scenarios {
                scenario.replacing(&outcome.model)?;
            }
        }
        Ok(analysis)
    }

    /// The name of the outcome at this place, or its number if it has none.
    pub fn outcome_name(&self, place: usize) -> String {
        match self.outcomes[place].name.as_str() {
            "" => format!("Outcome {}", place + 1),
            name => name.into(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("an analysis is plain data")
    }
}

/// Without the byte-order mark that some editors add.
fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

impl Outcome {
    /// The request of a scenario, or with `None` of the base case.
    pub fn spec(&self, scenario: Option<&Scenario>) -> Result<ModelSpec, Problems> {
        let Some(scenario) = scenario else { return Ok(self.model.clone()) };
        scenario.spec(&Table::read_for(&self.table, &self.model)?, &self.model)
    }

    pub fn plan(&self, scenario: Option<&Scenario>) -> Result<Plan, Problems> {
        Plan::read(&self.table, &self.spec(scenario)?)
    }
}

impl Scenario {
    /// The scenario that turns the request `base` into `changed`.
    pub fn between(name: impl Into<String>, base: &ModelSpec, changed: &ModelSpec) -> Self {
        let (base, mut model) = (keys(base), keys(changed));
        for key in base.keys() {
            model.entry(key).or_insert(Value::Null);
        }
        model.retain(|key, value| base.get(key) != Some(value));
        Self { name: name.into(), model }
    }

    /// The request to fit. So that the scenario differs only in what it names, defaults that depend on
    /// the data (priors, reference, a regression's centre) stay as they are in the base case. Under
    /// another measure, what was on the old one's scale returns to its default.
    pub fn spec(&self, table: &Table, base: &ModelSpec) -> Result<ModelSpec, Problems> {
        let mut spec = self.replacing(base)?;
        // A scenario may mend a base case that cannot be fitted, which then has nothing to pass on.
        let Ok(Plan { model: fitted, .. }) = Plan::new(table, base) else { return Ok(spec) };
        if spec.reference.is_none() && !self.names("reference") {
            let remains =
                Network::new(table, &spec).is_ok_and(|network| network.id(&fitted.reference).is_some());
            spec.reference = remains.then(|| fitted.reference.clone());
        }
        let measure = match spec.measure {
            _ if !self.names("measure") => fitted.measure,
            Some(measure) => measure,
            None => {
                Plan::new(table, &ModelSpec { priors: PriorSpec::default(), ..spec.clone() })?.model.measure
            }
        };
        if measure == fitted.measure {
            self.keep_scales(&mut spec, &fitted);
        } else {
            self.drop_scales(&mut spec, measure.is_ratio() && fitted.measure.is_ratio());
        }
        Ok(spec)
    }

    fn keep_scales(&self, spec: &mut ModelSpec, base: &Model) {
        let is_reset = self.model.get("priors").is_some_and(Value::is_null);
        let has_own_preset = self.names("priors") && spec.priors.preset.is_some();
        if !is_reset && !has_own_preset {
            // A regression on baseline risk has its own default for baselines.
            let is_on_baseline = |own: &Option<Regression>| own.as_ref().is_some_and(|own| own.baseline_risk);
            if is_on_baseline(&base.regression) || !is_on_baseline(&spec.regression) {
                spec.priors.baseline_sd.get_or_insert(base.priors.baseline_sd);
            }
            spec.priors.effect_sd.get_or_insert(base.priors.effect_sd);
            // A slope on anything else has other units.
            let is_same = |asked: &Regression| {
                base.regression.as_ref().is_some_and(|own| own.covariate == asked.covariate)
            };
            if spec.regression.as_ref().is_none_or(is_same) {
                spec.priors.coefficient_sd.get_or_insert(base.priors.coefficient_sd);
            }
            spec.priors.tau.get_or_insert(base.priors.tau);
        }
        if !self.names("regression") && spec.reference.as_ref() == Some(&base.reference) {
            spec.regression.clone_from(&base.regression);
        }
    }

    fn drop_scales(&self, spec: &mut ModelSpec, are_both_ratios: bool) {
        if !self.names("priors") {
            spec.priors = PriorSpec { preset: spec.priors.preset, ..PriorSpec::default() };
        }
        if !self.names("margin") && !are_both_ratios {
            spec.margin = None;
        }
        if let Some(regression) =
            spec.regression.as_mut().filter(|r| r.baseline_risk && !self.names("regression"))
        {
            regression.center = None;
        }
    }

    fn names(&self, key: &str) -> bool {
        self.model.contains_key(key)
    }

    /// The base case's request with this scenario's keys, and no default filled in.
    pub fn replacing(&self, base: &ModelSpec) -> Result<ModelSpec, Problems> {
        let mut model = keys(base);
        model.extend(self.model.clone());
        model.retain(|_, value| !value.is_null());
        serde_json::from_value(Value::Object(model)).map_err(|error| {
            Problems::one(format!("The model of the scenario \"{}\" cannot be read: {error}.", self.name))
        })
    }
}

fn keys(spec: &ModelSpec) -> Map<String, Value> {
    serde_json::to_value(spec).and_then(serde_json::from_value).expect("a request is a JSON object")
}
