//! Which trials are simulated, how many of each, and how large.

use upsilon_engine::simulate::{Factor, PerArm, Trials};
use yew::prelude::*;

use super::list::ListInput;
use super::settings::{WHOLE, number};
use crate::components::{Card, Field, Select};
use crate::hooks::Draft;
use crate::state::simulation::edits::{read_numbers, reconcile, unused_name, written_numbers};

/// How many kinds of trial are drawn at first, and at each press of "Show more".
const ROWS_AT_ONCE: usize = 6;

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub draft: Draft,
    /// The treatments of the design's table, if they are known.
    pub finished: Vec<String>,
}

#[component]
pub fn TrialList(ListProps { draft, finished }: &ListProps) -> Html {
    let design = &draft.design;
    let shown = use_state(|| ROWS_AT_ONCE);
    let names = if finished.is_empty() { design.treatments() } else { finished.clone() };
    let mut options: Vec<(Option<String>, AttrValue)> = vec![(None, "None".into())];
    options.extend(names.iter().map(|name| (Some(name.clone()), name.clone().into())));
    options.extend(design.table.is_none().then(|| (Some(unused_name(&names)), "A new treatment".into())));
    let (hidden, setter) = (design.studies.len().saturating_sub(*shown), shown.setter());
    let (rows, more) = (design.studies.len() + 1, *shown + 4 * ROWS_AT_ONCE);
    let onadd = draft.edit(move |design, _: MouseEvent| {
        setter.set(rows.max(ROWS_AT_ONCE));
        let pair = Trials::new(&[&design.test.versus, &design.test.treatment], 1);
        design.studies.push(pair);
        design.n.get_or_insert(100.0);
    });
    let setter = shown.setter();
    html! {
        <Card title={if design.table.is_some() { "New trials" } else { "Trials" }} class="wide"
            caption={(!design.varies(Factor::N)).then_some("Own sizes are one number, or one for each arm. Without them, a trial takes the design's people per arm.")}>
            { for (0..design.studies.len().min(*shown)).map(|index| row(draft, index, &options)) }
            <div class="row">
                if hidden > 0 {
                    <button class="button" onclick={move |_| setter.set(more)}>{format!("Show more ({hidden} left)")}</button>
                }
                <button class="button" onclick={onadd}>{"Add trials"}</button>
            </div>
        </Card>
    }
}

fn row(draft: &Draft, index: usize, options: &[(Option<String>, AttrValue)]) -> Html {
    let trials = &draft.design.studies[index];
    let arm = |arm: usize| {
        let onchange = draft.edit(move |design, name| {
            set_arm(&mut design.studies[index], arm, name);
            reconcile(design);
        });
        html! {
            <Field label={format!("Arm {}", arm + 1)}>
                <Select<Option<String>> options={options.to_vec()} value={trials.treatments.get(arm).cloned()} {onchange} />
            </Field>
        }
    };
    let has_errors = trials.se.is_some();
    let set_sizes = draft.edit(move |design, sizes| {
        let trials = &mut design.studies[index];
        *(if has_errors { &mut trials.se } else { &mut trials.n }) = sizes;
    });
    let onsizes = Callback::from(move |text: String| {
        let sizes = match read_numbers(&text)?[..] {
            [] if has_errors => return Err("Give one number, or one for each arm."),
            [] => None,
            [all] => Some(PerArm::All(all)),
            ref each => Some(PerArm::Each(each.to_vec())),
        };
        set_sizes.emit(sizes);
        Ok(())
    });
    let sizes = trials.se.iter().chain(&trials.n).take(1).flat_map(PerArm::values).copied();
    let onremove = draft.edit(move |design, _: MouseEvent| {
        design.studies.remove(index);
        reconcile(design);
    });
    html! {
        <div class="trials" role="group" aria-label={format!("Trials {}", index + 1)}>
            { for (0..=trials.treatments.len()).map(arm) }
            if !draft.design.varies(Factor::Count) {
                <Field label="How many">
                    {number(draft, Some(trials.count as f64), WHOLE, move |design, count| design.studies[index].count = count as u64)}
                </Field>
            }
            if !draft.design.varies(Factor::N) {
                <Field label={if has_errors { "Arms' SEs" } else { "Own sizes" }}>
                    <ListInput value={written_numbers(sizes)} onchange={onsizes} />
                </Field>
            }
            if draft.design.studies.len() > 1 {
                <button class="link-button" onclick={onremove}>{"Remove"}</button>
            }
        </div>
    }
}

/// `None` removes the arm. One past the last adds an arm, as large as the last.
fn set_arm(trials: &mut Trials, arm: usize, name: Option<String>) {
    let Trials { treatments, n, sd, se, .. } = trials;
    let lists = [n, sd, se].into_iter().flatten().filter_map(|own| match own {
        PerArm::Each(values) if values.len() == treatments.len() => Some(values),
        _ => None,
    });
    match (name, arm < treatments.len()) {
        (Some(name), true) => treatments[arm] = name,
        (Some(name), false) => {
            lists.for_each(|values| values.extend(values.last().copied()));
            treatments.push(name);
        }
        (None, true) => {
            lists.for_each(|values| _ = values.remove(arm));
            treatments.remove(arm);
        }
        (None, false) => {}
    }
}
