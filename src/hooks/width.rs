//! The width of an element, so that a figure can be drawn to fit it.

use js_sys::Array;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// In CSS pixels; `None` until the element has been laid out, which is before it is painted.
#[hook]
pub fn use_width(node: &NodeRef) -> Option<u32> {
    let width = use_state_eq(|| None);
    let setter = width.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().expect("the node is an element that is always rendered");
        let measured = element.clone();
        // Drawing changes the height, which an observer must not do within its own callback.
        let measure =
            move || setter.set(u32::try_from(measured.client_width()).ok().filter(|&width| width > 0));
        measure();
        let onresize = Closure::<dyn Fn(Array)>::new(move |_| {
            gloo::timers::callback::Timeout::new(0, measure.clone()).forget();
        });
        let observer =
            ResizeObserver::new(onresize.as_ref().unchecked_ref()).expect("the callback is a function");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(onresize);
        }
    });
    *width
}
