//! What varies along the curves, between them, and between panels.

use upsilon_engine::simulate::{Design, Factor, Sweep};
use yew::prelude::*;

use super::list::ListInput;
use crate::components::{Card, Field, Select};
use crate::hooks::Draft;
use crate::state::simulation::edits::{factors, read_sweep, scales, usual_sweep, written_sweep};

const LABELS: [[&str; 2]; 3] = [
    ["Along the curve", "Its points"],
    ["One curve for each", "Its curves"],
    ["One panel for each", "Its panels"],
];

/// In the order of `LABELS`.
fn slots(design: &Design) -> [Option<Sweep>; 3] {
    let mut series = design.series.iter().rev().cloned();
    [design.sweep.clone(), series.next(), series.next()]
}

#[component]
pub fn Sweeps(draft: &Draft) -> Html {
    let (design, scales) = (&draft.design, scales(&draft.design));
    let held = slots(design);
    let row = |slot: usize| {
        let set = draft.edit(move |design, sweep: Option<Sweep>| {
            let mut all = slots(design);
            // A factor that is taken from another row leaves it.
            for other in &mut all {
                other.take_if(|other| {
                    sweep.as_ref().is_some_and(|sweep| sweep.factor.clashes_with(other.factor))
                });
            }
            all[slot] = sweep;
            let [sweep, lines, panels] = all;
            (design.sweep, design.series) = (sweep, panels.into_iter().chain(lines).collect());
        });
        let mut options = vec![(None, "Nothing".into())];
        options.extend(factors(design).into_iter().map(|factor| (Some(factor), scales.label(factor).into())));
        let base = design.clone();
        let onfactor =
            set.reform(move |factor: Option<Factor>| factor.map(|factor| usual_sweep(&base, factor)));
        let values = held[slot].as_ref().filter(|sweep| !matches!(sweep.factor, Factor::Model | Factor::Likelihood)).map(|sweep| {
            let factor = sweep.factor;
            let onchange = Callback::from(move |text: String| read_sweep(scales, factor, &text).map(|sweep| set.emit(Some(sweep))));
            html! { <Field label={LABELS[slot][1]}><ListInput value={written_sweep(scales, sweep)} {onchange} /></Field> }
        });
        html! {
            <div class="sweep">
                <Field label={LABELS[slot][0]}>
                    <Select<Option<Factor>> {options} value={held[slot].as_ref().map(|sweep| sweep.factor)} onchange={onfactor} />
                </Field>
                {values}
            </div>
        }
    };
    html! {
        <Card title="What varies" caption="Every combination is one case. Type values with spaces between them; 1/1.1 is a value too.">
            { for (0..if held[1].is_some() { 3 } else { 2 }).map(row) }
        </Card>
    }
}
