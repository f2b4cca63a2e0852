//! A picture drawn to fit, under grips that outlive each redrawing and so keep hold of the pointer.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::hooks::use_width;
use crate::lessons::kit::{Change, Drawing, Grip, Picture, Pull};

#[derive(Properties)]
pub struct PictureProps {
    pub picture: Rc<dyn Picture>,
    /// Screen pixels to each of the drawing's.
    pub zoom: f64,
    pub onchange: Callback<Change>,
}

impl PartialEq for PictureProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.picture, &other.picture) && self.zoom == other.zoom
    }
}

#[component]
pub fn PictureView(props: &PictureProps) -> Html {
    let node = use_node_ref();
    let width = use_width(&node);
    // How far from the grip's centre it was taken, so that taking it moves nothing.
    let offset = use_mut_ref(|| 0.0);
    let Some(width) = width.map(f64::from) else { return html! { <div ref={node} class="picture" /> } };
    let drawn = (width / props.zoom).round().max(Drawing::NARROWEST);
    let Drawing { svg, grips } = Drawing::new(&props.picture, drawn as u32);
    let zoom = width / drawn;

    let grip = |Grip { at: (x, y), pull }: Grip| {
        let style = format!("left: {:.1}px; top: {:.1}px", x * zoom, y * zoom);
        let (knob, value) = match pull {
            Pull::Press(change) => {
                let key = change.0;
                return html! { <div class="press" data-key={key} {style} onclick={props.onchange.reform(move |_| change.clone())} /> };
            }
            Pull::Drag(knob, value) => (knob, value),
        };
        let node = node.clone();
        let pixel = move |event: &PointerEvent| {
            let left =
                node.cast::<Element>().map_or(0.0, |picture| picture.get_bounding_client_rect().left());
            (f64::from(event.client_x()) - left) / zoom
        };
        let onpointerdown = {
            let (offset, pixel) = (offset.clone(), pixel.clone());
            move |event: PointerEvent| {
                event.prevent_default();
                offset.replace(pixel(&event) - x);
                // It fails only for a pointer that has already gone.
                let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
            }
        };
        let (offset, onchange) = (offset.clone(), props.onchange.clone());
        let onpointermove = move |event: PointerEvent| {
            if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id()) {
                onchange.emit((knob.key, knob.snap(value(pixel(&event) - *offset.borrow())).to_string()));
            }
        };
        html! { <div class="handle" data-key={knob.key} {style} {onpointerdown} {onpointermove} /> }
    };
    html! {
        <div ref={node.clone()} class="picture" style={format!("--zoom: {zoom:.2}")}>
            <div>{Html::from_html_unchecked(svg.into())}</div>
            <div aria-hidden="true">{ for grips.into_iter().map(grip) }</div>
        </div>
    }
}
