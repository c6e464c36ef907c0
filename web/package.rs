//! Turns Trunk's release output into the site. Trunk runs it after each release build.
//!
//! The page gets its scripts inline and a Content-Security-Policy that allows only those. Beside it
//! go the two modules under their hashes, the service worker, and the whole app as one file.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Browsers look for updates of an installed service worker at its address, so that never changes.
const SERVICE_WORKER: &str = "worker.js";

fn main() -> Outcome<()> {
    let site = PathBuf::from(
        std::env::var_os("TRUNK_STAGING_DIR").ok_or("this is a Trunk hook: use ./run build")?,
    );
    let take = |name: &str| -> Outcome<Vec<u8>> {
        let content = fs::read(site.join(name))?;
        fs::remove_file(site.join(name))?;
        Ok(content)
    };
    let take_script = |name: &str| script(str::from_utf8(&take(name)?)?);
    let program = take("loopscope_bg.wasm")?;
    let program_name = format!("loopscope-{}.wasm", short_hash(&program));
    let reader = take("loopscope-reader_bg.wasm")?;
    let reader_name = format!("reader-{}.wasm", short_hash(&reader));
    let (glue, boot) = (take_script("loopscope.js")?, take_script("boot.js")?);
    let mut reader_worker = take_script("reader-worker.js")?;
    replace(
        &mut reader_worker,
        r#"importScripts("loopscope-reader.js");"#,
        &take_script("loopscope-reader.js")?,
    )?;

    let mut page = String::from_utf8(take("index.html")?)?;
    // A browser hashes scripts and styles after it has turned their line ends into LF.
    page = with_short_styles(&page.replace("\r\n", "\n"))?;
    let preload = preload_tag(&program_name);
    replace(&mut page, &preload_tag("loopscope_bg.wasm"), &preload)?;
    replace(
        &mut page,
        r#"<script src="loopscope.js">"#,
        &format!("<script>{glue}"),
    )?;
    let boot_tag = format!(
        r#"<script data-program="{program_name}" data-reader="{reader_name}" data-service-worker="{SERVICE_WORKER}">{boot}"#
    );
    replace(
        &mut page,
        r#"<script src="boot.js" data-program="loopscope_bg.wasm" data-reader="loopscope-reader_bg.wasm">"#,
        &boot_tag,
    )?;
    fill(&mut page, "reader-worker", &reader_worker)?;
    let policy = policy(&page, &[&glue, &boot]);
    replace(
        &mut page,
        "<title>",
        &format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">\n<title>"),
    )?;

    let mut service_worker = fs::read_to_string("web/service-worker.js")?;
    replace(
        &mut service_worker,
        "@release@",
        &short_hash(page.as_bytes()),
    )?;
    replace(&mut service_worker, "@program@", &program_name)?;
    replace(&mut service_worker, "@reader@", &reader_name)?;
    fs::write(site.join(SERVICE_WORKER), script(&service_worker)?)?;
    fs::write(site.join(program_name), &program)?;
    fs::write(site.join(reader_name), &reader)?;
    fs::write(site.join("index.html"), &page)?;

    replace(&mut page, &preload, "")?;
    fill(&mut page, "program", &STANDARD.encode(program))?;
    fill(&mut page, "reader", &STANDARD.encode(reader))?;
    Ok(fs::write(site.join("loopscope.html"), page)?)
}

/// Fills one of the empty script elements of `index.html`.
fn fill(page: &mut String, id: &str, content: &str) -> Outcome<()> {
    let slot = format!(r#"<script type="text/plain" id="{id}">"#);
    replace(page, &slot, &format!("{slot}{content}"))
}

fn preload_tag(program: &str) -> String {
    format!(r#"<link id="preload" rel="preload" as="fetch" crossorigin href="{program}" />"#)
}

/// `connect-src` is open for `#src=` links, which the app confirms with the user. The reader worker
/// starts from a blob, and so runs under this same policy.
fn policy(page: &str, scripts: &[&str]) -> String {
    let source = |text: &str| format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let styles = page
        .split("</style>")
        .filter_map(|part| Some(part.rsplit_once("<style")?.1.split_once('>')?.1));
    format!(
        "default-src 'none'; script-src 'wasm-unsafe-eval'{}; style-src{}; img-src 'self' data: blob:; \
         connect-src 'self' https: http:; worker-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'",
        scripts.iter().copied().map(source).collect::<String>(),
        styles.map(source).collect::<String>(),
    )
}

/// Without comments and indentation, and safe to put inside a script element.
fn script(text: &str) -> Outcome<String> {
    if text.contains("</script") || text.contains("<!--") {
        return Err("a script cannot be inlined".into());
    }
    let is_code = |line: &&str| {
        !["//", "/*", "* ", "*/"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    Ok(lines.filter(is_code).collect::<Vec<_>>().join("\n"))
}

fn with_short_styles(page: &str) -> Outcome<String> {
    let mut short = String::new();
    for part in page.split_inclusive("</style>") {
        match part
            .strip_suffix("</style>")
            .and_then(|part| part.rsplit_once("<style>"))
        {
            Some((before, css)) => {
                short += &format!("{before}<style>{}</style>", minifier::css::minify(css)?);
            }
            None => short += part,
        }
    }
    Ok(short)
}

fn short_hash(content: &[u8]) -> String {
    format!("{:x}", Sha256::digest(content))[..16].to_owned()
}

fn replace(text: &mut String, old: &str, new: &str) -> Outcome<()> {
    let start = text
        .find(old)
        .ok_or_else(|| format!("{old} was not found"))?;
    text.replace_range(start..start + old.len(), new);
    Ok(())
}
