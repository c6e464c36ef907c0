//! Reports hosted as files: `#src=URL`.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{
    ReferrerPolicy, RequestCache, RequestCredentials, RequestInit, RequestMode, RequestRedirect,
    Response, ResponseType, Url,
};

use super::reader::BrowserInput;
use crate::import::{ImportError, Limit};

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub url: String,
    pub host: String,
    pub is_same_origin: bool,
    /// It is on the page's origin but leads to another, which the user is asked about.
    pub redirects: bool,
    file_name: String,
}

impl Address {
    /// Resolves an address against the page's. One that was percent-encoded whole is decoded.
    pub fn parse(written: &str) -> Result<Self, String> {
        let decoded =
            |text: &str| js_sys::decode_uri_component(text).map_or(text.to_owned(), String::from);
        let address = if written.contains('/') {
            written.to_owned()
        } else {
            decoded(written)
        };
        let url = Url::new_with_base(&address, &super::history::address())
            .ok()
            .filter(|_| !address.is_empty());
        match url.filter(|url| ["http:", "https:"].contains(&&*url.protocol())) {
            Some(url) => Ok(Self {
                url: url.href(),
                host: url.host(),
                is_same_origin: window()
                    .location()
                    .origin()
                    .is_ok_and(|origin| origin == url.origin()),
                redirects: false,
                file_name: decoded(url.pathname().rsplit('/').next().unwrap_or_default()),
            }),
            None => Err(format!(
                "“{address}” is not an http or https address. A page opened from a file cannot fetch the files beside it."
            )),
        }
    }

    pub async fn fetch(&self) -> Result<BrowserInput, ImportError> {
        let options = RequestInit::new();
        // The mode also keeps a redirect from leading to a host that the user has not confirmed.
        options.set_mode(if self.is_same_origin && !self.redirects {
            RequestMode::SameOrigin
        } else {
            RequestMode::Cors
        });
        options.set_credentials(if self.is_same_origin {
            RequestCredentials::SameOrigin
        } else {
            RequestCredentials::Omit
        });
        options.set_referrer_policy(ReferrerPolicy::NoReferrer);
        options.set_cache(RequestCache::NoCache);
        let no_answer = |_| ImportError::Unreadable(self.explain_silence());
        let response: Response =
            super::settled(window().fetch_with_str_and_init(&self.url, &options))
                .await
                .map_err(no_answer)?
                .unchecked_into();
        if !response.ok() {
            let hint = if response.status() == 404 {
                ": there is no such file"
            } else {
                ""
            };
            return Err(ImportError::Unreadable(format!(
                "{} answered {}{hint}.",
                self.host,
                response.status()
            )));
        }
        let declared = response
            .headers()
            .get("content-length")
            .ok()
            .flatten()
            .and_then(|length| length.parse::<u64>().ok());
        Limit::ARCHIVE_BYTES.check(declared.unwrap_or(0))?;
        let blob = super::settled(response.blob().map_err(no_answer)?)
            .await
            .map_err(no_answer)?;
        Ok(BrowserInput::of_blob(
            self.file_name.clone(),
            blob.unchecked_into(),
        ))
    }

    /// The same address, to be followed, if a redirect is why it could not be fetched.
    pub async fn redirected(&self) -> Option<Self> {
        if !self.is_same_origin || self.redirects {
            return None;
        }
        let options = RequestInit::new();
        options.set_redirect(RequestRedirect::Manual);
        let response = super::settled(window().fetch_with_str_and_init(&self.url, &options))
            .await
            .ok()?;
        let redirects =
            response.unchecked_into::<Response>().type_() == ResponseType::Opaqueredirect;
        redirects.then(|| Self {
            redirects,
            ..self.clone()
        })
    }

    /// Browsers do not tell a page why a request failed.
    fn explain_silence(&self) -> String {
        match (window().navigator().on_line(), self.is_same_origin) {
            (false, _) => "you are offline.".to_owned(),
            (true, true) if self.redirects => format!(
                "{} redirects to a site that this page may not read, perhaps to sign in. \
                 Open the address in a tab of its own, and drop the file here.",
                self.host
            ),
            (true, true) => format!("{} did not answer.", self.host),
            (true, false) => format!(
                "{} did not answer, or does not let other sites read it (CORS). Download the file and drop it here.",
                self.host
            ),
        }
    }
}
