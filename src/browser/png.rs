//! Renders an SVG as a PNG for print.

use gloo::file::{Blob, ObjectUrl};
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use super::download::SVG;

const DPI: f64 = 300.0;
const CSS_DPI: f64 = 96.0;
/// The signature and the header chunk, which a PNG starts with.
const HEADER_BYTES: usize = 33;

/// The picture at 300 dpi, on white.
pub async fn render(svg: &str) -> Result<Vec<u8>, JsValue> {
    let url = ObjectUrl::from(Blob::new_with_options(svg, Some(SVG)));
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let [width, height] =
        [image.natural_width(), image.natural_height()].map(|side| (f64::from(side) * DPI / CSS_DPI).round());
    let canvas: HtmlCanvasElement = gloo::utils::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    context.set_fill_style_str("#fff");
    context.fill_rect(0.0, 0.0, width, height);
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    let blob: web_sys::Blob =
        JsFuture::from(encoded).await?.dyn_into().map_err(|_| "the picture is too large for this browser")?;
    Ok(with_resolution(super::bytes_of(&blob).await?))
}

/// Adds the `pHYs` chunk, without which Word and journals' checks assume a screen's resolution.
fn with_resolution(mut png: Vec<u8>) -> Vec<u8> {
    let per_metre = ((DPI / 0.0254).round() as u32).to_be_bytes();
    let body = [b"pHYs".as_slice(), &per_metre, &per_metre, &[1]].concat();
    let chunk = [&9u32.to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat();
    png.splice(HEADER_BYTES..HEADER_BYTES, chunk);
    png
}
