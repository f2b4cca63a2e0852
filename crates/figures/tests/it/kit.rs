//! Axes, text and clipping.

use upsilon_engine::model::Measure;
use upsilon_figures::kit::{Axis, Font, Rect, Scale};

#[test]
fn every_tick_is_labelled_with_its_own_value() {
    for power in -9..9 {
        for (from, to) in [(0.0, 1.0), (-1.3, 2.9), (7.1, 7.6), (-9.9, -0.2), (3.0, 0.0)] {
            for length in [120.0, 300.0, 900.0] {
                let unit = 10f64.powi(power);
                let axis = Axis::new("", from * unit, to * unit);
                let ticks = axis.ticks(length, true);
                assert!(ticks.len() >= if length > 200.0 { 2 } else { 1 }, "{axis:?} {length}");
                for (value, label) in ticks {
                    let read: f64 = label.replace('−', "-").replace(',', "").parse().unwrap();
                    assert!((read - value).abs() < 1e-6 * unit, "{value} is labelled {label}");
                    assert!((-0.01..length + 0.01).contains(&axis.pixel(value, [0.0, length])));
                }
            }
        }
    }
}

#[test]
fn a_ratio_axis_is_labelled_in_ratios_and_marks_no_effect() {
    for reach in [0.01, 0.2, 0.7, 1.5, 4.0, 30.0, 250.0] {
        for length in [170.0, 300.0, 700.0] {
            let ticks = Axis::effects(Measure::OddsRatio, [-reach / 2.0, reach]).ticks(length, true);
            assert!(ticks.len() >= 2 && ticks.iter().any(|tick| tick.0.abs() < 1e-9), "{reach}: {ticks:?}");
            for (value, label) in ticks {
                let read: f64 = label.replace('−', "-").replace(',', "").parse().unwrap();
                assert!((read.ln() - value).abs() < 1e-6, "{value} is labelled {label}");
            }
        }
    }
}

#[test]
fn an_axis_of_ranks_marks_the_first() {
    for ranks in 2..=200 {
        let ticks = Axis::new("", 0.5, f64::from(ranks) + 0.5).scaled(Scale::Whole).ticks(110.0, true);
        assert_eq!(ticks[0].1, "1", "{ranks} ranks");
    }
}

#[test]
fn an_axis_of_no_values_or_one_is_usable() {
    for values in [vec![], vec![f64::NAN, f64::INFINITY], vec![3.0], vec![1e300]] {
        let axis = Axis::spanning("", values);
        assert!(axis.pixel(axis.to, [0.0, 100.0]).is_finite() && axis.ticks(100.0, true).len() < 12);
    }
}

#[test]
fn wrapped_text_fits_and_loses_nothing() {
    for text in [
        "Paroxetine 20 mg + CBT",
        "認知行動療法と抗うつ薬の併用",
        "Ünïcödé-naïve/Ωmega 😀 dose",
        "WWWWWWWWWWWWWWWW",
    ] {
        for width in (20..200).map(f64::from) {
            let lines = Font::NAME.wrapped(text, width, 99);
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(Font::NAME.widest(&lines) <= width + 1e-3);
            assert!(Font::NAME.width(&Font::NAME.shortened(text, width)) <= width + 1e-3);
        }
    }
}

#[test]
fn a_segment_is_clipped_to_a_rectangle() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert_eq!(rect.clip((-5.0, 0.0), (15.0, 10.0)), Some([(0.0, 2.5), (10.0, 7.5)]));
    assert_eq!(rect.clip((-5.0, 11.0), (15.0, 11.0)), None);
    assert_eq!(rect.clip((1.0, f64::NAN), (2.0, 2.0)), None);
}
