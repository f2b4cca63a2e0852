//! Arms or contrasts, and the correction that contrasts need for zero cells.

use upsilon_engine::model::{Likelihood, ZeroCells};
use upsilon_engine::table::DataKind;
use yew::prelude::*;

use crate::components::{Field, Segments, Select};
use crate::hooks::{use_current, use_store};

#[component]
pub fn LikelihoodFields() -> Html {
    let (current, store) = (use_current(), use_store());
    let kind = current.plan.as_ref().ok().map(|plan| plan.network.kind());
    if matches!(kind, Some(DataKind::Relative | DataKind::Ordered)) {
        return Html::default();
    }
    let likelihood = current.chosen.likelihood.unwrap_or(Likelihood::Arm);
    let corrections = vec![
        (ZeroCells::Half, "Add 0.5 to the study's cells".into()),
        (ZeroCells::One, "Count 1 event for 0".into()),
    ];
    html! {
        <>
            <Field label="Likelihood" term="likelihood">
                <Segments<Likelihood> value={likelihood}
                    options={vec![(Likelihood::Arm, "Arms".into()), (Likelihood::Contrast, "Contrasts".into())]}
                    onchange={store.edit_model(|model, likelihood| model.likelihood = Some(likelihood))} />
            </Field>
            if likelihood == Likelihood::Contrast && kind != Some(DataKind::Continuous) {
                <Field label="Zero cells" term="zero-cells">
                    <Select<ZeroCells> options={corrections} value={current.chosen.zero_cells.unwrap_or_default()}
                        onchange={store.edit_model(|model, rule| model.zero_cells = Some(rule))} />
                </Field>
            }
        </>
    }
}
