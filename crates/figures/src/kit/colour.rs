//! One palette, safe for colour-blind readers (Okabe and Ito 2008), in a light and a dark theme.

use std::fmt;

use upsilon_engine::network::Network;
use upsilon_engine::table::TreatmentId;

/// A colour as the light theme shows it, as 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    pub const INK: Self = Self(0x1A2230);
    pub const MUTED: Self = Self(0x596475);
    /// Axes and reference lines.
    pub const RULE: Self = Self(0x8F99A8);
    /// Marks that stay in the background.
    pub const FAINT: Self = Self(0xC3CAD4);
    pub const GRID: Self = Self(0xE8EBF0);
    pub const PAPER: Self = Self(0xFFFFFF);
    pub const BLUE: Self = Self(0x0072B2);
    pub const ORANGE: Self = Self(0xE69F00);
    pub const GREEN: Self = Self(0x009E73);
    pub const PINK: Self = Self(0xCC79A7);
    pub const SKY: Self = Self(0x56B4E9);
    /// Also marks what needs a second look.
    pub const RED: Self = Self(0xD55E00);

    /// The colours that differ in the dark theme, with what they become.
    pub(super) const DARK: [(Self, Self); 7] = [
        (Self::INK, Self(0xE8ECF2)),
        (Self::MUTED, Self(0xA6B0BF)),
        (Self::RULE, Self(0x717C8C)),
        (Self::FAINT, Self(0x4A5565)),
        (Self::GRID, Self(0x2B3441)),
        (Self::PAPER, Self(0x1A212C)),
        (Self::BLUE, Self(0x2F8FD6)),
    ];

    /// The colour of a chain or other series. They repeat after six.
    pub fn series(index: usize) -> Self {
        [Self::ORANGE, Self::BLUE, Self::GREEN, Self::PINK, Self::SKY, Self::RED][index % 6]
    }

    /// Grey for the reference, and the series' colours for the others in order.
    pub fn treatment(network: &Network, treatment: TreatmentId) -> Self {
        if treatment == network.reference {
            return Self::MUTED;
        }
        Self::series(treatment.0 - usize::from(treatment > network.reference))
    }

    pub(super) fn with_opacity(self, opacity: f64) -> plotters::style::RGBAColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        plotters::style::RGBAColor(red, green, blue, opacity)
    }
}

/// As CSS writes it.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.0)
    }
}
