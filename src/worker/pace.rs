//! Lets long work in a worker report its progress and be cancelled.

use std::cell::Cell;

use js_sys::Promise;
use upsilon_engine::posterior::Stop;
use upsilon_engine::{Fit, Plan, Problems};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, Performance};

use super::protocol::{self, Event, Payload};

/// How long a worker may go without reading its messages.
const BREATH_MS: f64 = 12.0;
const REPORT_MS: f64 = 100.0;

thread_local! {
    static CLOCK: Performance = scope().performance().expect("workers have a clock");
    static CHANNEL: MessageChannel = MessageChannel::new().expect("workers have channels");
}

pub(super) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub(super) fn post(id: u32, event: Event<JsValue>) {
    scope().post_message(&protocol::encode(id, event)).expect("payloads can be cloned");
}

/// Lets waiting messages in. A timer would do the same, but is held back for 4 ms.
pub(super) async fn breathe() {
    let turn = CHANNEL.with(|channel| {
        Promise::new(&mut |resolve, _| {
            let once = web_sys::AddEventListenerOptions::new();
            once.set_once(true);
            let port = channel.port1();
            port.add_event_listener_with_callback_and_add_event_listener_options("message", &resolve, &once)
                .expect("a port takes listeners");
            port.start();
            channel.port2().post_message(&JsValue::NULL).expect("null can be cloned");
        })
    });
    JsFuture::from(turn).await.expect("the promise has no way to fail");
}

/// The clock and the voice of one piece of work.
pub struct Pace {
    id: u32,
    breathed: Cell<f64>,
    reported: Cell<f64>,
}

impl Pace {
    pub(super) fn new(id: u32) -> Self {
        Self { id, breathed: Self::now().into(), reported: Self::now().into() }
    }

    /// In milliseconds.
    pub fn now() -> f64 {
        CLOCK.with(Performance::now)
    }

    /// Call between slices of work, with the share that is done. Cancelled work never returns from it.
    pub async fn tick(&self, fraction: f64) {
        let now = Self::now();
        if now - self.reported.get() >= REPORT_MS {
            post(self.id, Event::Progress(fraction));
            self.reported.set(now);
        }
        if now - self.breathed.get() >= BREATH_MS {
            breathe().await;
            self.breathed.set(Self::now());
        }
    }

    /// Shows an answer while work goes on. It must be of the job's `Output` type.
    pub fn provisional(&self, answer: impl Payload) {
        post(self.id, Event::Provisional(answer.pack()));
    }

    /// Fits a plan to the end.
    pub async fn fit(&self, plan: Plan) -> Result<Fit, Problems> {
        let mut fit = Fit::new(plan)?;
        loop {
            let progress = fit.advance();
            if progress.stop != Stop::Running {
                return Ok(fit);
            }
            self.tick(progress.fraction).await;
        }
    }
}
