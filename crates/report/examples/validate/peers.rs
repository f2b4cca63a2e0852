//! Runs the scripts by the commands that their README gives, and reads what they leave.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use upsilon_report::scripts::ScriptFile;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each node's draws, one chain after another.
pub type Draws = BTreeMap<String, Vec<f64>>;

pub const CHAINS: usize = 4;

/// Leaves an unchanged file alone, so that Stan's program is compiled only once.
pub fn write(folder: &Path, files: &[ScriptFile]) -> Outcome<()> {
    for file in files {
        let path = folder.join(&file.path);
        if fs::read_to_string(&path).ok().as_ref() != Some(&file.text) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, &file.text)?;
        }
    }
    Ok(())
}

fn run(folder: &Path, program: &str, arguments: &[&str]) -> Outcome<String> {
    let output = Command::new(program).args(arguments).current_dir(folder).output();
    let output = output.map_err(|error| format!("{program} cannot be started: {error}"))?;
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    // Stan tells of each rejected proposal on standard error. JAGS may exit 0 after a fault there.
    let has_complaint = program == "jags" && errors.lines().any(|line| !line.starts_with("Adaptation s"));
    if !output.status.success() || has_complaint {
        return Err(format!("{program} failed:\n{printed}{errors}").into());
    }
    Ok(printed.into())
}

/// `length` multiplies the script's iterations and its thinning.
pub fn jags(folder: &Path, length: usize) -> Outcome<Draws> {
    let folder = folder.join("jags");
    let commands = fs::read_to_string(folder.join("run.jags"))?
        .replace("thin(2)", &format!("thin({})", 2 * length))
        .replace("update 20000", &format!("update {}", 20_000 * length));
    fs::write(folder.join("long.jags"), commands)?;
    run(&folder, "jags", &[if length == 1 { "run.jags" } else { "long.jags" }])?;

    let index = fs::read_to_string(folder.join("CODAindex.txt"))?;
    let mut draws = Draws::new();
    for chain in 1..=CHAINS {
        let text = fs::read_to_string(folder.join(format!("CODAchain{chain}.txt")))?;
        let values =
            text.split_whitespace().skip(1).step_by(2).map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        for line in index.lines() {
            let [node, first, last] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
            draws.entry(node.into()).or_default().extend(&values[first.parse::<usize>()? - 1..last.parse()?]);
        }
    }
    Ok(draws)
}

/// Half of the script's usual draws are mostly enough. `length` multiplies them.
pub fn stan(folder: &Path, length: usize) -> Outcome<Draws> {
    let folder = folder.join("stan");
    run(&folder, "sh", &["run.sh", &(1_250 * length).to_string()])?;
    let mut draws = Draws::new();
    for chain in 1..=CHAINS {
        let file = folder.join(format!("draws{chain}.csv"));
        let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_path(file)?;
        let node = |name: &str| {
            name.split_once('.').map_or(name.into(), |(array, index)| format!("{array}[{index}]"))
        };
        let nodes: Vec<String> = reader.headers()?.iter().map(node).collect();
        for record in reader.records() {
            for (node, value) in nodes.iter().zip(&record?) {
                draws.entry(node.clone()).or_default().push(value.parse()?);
            }
        }
    }
    Ok(draws)
}

/// The mean, SD and effective sample size of each node in the table that `run.R` prints.
pub fn rjags(folder: &Path) -> Outcome<BTreeMap<String, [f64; 3]>> {
    let row = |line: &str| {
        let cells: Vec<&str> = line.split_whitespace().collect();
        let number = |column: usize| cells.get(column)?.parse().ok();
        Some((cells.first()?.to_string(), [number(1)?, number(2)?, number(6)?]))
    };
    Ok(run(&folder.join("jags"), "Rscript", &["run.R"])?.lines().filter_map(row).collect())
}
