//! Separates the direct evidence on one pair from the rest (van Valkenhoef et al. 2016).

use super::{Network, Parts};
use crate::table::TreatmentId;

/// Some arms of one of a network's studies, modelled as a study of their own.
#[derive(Clone, Debug)]
pub struct Piece {
    pub study: usize,
    pub arms: Vec<usize>,
}

impl Network {
    /// Every study, whole.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.studies
            .iter()
            .enumerate()
            .map(|(study, whole)| Piece { study, arms: (0..whole.arms.len()).collect() })
    }

    /// The treatment of each of a piece's arms.
    pub fn treatments_of(&self, piece: &Piece) -> impl Iterator<Item = TreatmentId> {
        piece.arms.iter().map(|&arm| self.studies[piece.study].arms[arm].treatment)
    }

    /// The direct studies, cut to the pair's arms, and the indirect ones. The other arms of a study
    /// with both treatments become a study of their own, or are dropped if only one remains.
    pub fn split(&self, pair: [TreatmentId; 2]) -> (Vec<Piece>, Vec<Piece>) {
        let (mut direct, mut indirect) = (Vec::new(), Vec::new());
        for (piece, study) in self.pieces().zip(&self.studies) {
            if !pair.iter().all(|&treatment| study.has(treatment)) {
                indirect.push(piece);
                continue;
            }
            let arms = piece.arms.into_iter().filter(|&arm| pair.contains(&study.arms[arm].treatment));
            direct.push(Piece { study: piece.study, arms: arms.collect() });
            indirect.extend(self.beside(piece.study, pair));
        }
        (direct, indirect)
    }

    /// The study's arms of other treatments than the pair's, if two or more remain.
    pub fn beside(&self, study: usize, pair: [TreatmentId; 2]) -> Option<Piece> {
        let arms = &self.studies[study].arms;
        let arms: Vec<usize> = (0..arms.len()).filter(|&arm| !pair.contains(&arms[arm].treatment)).collect();
        (arms.len() > 1).then_some(Piece { study, arms })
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
        let mut parts = Parts::new(self.treatments.len());
        indirect.iter().for_each(|piece| parts.join_all(self.treatments_of(piece).map(|id| id.0)));
        if parts.root(pair[0].0) != parts.root(pair[1].0) {
            return Err(format!(
                "{first} and {second} cannot be split: only the studies that compare them directly connect them."
            ));
        }
        Ok(pair)
    }
}
