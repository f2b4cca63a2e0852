//! Work done off the main thread: the main fit, queries of its draws, and background jobs.
//!
//! [`jobs`] and [`queries`] say what can be asked. `serve` runs in a worker; [`Link`], [`Pool`] and
//! [`Workers`] run in the page.

pub mod checks;
pub mod documents;
pub mod jobs;
mod link;
mod pace;
mod pool;
mod protocol;
pub mod queries;
pub mod sensitivity;
mod serve;
mod simulation;

use std::rc::Rc;

pub use link::{Link, Ticket};
pub use pace::Pace;
pub use pool::Pool;
pub use protocol::{Event, File, FitId, Payload, Work};
pub use serve::serve;

/// All of the page's sampling workers.
#[derive(Clone)]
pub struct Workers {
    /// Runs the main fit and keeps its draws.
    pub main: Link,
    pub pool: Rc<Pool>,
}

impl Workers {
    pub fn start() -> Self {
        let program = link::own_program();
        let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
        let main = Link::new(program.clone());
        main.warm();
        Self { main, pool: Pool::new((0..cores.clamp(1, 16)).map(|_| Link::new(program.clone())).collect()) }
    }
}

impl PartialEq for Workers {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.pool, &other.pool)
    }
}
