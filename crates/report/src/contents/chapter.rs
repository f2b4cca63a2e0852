//! One outcome's part of a report, and the order of its sections.

use upsilon_engine::analysis::Outcome;
use upsilon_engine::network::Network;
use upsilon_engine::posterior::{Detail, Question, Results};
use upsilon_engine::table::Table;
use upsilon_engine::{Plan, Problems};
use upsilon_figures::checks::contribution_table;

use super::base::{Base, stage};
use super::sources::Citations;
use super::{Attachment, Depth, Fitter, data, decisions, files, further, methods, network, results};
use crate::assumptions::{self, Pictures, consistency_check};
use crate::sensitivity::absolute_section;
use crate::{Block, Section, Subject};

pub struct Chapter {
    pub name: String,
    network: Network,
    pub results: Results,
    pub sections: Vec<Section>,
    pub supplement: Section,
    pub attachments: Vec<Attachment>,
}

impl Chapter {
    pub async fn of(
        name: &str,
        outcome: &Outcome,
        (table, plan): (Table, Plan),
        depth: Depth,
        fitter: &impl Fitter,
        citations: &mut Citations,
    ) -> Result<Self, Problems> {
        let fit = fitter.fit(&stage(name, "base case"), plan)?;
        let (plan, question) = (fit.plan(), Question::of(&fit.plan().model));
        let found = fit.results(&question, Detail::Full);
        let subject = Subject { outcome: name, network: &plan.network, results: &found };
        let base = Base { subject, outcome, table: &table, fit: &fit, depth, fitter };
        let other = base.other_effects().await;
        let checks = base.checks().await?;
        let scenarios = base.scenarios().await;
        let sensitivity = decisions::sensitivity(&base, &scenarios, citations).await;

        let mut methods = methods::methods(subject, &outcome.model.priors, citations)
            .paragraph(further::checks(subject, &checks, citations).join(" "))
            .paragraph(sensitivity.methods.join(" "));
        let mut effects = results::results(subject, &fit);
        let absolute = fit.absolute(&outcome.model.baseline, &question);
        match absolute.as_ref().map(|draws| draws.summary()) {
            Ok(absolute) => {
                methods = methods.paragraph(decisions::absolute_methods(subject, &absolute, citations));
                effects = effects.section(absolute_section(subject, &absolute));
            }
            Err(problems) => {
                effects = effects.section(Section::new("No absolute effects").paragraph(problems.to_string()))
            }
        }
        let checked = Section::new("Checks")
            .section(results::convergence(subject, &fit))
            .section(results::model_fit(subject, other.as_ref().map_err(Problems::to_string)));
        let consistency =
            checks.consistency.iter().map(|own| format!("{}.", consistency_check(subject, own).label));
        let mut sections = vec![
            results::summary(subject, consistency.chain(sensitivity.headlines).collect()),
            data::data(&outcome.table, &table, plan),
            network::network(name, &plan.network),
            methods,
            effects,
            assumptions::sections(subject, &checks, Pictures::Drawn)
                .into_iter()
                .fold(checked, Section::section),
        ];
        sections.extend(sensitivity.section);
        sections.iter_mut().for_each(|section| name_outcome(section, name));

        let contributions = checks.contributions.iter().map(|matrix| contribution_table(subject, matrix));
        Ok(Self {
            name: name.into(),
            network: plan.network.clone(),
            sections,
            supplement: contributions.fold(results::supplement(subject, &fit), Section::table),
            attachments: files::files(&base, &scenarios, absolute.ok().map(|draws| draws.csv())),
            results: found,
        })
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject { outcome: &self.name, network: &self.network, results: &self.results }
    }

    /// Whether a section, at any depth, has this title.
    pub fn has(&self, title: &str) -> bool {
        let is_it = |block: &Block| matches!(block, Block::Section(part) if part.title == title);
        self.sections
            .iter()
            .any(|section| section.title == title || section.contents().into_iter().any(is_it))
    }
}

/// Makes every table's caption say whose it is, as it may be read apart from the report.
fn name_outcome(section: &mut Section, outcome: &str) {
    let naming = format!("Outcome: {outcome}.");
    for block in &mut section.blocks {
        match block {
            Block::Table(table) if !outcome.is_empty() && !table.caption.contains(&naming) => {
                table.caption = format!("{} {naming}", table.caption).trim().into();
            }
            Block::Section(part) => name_outcome(part, outcome),
            _ => {}
        }
    }
}
