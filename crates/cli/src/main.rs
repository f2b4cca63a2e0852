//! `upsilon`: a thin shell over the engine that the page uses.

mod failure;
mod fit;
mod input;
<<<<<<< HEAD
mod scripts;
=======
mod simulate;
>>>>>>> 2840f21 (Add upsilon simulate, with curves, tables and findings)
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
<<<<<<< HEAD
    Scripts(scripts::Arguments),
=======
    Simulate(simulate::Arguments),
>>>>>>> 2840f21 (Add upsilon simulate, with curves, tables and findings)
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Fit(arguments) => fit::run(&arguments),
<<<<<<< HEAD
        Command::Scripts(arguments) => scripts::run(&arguments),
=======
        Command::Simulate(arguments) => simulate::run(&arguments),
>>>>>>> 2840f21 (Add upsilon simulate, with curves, tables and findings)
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
