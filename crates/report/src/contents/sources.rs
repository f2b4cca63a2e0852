//! The papers that a methods section may cite.

use std::collections::BTreeSet;

use crate::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// As the text names it.
    pub key: &'static str,
    pub entry: &'static str,
}

/// Those that have been cited, so that the list of references has no more and no fewer.
#[derive(Default)]
pub struct Citations(BTreeSet<(String, &'static str)>);

impl Citations {
    /// "(Lu and Ades 2004; Dias et al. 2010)".
    pub fn cite(&mut self, sources: &[Source]) -> String {
        self.0.extend(sources.iter().map(|source| (source.key.to_lowercase(), source.entry)));
        format!("({})", sources.iter().map(|source| source.key).collect::<Vec<_>>().join("; "))
    }

    pub fn section(self) -> Section {
        self.0.into_iter().fold(Section::new("References"), |section, (_, entry)| section.paragraph(entry))
    }
}

pub const BASELINE_MODEL: Source = Source {
    key: "Dias et al. 2013, part 5",
    entry: "Dias S, Welton NJ, Sutton AJ, Ades AE (2013). Evidence synthesis for decision making 5: the baseline \
            natural history model. Medical Decision Making 33:657–670.",
};
pub const CONTRIBUTIONS: Source = Source {
    key: "Papakonstantinou et al. 2018",
    entry: "Papakonstantinou T, Nikolakopoulou A, Rücker G, et al. (2018). Estimating the contribution of studies in \
            network meta-analysis: paths, flows and streams. F1000Research 7:610.",
};
pub const DIC: Source = Source {
    key: "Spiegelhalter et al. 2002",
    entry: "Spiegelhalter DJ, Best NG, Carlin BP, van der Linde A (2002). Bayesian measures of model complexity and \
            fit. Journal of the Royal Statistical Society, Series B 64:583–639.",
};
pub const FUNNEL: Source = Source {
    key: "Chaimani and Salanti 2012",
    entry: "Chaimani A, Salanti G (2012). Using network meta-analysis to evaluate the existence of small-study \
            effects in a network of interventions. Research Synthesis Methods 3:161–176.",
};
pub const GEMTC: Source = Source {
    key: "van Valkenhoef et al. 2012",
    entry: "van Valkenhoef G, Lu G, de Brock B, Hillege H, Ades AE, Welton NJ (2012). Automating network \
            meta-analysis. Research Synthesis Methods 3:285–299.",
};
pub const HEDGES: Source = Source {
    key: "Hedges 1981",
    entry: "Hedges LV (1981). Distribution theory for Glass's estimator of effect size and related estimators. \
            Journal of Educational Statistics 6:107–128.",
};
pub const INCONSISTENCY: Source = Source {
    key: "Dias et al. 2013, part 4",
    entry: "Dias S, Welton NJ, Sutton AJ, Caldwell DM, Lu G, Ades AE (2013). Evidence synthesis for decision making \
            4: inconsistency in networks of evidence based on randomized controlled trials. Medical Decision Making \
            33:641–656.",
};
pub const LEAST_SQUARES: Source = Source {
    key: "Rücker 2012",
    entry: "Rücker G (2012). Network meta-analysis, electrical networks and graph theory. Research Synthesis Methods \
            3:312–324.",
};
pub const LINEAR_MODEL: Source = Source {
    key: "Dias et al. 2013, part 2",
    entry: "Dias S, Sutton AJ, Ades AE, Welton NJ (2013). Evidence synthesis for decision making 2: a generalized \
            linear modeling framework for pairwise and network meta-analysis of randomized controlled trials. \
            Medical Decision Making 33:607–617.",
};
pub const MIXED_COMPARISONS: Source = Source {
    key: "Lu and Ades 2004",
    entry: "Lu G, Ades AE (2004). Combination of direct and indirect evidence in mixed treatment comparisons. \
            Statistics in Medicine 23:3105–3124.",
};
pub const NODE_SPLITS: Source = Source {
    key: "Dias et al. 2010",
    entry: "Dias S, Welton NJ, Caldwell DM, Ades AE (2010). Checking consistency in mixed treatment comparison \
            meta-analysis. Statistics in Medicine 29:932–944.",
};
pub const PRISMA: Source = Source {
    key: "Hutton et al. 2015",
    entry: "Hutton B, Salanti G, Caldwell DM, et al. (2015). The PRISMA extension statement for reporting of \
            systematic reviews incorporating network meta-analyses of health care interventions: checklist and \
            explanations. Annals of Internal Medicine 162:777–784.",
};
pub const RANDOM_WALKS: Source = Source {
    key: "Davies et al. 2022",
    entry: "Davies AL, Papakonstantinou T, Nikolakopoulou A, Rücker G, Galla T (2022). Network meta-analysis and random \
            walks. Statistics in Medicine 41:2091–2114.",
};
pub const REGRESSION: Source = Source {
    key: "Dias et al. 2013, part 3",
    entry: "Dias S, Sutton AJ, Welton NJ, Ades AE (2013). Evidence synthesis for decision making 3: \
            heterogeneity—subgroups, meta-regression, bias, and bias-adjustment. Medical Decision Making 33:618–640.",
};
pub const RHAT: Source = Source {
    key: "Vehtari et al. 2021",
    entry: "Vehtari A, Gelman A, Simpson D, Carpenter B, Bürkner P-C (2021). Rank-normalization, folding, and \
            localization: an improved R-hat for assessing convergence of MCMC. Bayesian Analysis 16:667–718.",
};
pub const RHODES: Source = Source {
    key: "Rhodes et al. 2015",
    entry: "Rhodes KM, Turner RM, Higgins JPT (2015). Predictive distributions were developed for the extent of \
            heterogeneity in meta-analyses of continuous outcome data. Journal of Clinical Epidemiology 68:52–60.",
};
pub const SPLIT_RULE: Source = Source {
    key: "van Valkenhoef et al. 2016",
    entry: "van Valkenhoef G, Dias S, Ades AE, Welton NJ (2016). Automated generation of node-splitting models for \
            assessment of inconsistency in network meta-analysis. Research Synthesis Methods 7:80–93.",
};
pub const SUCRA: Source = Source {
    key: "Salanti et al. 2011",
    entry: "Salanti G, Ades AE, Ioannidis JPA (2011). Graphical methods and numerical summaries for presenting \
            results from multiple-treatment meta-analysis: an overview and tutorial. Journal of Clinical \
            Epidemiology 64:163–171.",
};
pub const THRESHOLDS: Source = Source {
    key: "Phillippo et al. 2018",
    entry: "Phillippo DM, Dias S, Ades AE, Didelez V, Welton NJ (2018). Sensitivity of treatment recommendations to \
            bias in network meta-analysis. Journal of the Royal Statistical Society, Series A 181:843–867.",
};
pub const TURNER_2012: Source = Source {
    key: "Turner et al. 2012",
    entry: "Turner RM, Davey J, Clarke MJ, Thompson SG, Higgins JPT (2012). Predicting the extent of heterogeneity in \
            meta-analysis, using empirical data from the Cochrane Database of Systematic Reviews. International \
            Journal of Epidemiology 41:818–827.",
};
pub const TURNER_2015: Source = Source {
    key: "Turner et al. 2015",
    entry: "Turner RM, Jackson D, Wei Y, Thompson SG, Higgins JPT (2015). Predictive distributions for between-study \
            heterogeneity and simple methods for their application in Bayesian meta-analysis. Statistics in Medicine \
            34:984–998.",
};
pub const UPSILON: Source = Source {
    key: "Uhlmann et al. 2018",
    entry: "Uhlmann L, Jensen K, Kieser M (2018). Hypothesis testing in Bayesian network meta-analysis. BMC Medical \
            Research Methodology. doi:10.1186/s12874-018-0574-y.",
};
