//! Background jobs, which run for as long as the component asks for them.

use std::cell::RefCell;
use std::rc::Rc;

use upsilon_engine::Problems;
use yew::prelude::*;

use super::use_workers;
use crate::worker::jobs::Job;
use crate::worker::{Event, Ticket};

#[derive(Debug, PartialEq)]
pub enum JobState<T> {
    /// Queued or under way, with the share that is done and any provisional answer.
    Running(f64, Option<Rc<T>>),
    Done(Rc<T>),
    /// Refused, or its worker crashed.
    Failed(Problems),
}

impl<T> Clone for JobState<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Running(fraction, answer) => Self::Running(*fraction, answer.clone()),
            Self::Done(answer) => Self::Done(answer.clone()),
            Self::Failed(problems) => Self::Failed(problems.clone()),
        }
    }
}

impl<T> JobState<T> {
    pub fn done(&self) -> Option<&Rc<T>> {
        if let Self::Done(answer) = self { Some(answer) } else { None }
    }

    /// 1 once it has ended, well or badly.
    pub fn fraction(&self) -> f64 {
        if let Self::Running(fraction, _) = self { *fraction } else { 1.0 }
    }

    fn hear(&mut self, event: Event<T>) {
        *self = match (event, &*self) {
            (Event::Progress(fraction), Self::Running(_, answer)) => Self::Running(fraction, answer.clone()),
            (Event::Progress(fraction), _) => Self::Running(fraction, None),
            (Event::Provisional(answer), state) => Self::Running(state.fraction(), Some(answer.into())),
            (Event::Done(answer), _) => Self::Done(answer.into()),
            (Event::Refused(problems), _) => Self::Failed(problems),
            (Event::Crashed(cause), _) => {
                Self::Failed(Problems::one(format!("The worker crashed and has been replaced: {cause}")))
            }
        };
    }
}

/// The state of each job, in order. Jobs that leave the list are cancelled, so an answer is never stale.
/// Build a long list in `use_memo`.
#[hook]
pub fn use_jobs<J: Job>(jobs: Rc<Vec<J>>) -> Vec<JobState<J::Output>> {
    let pool = use_workers().pool;
    let redraw = use_force_update();
    let batch = use_memo(jobs, |jobs| {
        let states = Rc::new(RefCell::new(vec![JobState::Running(0.0, None); jobs.len()]));
        let submit = |(index, job): (usize, &J)| {
            let (states, redraw) = (states.clone(), redraw.clone());
            pool.submit(job.clone(), move |event| {
                states.borrow_mut()[index].hear(event);
                redraw.force_update();
            })
        };
        let tickets: Vec<Ticket> = jobs.iter().enumerate().map(submit).collect();
        (states, tickets)
    });
    batch.0.borrow().clone()
}

/// The state of the job, if there is one.
#[hook]
pub fn use_job<J: Job>(job: Option<J>) -> Option<JobState<J::Output>> {
    use_jobs(Rc::new(Vec::from_iter(job))).pop()
}
