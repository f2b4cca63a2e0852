//! Which replicates are in, and which to run next.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use upsilon_engine::Problems;
use upsilon_engine::simulate::{Design, Results};

/// How long a batch should take: short enough for live curves, and to let other jobs in.
const BATCH_SECONDS: f64 = 0.25;

/// Some replicates of every case. The range comes first, so that two batches' JSON soon differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub replicates: Range<u64>,
    pub design: Rc<Design>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Running,
    Paused,
    Cancelled,
    Failed(Problems),
    Done,
}

#[derive(Clone, Default)]
pub struct Course {
    pub design: Option<Rc<Design>>,
    pub stage: Stage,
    /// The full-length fits and the rates run apart, so that asking for the first keeps the second.
    parts: [Option<Part>; 2],
    /// The latest results, which outlive their design.
    pub shown: Option<(Rc<Design>, Rc<Results>)>,
}

#[derive(Clone)]
struct Part {
    design: Rc<Design>,
    results: Results,
    /// For one replicate of every case, in the last batch.
    seconds: Option<f64>,
}

impl Part {
    /// Keeps whatever replicates of the old part are also this design's.
    fn following(old: Option<Self>, design: Design) -> Self {
        let is_kept = |old: &Self| {
            let shares = Design { full_fits: design.full_fits, ..(*old.design).clone() }
                .shares_replicates_with(&design);
            shares && old.results.ranges.iter().all(|range| range.end <= design.replicates)
        };
        let (results, seconds) =
            old.filter(is_kept).map(|old| (old.results, old.seconds)).unwrap_or_default();
        Self { design: design.into(), results, seconds }
    }

    /// At least 1 for a design without replicates, so that it runs and is refused.
    fn left(&self) -> u64 {
        self.design.replicates.max(1) - self.results.replicates()
    }

    fn next(&self, running: &[&Batch], workers: usize) -> Option<Batch> {
        let running = running.iter().filter(|batch| Rc::ptr_eq(&batch.design, &self.design));
        let taken: Vec<&Range<u64>> =
            running.map(|batch| &batch.replicates).chain(&self.results.ranges).collect();
        let mut start = 0;
        while let Some(range) = taken.iter().find(|range| range.contains(&start)) {
            start = range.end;
        }
        let later = taken.iter().map(|range| range.start).filter(|&other| other > start);
        let room = later.fold(self.design.replicates.max(1), u64::min).checked_sub(start)?;
        // Batches grow by steps, since one replicate says little of the next one's time, and shrink to end together.
        let size = self.seconds.map_or(1, |seconds| (BATCH_SECONDS / seconds) as u64);
        let size = size.min(4 * self.results.replicates()).min(self.left().div_ceil(workers as u64)).max(1);
        (room > 0).then(|| Batch { replicates: start..start + size.min(room), design: self.design.clone() })
    }
}

impl Course {
    /// Turns to this design, unless it has it already.
    pub fn follow(&mut self, design: &Rc<Design>) {
        if self.design.as_ref() == Some(design) {
            return;
        }
        let [fits, rates] = std::mem::take(&mut self.parts);
        let plain = Design { full_fits: 0, ..(**design).clone() };
        let subsample = Design { replicates: design.full_fits.min(design.replicates), ..(**design).clone() };
        self.parts = [
            (design.full_fits > 0).then(|| Part::following(fits, subsample)),
            Some(Part::following(rates, plain)),
        ];
        (self.design, self.stage) = (Some(design.clone()), Stage::Running);
        self.review();
    }

    /// Pausing keeps the results so far, and cancelling drops them.
    pub fn turn_to(&mut self, stage: Stage) {
        if stage == Stage::Cancelled {
            self.parts.iter_mut().flatten().for_each(|part| part.results = Results::default());
            self.shown = None;
        }
        self.stage = stage;
        self.review();
    }

    /// The next batch that is neither in nor running.
    pub fn next(&self, running: &[&Batch], workers: usize) -> Option<Batch> {
        let is_running = self.stage == Stage::Running;
        // The first rates come before any full-length fit, so that there is something to see.
        let [fits, rates] = self.parts.each_ref().map(Option::as_ref);
        let fits = fits.filter(|_| !self.is_stale());
        fits.into_iter().chain(rates).filter(|_| is_running).find_map(|part| part.next(running, workers))
    }

    /// An answer that arrives after a pause or a cancellation is dropped.
    pub fn hear(&mut self, batch: &Batch, answer: Result<Results, Problems>) {
        if self.stage != Stage::Running {
            return;
        }
        let Some(part) = self.parts.iter_mut().flatten().find(|part| Rc::ptr_eq(&part.design, &batch.design))
        else {
            return;
        };
        let added = answer.and_then(|results| {
            part.seconds = Some(results.timing.seconds / results.replicates() as f64);
            part.results.add(results)
        });
        match added {
            Ok(()) => self.review(),
            Err(problems) => self.stage = Stage::Failed(problems),
        }
    }

    fn review(&mut self) {
        let ([fits, Some(rates)], Some(design)) = (&self.parts, &self.design) else { return };
        if !rates.results.cases.is_empty() {
            let mut results = rates.results.clone();
            for (case, fitted) in
                results.cases.iter_mut().zip(fits.iter().flat_map(|fits| &fits.results.cases))
            {
                case.full_fits.clone_from(&fitted.full_fits);
            }
            self.shown = Some((design.clone(), results.into()));
        }
        if self.parts.iter().flatten().all(|part| part.left() == 0) {
            self.stage = Stage::Done;
        }
    }

    /// Whether what is shown, if anything, answers an earlier design.
    pub fn is_stale(&self) -> bool {
        !self
            .shown
            .as_ref()
            .zip(self.design.as_ref())
            .is_some_and(|((shown, _), design)| Rc::ptr_eq(shown, design))
    }

    /// What is being run, and how many of them each case has and wants.
    pub fn progress(&self) -> (&'static str, [u64; 2]) {
        let counts = |part: &Part| [part.results.replicates(), part.design.replicates];
        match &self.parts {
            [Some(fits), _] if fits.left() > 0 => ("full-length fits", counts(fits)),
            [_, rates] => ("replicates", rates.as_ref().map(counts).unwrap_or_default()),
        }
    }

    /// The time that one worker would still need.
    pub fn seconds_left(&self) -> f64 {
        let usual = |part: &Part| part.results.timing.seconds / part.results.replicates().max(1) as f64;
        self.parts.iter().flatten().map(|part| usual(part) * part.left() as f64).sum()
    }
}

#[cfg(test)]
mod tests {
    use upsilon_engine::simulate::Simulation;

    use super::*;

    fn design(replicates: u64, full_fits: u64) -> Rc<Design> {
        let mut design = Design { replicates, full_fits, ..Design::of_paper(100.0, 0.3) };
        design.model.likelihood = Some(upsilon_engine::model::Likelihood::Contrast);
        design.effects.insert("E".into(), 0.2);
        design.into()
    }

    /// Runs at most this many batches, the newest first, and gives the replicates that they held.
    fn work(course: &mut Course, workers: usize, batches: usize) -> u64 {
        let (mut running, mut done) = (Vec::new(), 0);
        for _ in 0..batches {
            while running.len() < workers
                && let Some(batch) = course.next(&running.iter().collect::<Vec<_>>(), workers)
            {
                running.push(batch);
            }
            let Some(batch) = running.pop() else { break };
            done += batch.replicates.end - batch.replicates.start;
            course.hear(
                &batch,
                Simulation::new(&batch.design).map(|simulation| simulation.run(batch.replicates.clone())),
            );
        }
        done
    }

    #[test]
    fn no_pool_or_pause_changes_the_results() {
        let design = design(200, 3);
        let whole = Simulation::new(&design).unwrap().run(0..200);
        for workers in [1, 3, 16] {
            let mut course = Course::default();
            course.follow(&design);
            let before = work(&mut course, workers, 5);
            course.turn_to(Stage::Paused);
            assert_eq!(work(&mut course, workers, 9), 0);
            course.turn_to(Stage::Running);
            assert_eq!(before + work(&mut course, workers, 999), 203);
            assert_eq!((&course.stage, &*course.shown.unwrap().1), (&Stage::Done, &whole));
        }
    }

    #[test]
    fn more_replicates_or_full_fits_keep_what_is_in() {
        let mut course = Course::default();
        for (replicates, full_fits, run) in
            [(50, 0, 50), (80, 0, 30), (80, 2, 2), (80, 3, 1), (80, 0, 0), (20, 0, 20)]
        {
            course.follow(&design(replicates, full_fits));
            assert_eq!(work(&mut course, 2, 999), run);
            assert!(course.stage == Stage::Done && !course.is_stale());
        }
    }

    #[test]
    fn a_late_answer_does_not_undo_a_cancellation() {
        let mut course = Course::default();
        course.follow(&design(5, 0));
        let late = course.next(&[], 1).unwrap();
        course.turn_to(Stage::Cancelled);
        course.hear(&late, Ok(Simulation::new(&late.design).unwrap().run(late.replicates.clone())));
        assert!(course.stage == Stage::Cancelled && course.shown.is_none());
    }

    #[test]
    fn a_refused_design_leaves_the_last_results_as_stale() {
        let mut course = Course::default();
        course.follow(&design(5, 0));
        work(&mut course, 2, 99);
        for faulty in [design(0, 0), design(5, 99_999)] {
            course.follow(&faulty);
            work(&mut course, 2, 99);
            assert!(matches!(course.stage, Stage::Failed(_)) && course.shown.is_some());
        }
    }
}
