//! Turns Trunk's release output into the site. Trunk runs it after each release build.
//!
//! The page gets its scripts inline and a Content-Security-Policy that allows only those. Beside it
//! go the module under its hash, the service worker, and the whole app as one file.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let site = PathBuf::from(
        std::env::var_os("TRUNK_STAGING_DIR").ok_or("this is a Trunk hook: use ./run build")?,
    );
    let take = |name: &str| -> Outcome<Vec<u8>> {
        let content = fs::read(site.join(name))?;
        fs::remove_file(site.join(name))?;
        Ok(content)
    };
    let glue = String::from_utf8(take("loopscope.js")?)?;
    let program = take("loopscope_bg.wasm")?;
    let program_name = format!("loopscope-{}.wasm", short_hash(&program));
    let (glue, boot) = (script(&glue)?, script(str::from_utf8(&take("boot.js")?)?)?);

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
    let boot_tag =
        format!(r#"<script data-program="{program_name}" data-worker="worker.js">{boot}"#);
    replace(
        &mut page,
        r#"<script src="boot.js" data-program="loopscope_bg.wasm">"#,
        &boot_tag,
    )?;
    let policy = policy(&page, &[&glue, &boot]);
    replace(
        &mut page,
        "<title>",
        &format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">\n<title>"),
    )?;

    let mut worker = fs::read_to_string("web/worker.js")?;
    replace(&mut worker, "@release@", &short_hash(page.as_bytes()))?;
    replace(&mut worker, "@program@", &program_name)?;
    fs::write(site.join("worker.js"), script(&worker)?)?;
    fs::write(site.join(program_name), &program)?;
    fs::write(site.join("index.html"), &page)?;

    replace(&mut page, &preload, "")?;
    const SLOT: &str = r#"<script type="text/plain" id="program">"#;
    replace(
        &mut page,
        SLOT,
        &format!("{SLOT}{}", STANDARD.encode(program)),
    )?;
    Ok(fs::write(site.join("loopscope.html"), page)?)
}

fn preload_tag(program: &str) -> String {
    format!(r#"<link id="preload" rel="preload" as="fetch" crossorigin href="{program}" />"#)
}

/// `connect-src` is open for `#src=` links, which the app confirms with the user.
fn policy(page: &str, scripts: &[&str]) -> String {
    let source = |text: &str| format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let styles = page
        .split("</style>")
        .filter_map(|part| Some(part.rsplit_once("<style")?.1.split_once('>')?.1));
    format!(
        "default-src 'none'; script-src 'wasm-unsafe-eval'{}; style-src{}; img-src 'self' data: blob:; \
         connect-src 'self' https: http:; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'",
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
