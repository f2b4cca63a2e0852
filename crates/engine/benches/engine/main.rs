//! Times the engine on one core: `./run bench [speed | scale | stalls [FIRST [COUNT]]]`.

mod networks;

use std::time::Instant;

use networks::Network;
use upsilon_engine::examples;
use upsilon_engine::model::ModelSpec;
use upsilon_engine::posterior::{Detail, Diagnostics, Question, Stop};
use upsilon_engine::{Fit, Plan};

/// One fit to the default precision. The sample sizes are the least over its parameters.
struct Run {
    stop: Stop,
    draws: f64,
    bulk: f64,
    tail: f64,
    seconds: f64,
    summary_seconds: f64,
}

impl Run {
    fn of(plan: Plan) -> Self {
        let start = Instant::now();
        let fit = Fit::run(plan).unwrap_or_else(|problems| panic!("{problems}"));
        let seconds = start.elapsed().as_secs_f64();
        let results = fit.results(&Question::of(&fit.plan().model), Detail::Screen);
        let summary_seconds = start.elapsed().as_secs_f64() - seconds;
        let diagnostics: Vec<Diagnostics> =
            fit.draws().columns.iter().map(|chains| Diagnostics::of(chains)).collect();
        let least = |ess: fn(&Diagnostics) -> Option<f64>| {
            diagnostics.iter().map(|d| ess(d).unwrap_or(0.0)).fold(f64::INFINITY, f64::min)
        };
        Self {
            stop: results.sampling.stop,
            draws: (results.sampling.draws * results.model.chains) as f64,
            bulk: least(|d| d.ess_bulk),
            tail: least(|d| d.ess_tail),
            seconds,
            summary_seconds,
        }
    }

    fn print(&self, name: &str) {
        let Self { stop, draws, bulk, tail, seconds, summary_seconds } = self;
        println!(
            "{:8.1} ms + {:6.1} ms to summarise {:8.0} ESS/s {draws:7} draws, bulk {:3.0}% tail {:3.0}% {stop:?}  {name}",
            1e3 * seconds,
            1e3 * summary_seconds,
            bulk / seconds,
            100.0 * bulk / draws,
            100.0 * tail / draws,
        );
    }
}

fn speed() {
    for example in examples::ALL {
        Run::of(Plan::read(example.table, &ModelSpec::default()).expect("the examples are valid"))
            .print(example.title);
    }
}

fn scale() {
    for (studies, treatments) in [(50, 10), (500, 40), (5_000, 40), (5_000, 200)] {
        let network = Network::large(studies, treatments);
        Run::of(network.plan()).print(&network.description);
    }
}

/// Lists the networks that were slow or mixed poorly, and then counts them.
fn stalls(first: usize, count: usize) {
    let mut runs = Vec::new();
    for network in (first..first + count).map(Network::awkward) {
        let run = Run::of(network.plan());
        if run.stop != Stop::Precise || run.tail < 0.1 * run.draws || run.seconds > 1.0 {
            run.print(&network.description);
        }
        runs.push(run);
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let milliseconds = |share: f64| 1e3 * runs[(share * (count - 1) as f64) as usize].seconds;
    println!(
        "Of {count} networks, {} reached the default precision, and {} had 10 or more tail-effective draws per 100. \
         The median took {:.0} ms, the 95th centile {:.0} ms and the slowest {:.0} ms.",
        runs.iter().filter(|run| run.stop == Stop::Precise).count(),
        runs.iter().filter(|run| run.tail >= 0.1 * run.draws).count(),
        milliseconds(0.5),
        milliseconds(0.95),
        milliseconds(1.0),
    );
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let is_wanted = |suite: &str| arguments.first().is_none_or(|first| first == suite);
    let number = |index: usize| {
        arguments.get(index).map(|text| text.parse().expect("FIRST and COUNT are whole numbers"))
    };
    if is_wanted("speed") {
        speed();
    }
    if is_wanted("scale") {
        scale();
    }
    if is_wanted("stalls") {
        stalls(number(1).unwrap_or(0), number(2).unwrap_or(360));
    }
}
