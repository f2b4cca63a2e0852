//! Runs the real binary.

mod assumptions;
mod fit;
mod report;
mod scripts;
mod sensitivity;
mod simulate;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder of files, in which commands run.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            std::fs::write(folder.0.path().join(name), text).unwrap();
        }
        folder
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_upsilon"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
        output
    }

    #[track_caller]
    fn printed(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments, 0).stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.printed(arguments)).unwrap()
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments, 2);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.contains(cause) && output.stdout.is_empty(), "\"{cause}\" is not in: {said}");
    }
}
