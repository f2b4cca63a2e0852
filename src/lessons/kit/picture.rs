//! A drawing on the figures' canvas, with the places where it can be dragged or pressed.

use std::cell::RefCell;
use std::rc::Rc;

use upsilon_figures::kit::{Axis, Canvas, Draw, Point};
use upsilon_figures::{DataTable, Figure, Words};

use super::{Change, Knob};

pub trait Picture {
    fn draw(&self, canvas: &mut Canvas, grips: &mut Vec<Grip>);

    /// For someone who cannot see it.
    fn describe(&self) -> String;
}

/// Ties a place on a horizontal axis to a knob.
#[derive(Clone)]
pub struct Drag {
    pub knob: Knob,
    /// On the axis.
    pub at: f64,
    /// The knob's value for a place on the axis.
    value: Rc<dyn Fn(f64) -> f64>,
}

impl Drag {
    pub fn new(knob: Knob, at: f64, value: impl Fn(f64) -> f64 + 'static) -> Self {
        Self { knob, at, value: Rc::new(value) }
    }

    /// At this height, on an axis that runs between these pixels.
    pub(super) fn grip(&self, axis: &Axis, ends: [f64; 2], y: f64) -> Grip {
        let (value, from, to) = (self.value.clone(), axis.from, axis.to);
        let by_pixel =
            move |x: f64| value(from + (to - from) * ((x - ends[0]) / (ends[1] - ends[0])).clamp(0.0, 1.0));
        let x = axis.pixel(self.at, ends).clamp(ends[0], ends[1]);
        Grip { at: (x, y), pull: Pull::Drag(self.knob, Rc::new(by_pixel)) }
    }
}

/// In the drawing's pixels.
#[derive(Clone)]
pub struct Grip {
    pub at: Point,
    pub pull: Pull,
}

#[derive(Clone)]
pub enum Pull {
    /// A knob, and its value for a pixel.
    Drag(Knob, Rc<dyn Fn(f64) -> f64>),
    Press(Change),
}

/// A picture laid out for one width.
pub struct Drawing {
    pub svg: String,
    pub grips: Vec<Grip>,
}

struct Gathering(Rc<dyn Picture>, Rc<RefCell<Vec<Grip>>>);

impl Draw for Gathering {
    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas, &mut self.1.borrow_mut());
    }
}

impl Drawing {
    /// A narrower place shows this width, reduced.
    pub const NARROWEST: f64 = 280.0;

    pub fn new(picture: &Rc<dyn Picture>, width: u32) -> Self {
        let grips = Rc::new(RefCell::default());
        let words = Words {
            title: String::new(),
            hint: String::new(),
            setting: String::new(),
            alt: picture.describe(),
        };
        let svg =
            Figure::new(words, DataTable::default(), Gathering(picture.clone(), grips.clone())).svg(width);
        Self { svg, grips: grips.take() }
    }
}
