//! Separates the direct evidence on one pair from the rest (van Valkenhoef et al. 2016).

use super::{Network, Parts};
use crate::table::{Study, TreatmentId};

impl Network {
    /// The direct studies, cut to the pair's arms, and the indirect ones. The other arms of a study
    /// with both treatments become a study of their own, or are dropped if only one remains.
    pub fn split(&self, pair: [TreatmentId; 2]) -> (Vec<Study>, Vec<Study>) {
        let (mut direct, mut indirect) = (Vec::new(), Vec::new());
        for study in &self.studies {
            if !pair.iter().all(|&treatment| study.has(treatment)) {
                indirect.push(study.clone());
                continue;
            }
            let (inside, outside): (Vec<usize>, Vec<usize>) =
                (0..study.arms.len()).partition(|&arm| pair.contains(&study.arms[arm].treatment));
            direct.push(study.with_arms(&inside));
            if outside.len() > 1 {
                indirect.push(study.with_arms(&outside));
            }
        }
        (direct, indirect)
    }

    /// The two treatments, if they have both direct and independent indirect evidence; else why not.
    pub fn split_pair(&self, names: &[String; 2]) -> Result<[TreatmentId; 2], String> {
        let [first, second] = names;
        let id = |name: &String| {
            self.id(name).ok_or_else(|| format!("The split names \"{name}\", which is not in the network."))
        };
        let pair = [id(first)?, id(second)?];
        if first == second {
            return Err(format!("The split names {first} twice. Name two different treatments."));
        }
        let (direct, indirect) = self.split(pair);
        if direct.is_empty() {
            return Err(format!("{first} and {second} cannot be split: no study compares them directly."));
        }
        let mut parts = Parts::of(self.treatments.len(), &indirect);
        if parts.root(pair[0].0) != parts.root(pair[1].0) {
            return Err(format!(
                "{first} and {second} cannot be split: only the studies that compare them directly connect them."
            ));
        }
        Ok(pair)
    }
}
