//! Saving files.

use gloo_file::{Blob, ObjectUrl};
use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

const PNG_SCALE: u32 = 2;

pub fn text(name: &str, media_type: &str, text: &str) -> Result<(), JsValue> {
    blob(
        name,
        Blob::new_with_options(text.as_bytes(), Some(media_type)),
    )
}

fn blob(name: &str, blob: Blob) -> Result<(), JsValue> {
    let url = ObjectUrl::from(blob);
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The address must outlive the start of the download.
    wasm_bindgen_futures::spawn_local(async move {
        super::pacing::sleep(60_000).await;
        drop(url);
    });
    Ok(())
}

pub async fn png(name: &str, svg: &str) -> Result<(), JsValue> {
    let url = ObjectUrl::from(Blob::new_with_options(
        svg.as_bytes(),
        Some("image/svg+xml"),
    ));
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    super::settled(image.decode()).await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(image.natural_width() * PNG_SCALE);
    canvas.set_height(image.natural_height() * PNG_SCALE);
    let context: CanvasRenderingContext2d = canvas
        .get_context("2d")?
        .ok_or(JsValue::NULL)?
        .unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        canvas.width().into(),
        canvas.height().into(),
    )?;
    let png = super::callback(&mut |resolve, _| drop(canvas.to_blob(&resolve))).await?;
    blob(name, png.dyn_into::<web_sys::Blob>()?.into())
}
