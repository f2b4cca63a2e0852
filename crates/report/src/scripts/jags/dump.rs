//! Arrays in R's dump format, which JAGS reads too.

use crate::scripts::text::{literal, wrapped};

const PER_LINE: usize = 12;

pub struct Array {
    pub name: String,
    /// Empty for a scalar.
    pub sizes: Vec<usize>,
    /// With the first index running fastest. `None` is missing.
    values: Vec<Option<f64>>,
}

impl Array {
    /// `value` takes up to three indices, from 0.
    pub fn new(name: &str, sizes: &[usize], value: impl Fn([usize; 3]) -> Option<f64>) -> Self {
        let [rows, columns, layers] = [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1));
        let indices =
            (0..rows * columns * layers).map(|at| [at % rows, at / rows % columns, at / rows / columns]);
        Self { name: name.into(), sizes: sizes.into(), values: indices.map(value).collect() }
    }

    pub fn scalar(name: &str, value: f64) -> Self {
        Self::new(name, &[], |_| Some(value))
    }

    /// Its values that have these first indices.
    pub fn at(&self, indices: &[usize]) -> impl Iterator<Item = f64> {
        let (mut first, mut step) = (0, 1);
        for (index, size) in indices.iter().zip(&self.sizes) {
            (first, step) = (first + index * step, step * size);
        }
        self.values[first..].iter().step_by(step).flatten().copied()
    }

    /// An assignment, in which each column starts a new line.
    pub fn dump(&self) -> String {
        let cells: Vec<String> = self.values.iter().map(|value| value.map_or("NA".into(), literal)).collect();
        let name = &self.name;
        match self.sizes[..] {
            [] => format!("{name} <- {}\n", cells[0]),
            [_] => format!("{name} <- c({})\n", wrapped(&cells, PER_LINE)),
            [rows, ..] => {
                let columns: Vec<String> =
                    cells.chunks(rows).map(|column| wrapped(column, PER_LINE)).collect();
                let sizes: Vec<String> = self.sizes.iter().map(usize::to_string).collect();
                format!(
                    "{name} <- structure(c(\n  {}\n), .Dim = c({}))\n",
                    columns.join(",\n  "),
                    sizes.join(", ")
                )
            }
        }
    }
}
