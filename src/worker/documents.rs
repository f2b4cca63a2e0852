//! The page's end of the `documents` worker, which composes a report and writes its files.
//!
//! That worker has neither the pool nor fonts, so it asks the page for related fits and for PNGs. Fits that
//! a view has already run are so not run again.

use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::Blob;
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use upsilon_engine::Problems;
use upsilon_engine::analysis::Analysis;
use upsilon_report::contents::{Depth, Format};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::jobs::AnyJob;
use super::{Event, Payload, Pool, Ticket};
use crate::browser::spawn::Program;
use crate::browser::{error_text, png};
use crate::state::Input;

/// The page's first message.
#[derive(Serialize, Deserialize)]
pub enum Order {
    Report(Analysis, Depth, Format),
    /// A zip file of the scripts for a table and a model, whose direction and margin are kept.
    Scripts(Box<Input>),
}

/// What the worker says, as JSON. Its last message is a refusal, or else the file as a blob.
#[derive(Serialize, Deserialize)]
pub enum Call {
    Stage(String),
    /// Answered with an array of each job's JSON, or of `[problems]` as JSON where it failed.
    Run(String, Vec<AnyJob>),
    /// Answered with an array of each SVG's PNG.
    Draw(Vec<String>),
    Refused(Problems),
}

/// What is being done, and the share of it that is done if that is known.
pub type Progress<'a> = &'a dyn Fn(&str, Option<f64>);

/// Dropping the future cancels the work.
pub async fn make(order: Order, pool: &Rc<Pool>, progress: Progress<'_>) -> Result<Blob, Problems> {
    progress("Starting", None);
    let worker = Program::load("documents").await.and_then(|program| program.spawn()).map_err(|error| {
        Problems::one(format!(
            "The writer of documents did not load ({}). Check the connection.",
            error_text(error)
        ))
    })?;
    let mut line = Line::to(worker);
    line.send(&order.pack());
    loop {
        let message = match line.hear().await?.dyn_into::<web_sys::Blob>() {
            Ok(file) => return Ok(file.into()),
            Err(message) => message,
        };
        match Call::unpack(message).map_err(Problems::one)? {
            Call::Stage(stage) => progress(&stage, None),
            Call::Run(stage, jobs) => {
                line.send(&run(jobs, pool, &|done| progress(&stage, Some(done))).await?)
            }
            Call::Draw(svgs) => line.send(&draw(&svgs, progress).await?),
            Call::Refused(problems) => return Err(problems),
        }
    }
}

/// A model that is refused is a finding, for the report to state. A crash is not, and stops the report.
async fn run(jobs: Vec<AnyJob>, pool: &Rc<Pool>, progress: &dyn Fn(f64)) -> Result<JsValue, Problems> {
    let (sender, mut events) = unbounded();
    let submit = |(index, job)| {
        let sender = sender.clone();
        pool.submit_any(job, Rc::new(move |event| drop(sender.unbounded_send((index, event)))))
    };
    let tickets: Vec<Ticket> = (0..).zip(jobs).map(submit).collect();
    let (answers, mut done) = (Array::new_with_length(tickets.len() as u32), 0);
    while done < tickets.len() {
        progress(done as f64 / tickets.len() as f64);
        let (index, event) = events.next().await.expect("the sender is still here");
        match event {
            Event::Done(answer) => answers.set(index, answer),
            Event::Refused(problems) => answers.set(index, Array::of1(&problems.pack()).into()),
            Event::Crashed(cause) => return Err(crashed(&cause)),
            Event::Progress(_) | Event::Provisional(_) => continue,
        }
        done += 1;
    }
    Ok(answers.into())
}

async fn draw(svgs: &[String], progress: Progress<'_>) -> Result<JsValue, Problems> {
    let pngs = Array::new();
    for (done, svg) in svgs.iter().enumerate() {
        progress("Drawing the figures", Some(done as f64 / svgs.len() as f64));
        let png = png::render(svg).await.map_err(|error| {
            Problems::one(format!(
                "A figure could not be drawn: {}. The HTML report needs no drawing.",
                error_text(error)
            ))
        })?;
        pngs.push(&Uint8Array::from(&png[..]));
    }
    Ok(pngs.into())
}

fn crashed(cause: &str) -> Problems {
    Problems::one(format!("A worker crashed, so no file was made: {cause}"))
}

/// A worker that ends when this is dropped.
struct Line {
    worker: Worker,
    messages: UnboundedReceiver<Result<JsValue, Problems>>,
    _listeners: [EventListener; 2],
}

impl Line {
    fn to(worker: Worker) -> Self {
        let (sender, messages) = unbounded();
        let errors = sender.clone();
        let onmessage = EventListener::new(&worker, "message", move |event| {
            drop(sender.unbounded_send(Ok(event.unchecked_ref::<MessageEvent>().data())));
        });
        let options = EventListenerOptions::enable_prevent_default();
        let onerror = EventListener::new_with_options(&worker, "error", options, move |event| {
            // Or the browser would report it as the page's own error.
            event.prevent_default();
            let cause = event.dyn_ref().map_or_else(|| "it could not start".into(), ErrorEvent::message);
            drop(errors.unbounded_send(Err(crashed(&cause))));
        });
        Self { worker, messages, _listeners: [onmessage, onerror] }
    }

    fn send(&self, message: &JsValue) {
        self.worker.post_message(message).expect("text and bytes can be cloned");
    }

    async fn hear(&mut self) -> Result<JsValue, Problems> {
        self.messages.next().await.expect("the listeners hold the senders")
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
