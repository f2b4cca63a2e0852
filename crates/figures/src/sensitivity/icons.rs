//! A difference in risk, as 1,000 people.

use upsilon_engine::decision::{Absolute, AbsoluteEffect, Quantity};

use super::Amounts;
use crate::kit::{Canvas, Colour, Draw, Key, Legend, Pen, Rect, Shape, Spot};
use crate::numbers::count;
use crate::{Cell, DataTable, Figure, Subject, Words};

const PEOPLE: usize = 1000;
const COLUMNS: usize = 50;
/// The most pixels from one person to the next.
const WIDEST_STEP: f64 = 14.0;

/// Each kind of person's mark, number and description, in the order drawn.
struct Icons(Vec<(Key, usize, String)>);

/// The treatment beside the baseline's. `None` for the baseline's own treatment, and unless the effects are risks.
pub fn icon_array(subject: Subject, absolute: &Absolute, effect: &AbsoluteEffect) -> Option<Figure> {
    let amounts = Amounts(subject, absolute);
    let difference = effect.difference.filter(|_| absolute.quantity == Quantity::Risk)?;
    let (treatment, versus) = (&effect.treatment, &absolute.versus);
    let people = |risk: f64| (risk.abs() * PEOPLE as f64).round() as usize;
    let at_baseline = people(amounts.baseline().value.median);
    let colour =
        if difference.median * subject.model().benefit_sign() >= 0.0 { Colour::BLUE } else { Colour::RED };
    let (either_way, changed, key, only) = if difference.median >= 0.0 {
        (at_baseline, people(difference.median).min(PEOPLE - at_baseline), Key::Dot(colour), treatment)
    } else {
        let spared = people(difference.median).min(at_baseline);
        (at_baseline - spared, spared, Key::Ring(colour), versus)
    };
    let kinds = [
        (Key::Dot(Colour::INK), either_way, "with the event either way".to_owned()),
        (key, changed, format!("with it only on {only}")),
        (Key::Dot(Colour::FAINT), PEOPLE - either_way - changed, "without it either way".to_owned()),
    ];
    let rows = kinds
        .iter()
        .map(|(_, number, words)| vec![Cell::text(format!("People {words}")), Cell::count(*number)]);
    let table = DataTable::new(&["Of 1,000", "Number"], rows.collect());
    let kinds = kinds.map(|(key, number, words)| (key, number, format!("{} {words}", count(number as f64))));
    let words = Words {
        title: format!("1,000 people on {treatment} in place of {versus}"),
        hint: format!(
            "{}: drawn from the median baseline and the median net difference, which is {}{}.",
            amounts.name(),
            amounts.text(difference),
            amounts.unit()
        ),
        setting: amounts.setting(),
        alt: format!("Of 1,000 people: {}; {}; {}.", kinds[0].2, kinds[1].2, kinds[2].2),
    };
    let legend = Legend(kinds.iter().map(|(key, _, words)| (*key, words.clone())).collect());
    Some(Figure::new(words, table, (Icons(kinds.into()), legend)))
}

impl Draw for Icons {
    fn draw(&self, canvas: &mut Canvas) {
        let step = (canvas.width() / COLUMNS as f64).min(WIDEST_STEP);
        let top = canvas.take(step * (PEOPLE / COLUMNS) as f64 + 4.0).top;
        let mut first = 0;
        for (key, number, words) in self.0.iter().filter(|kind| kind.1 > 0) {
            for person in first..first + number {
                let centre = (
                    ((person % COLUMNS) as f64 + 0.5) * step,
                    top + ((person / COLUMNS) as f64 + 0.5) * step,
                );
                match *key {
                    Key::Ring(colour) => canvas.ring(centre, 0.4 * step, Pen::new(colour, 0.14 * step)),
                    // Those without the event are smaller, so that the picture survives greyscale.
                    Key::Dot(Colour::FAINT) => canvas.disc(centre, 0.24 * step, Colour::FAINT, 1.0),
                    Key::Dot(colour) => canvas.disc(centre, 0.4 * step, colour, 1.0),
                    Key::Line(_) | Key::Fill(..) => {}
                }
            }
            let rows =
                [first / COLUMNS, (first + number).div_ceil(COLUMNS)].map(|row| top + row as f64 * step);
            canvas.spot(Spot::new(
                Shape::Rect(Rect::between((0.0, rows[0]), (step * COLUMNS as f64, rows[1]))),
                words,
            ));
            first += number;
        }
    }
}
