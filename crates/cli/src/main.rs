//! `upsilon`: a thin shell over the engine that the page uses.

mod assumptions;
mod failure;
mod fit;
mod input;
mod scripts;
mod simulate;
mod terminal;
mod threads;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bayesian network meta-analysis.
#[derive(Parser)]
#[command(name = "upsilon", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Fit(fit::Arguments),
    Scripts(scripts::Arguments),
    Simulate(simulate::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Fit(arguments) => fit::run(&arguments),
        Command::Scripts(arguments) => scripts::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
