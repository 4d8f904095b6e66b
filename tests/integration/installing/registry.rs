//! An OCI registry on loopback, whose content a test can change behind a publisher's back.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

/// By the path at which each is served.
type Store = BTreeMap<String, Vec<u8>>;

pub struct Registry {
    server: MockServer,
    store: Arc<Mutex<Store>>,
}

impl Registry {
    pub fn start() -> Self {
        let store = Arc::new(Mutex::new(Store::from([("/v2/".to_owned(), b"{}".to_vec())])));
        let shared = store.clone();
        let respond = move |request: &Request| answer(&mut shared.lock().unwrap(), request);
        let server = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let server = MockServer::builder().start().await;
            Mock::given(matchers::any()).respond_with(respond).mount(&server).await;
            server
        });
        Self { server, store }
    }

    /// `tagged` is such as `name:1.0.0`.
    pub fn reference(&self, tagged: &str) -> String {
        format!("oci://{}/team/{tagged}", self.server.address())
    }

    pub fn manifest(&self, tagged: &str) -> Option<Vec<u8>> {
        self.store.lock().unwrap().get(&manifest_path(tagged)).cloned()
    }

    pub fn annotations(&self, tagged: &str) -> Value {
        serde_json::from_slice::<Value>(&self.manifest(tagged).unwrap()).unwrap()["annotations"].take()
    }

    /// Serves what one reference names under another too.
    pub fn copy(&self, from: &str, to: &str) {
        let manifest = self.manifest(from).unwrap();
        self.store.lock().unwrap().insert(manifest_path(to), manifest);
    }
}

fn manifest_path(tagged: &str) -> String {
    format!("/v2/team/{}", tagged.replace(':', "/manifests/"))
}

/// Every repository has every blob.
fn answer(store: &mut Store, request: &Request) -> ResponseTemplate {
    let path = request.url.path();
    let located = |status: u16| ResponseTemplate::new(status).insert_header("location", path);
    match (request.method.as_str(), path.strip_suffix("tags/list")) {
        ("POST", _) => located(202),
        ("PUT", _) => {
            let digest = request.url.query_pairs().find(|(key, _)| key == "digest");
            store.insert(digest.map_or(path.to_owned(), |(_, digest)| digest.into_owned()), request.body.clone());
            located(201)
        }
        (_, Some(repository)) => {
            let tags = store.keys().filter_map(|path| path.strip_prefix(repository)?.strip_prefix("manifests/"));
            ResponseTemplate::new(200).set_body_json(json!({"name": repository, "tags": Vec::from_iter(tags)}))
        }
        _ => match store.get(path.split_once("/blobs/").map_or(path, |(_, digest)| digest)) {
            Some(bytes) => ResponseTemplate::new(200).set_body_bytes(bytes.clone()),
            None => ResponseTemplate::new(404),
        },
    }
}
