//! The worker that composes a report and writes its files. It is larger than the page, so it loads on first
//! use. `worker/documents.rs` is the other end.

use std::rc::Rc;

use gloo::file::Blob;
use js_sys::{Array, Promise, Uint8Array};
use upsilon_engine::related::{Ask, Related};
use upsilon_engine::{Fit, Plan, Problems};
use upsilon_page::worker::Payload;
use upsilon_page::worker::documents::{Call, Order};
use upsilon_page::worker::jobs::{AnyJob, FitJob};
use upsilon_report::contents::{Answers, Data, Fitter, Format, Report};
use upsilon_report::scripts;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        say(Call::Refused(Problems::one(format!("No file was made: {panic}"))))
    }));
    let order = next_message();
    wasm_bindgen_futures::spawn_local(async move {
        match fill(Order::unpack(order.await).expect("the page sends an order")).await {
            Ok(file) => post(&web_sys::Blob::from(file)),
            Err(problems) => say(Call::Refused(problems)),
        }
    });
}

async fn fill(order: Order) -> Result<Blob, Problems> {
    let (bytes, format) = match order {
        Order::Scripts(input) => {
            (upsilon_documents::zipped(&scripts::files(&input.plan()?))?, Format::Archive)
        }
        Order::Report(analysis, depth, format) => {
            let report = Report::of(&analysis, depth, &ThroughPage).await?;
            let svgs: Vec<String> = upsilon_documents::drawings(&report, format)
                .iter()
                .map(|drawing| drawing.svg.clone())
                .collect();
            let pngs = call(Call::Draw(svgs.clone())).await;
            let pngs = svgs
                .into_iter()
                .zip(pngs.iter().map(|png| png.unchecked_into::<Uint8Array>().to_vec()))
                .collect();
            say(Call::Stage("Writing the file".into()));
            (upsilon_documents::write(&report, format, &pngs)?, format)
        }
    };
    Ok(Blob::new_with_options(&bytes[..], Some(format.media_type())))
}

struct ThroughPage;

impl Fitter for ThroughPage {
    /// The seed gives the draws that are on screen, and these are needed here.
    fn fit(&self, stage: &str, plan: Plan) -> Result<Fit, Problems> {
        say(Call::Stage(stage.into()));
        Fit::run(plan)
    }
}

impl<Q: Ask<Answer: Payload> + Clone> Answers<Q> for ThroughPage
where
    FitJob<Q>: Into<AnyJob>,
{
    async fn answers(
        &self,
        stage: &str,
        data: Data<'_>,
        fits: &[Related<Q>],
    ) -> Vec<Result<Q::Answer, Problems>> {
        let table: Rc<str> = data.text.into();
        let jobs = fits.iter().map(|related| FitJob::of(&table, related).into()).collect();
        let read = |answer: JsValue| match answer.dyn_ref::<Array>() {
            Some(refusal) => Err(Problems::unpack(refusal.get(0)).unwrap_or_else(Problems::one)),
            None => Q::Answer::unpack(answer).map_err(Problems::one),
        };
        call(Call::Run(stage.into(), jobs)).await.iter().map(read).collect()
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &JsValue) {
    scope().post_message(message).expect("text and blobs can be cloned");
}

fn say(call: Call) {
    post(&call.pack());
}

async fn call(call: Call) -> Array {
    say(call);
    next_message().await.unchecked_into()
}

/// It listens from the moment that it is called.
fn next_message() -> impl Future<Output = JsValue> {
    let event = JsFuture::from(Promise::new(&mut |resolve, _| scope().set_onmessage(Some(&resolve))));
    async { event.await.expect("the promise has no way to fail").unchecked_into::<MessageEvent>().data() }
}
