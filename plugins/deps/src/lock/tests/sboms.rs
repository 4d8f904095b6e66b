//! Bills of materials that other tools wrote.

use super::check;

#[test]
fn cyclonedx() {
    let json = r#"{"bomFormat": "CycloneDX", "metadata": {"component": {"purl": "pkg:npm/app@1.0.0"}}, "components": [
{"name": "lark", "purl": "pkg:npm/%40wood/lark@2.0.0", "components": [
{"name": "owl", "version": "1.2", "purl": "pkg:maven/wood/owl?type=jar"}]},
{"name": "a.test/Wood/wren/v3", "purl": "pkg:golang/a.test/wood/wren@v3.0.0%2Bincompatible#v3"},
{"name": "libjay", "purl": "pkg:apk/alpine/libjay@4-r1?distro=3.19.1", "properties": [{"name": "a:SrcName", "value": "jay"}]},
{"name": "tern", "purl": "pkg:hex/tern@1.0.0"}, {"type": "file", "name": "/etc/hosts"}, {"purl": "odd"}]}"#;
    let pinned = ["2 @wood/lark 2.0.0", "3 wood:owl 1.2", "4 a.test/Wood/wren/v3 v3.0.0+incompatible", "5 jay 4-r1"];
    check("image.cdx.json", json, &[&pinned[..], &["6 unread", "unsupported tern (hex)"]].concat());
    let xml = "<bom xmlns='http://cyclonedx.org/schema/bom/1.5'><components>
<component type='library'><name>Owl</name><purl>pkg:nuget/Owl@1.2</purl></component>
<component type='library'><name>lark</name></component></components></bom>";
    check("bom.xml", xml, &["2 Owl 1.2", "unsupported lark (no package URL)"]);
}

#[test]
fn spdx() {
    let json = r#"{"spdxVersion": "SPDX-2.3", "documentDescribes": ["app"], "packages": [
{"name": "owl", "externalRefs": [{"referenceType": "cpe23Type"}, {"referenceType": "purl", "referenceLocator": "pkg:pypi/owl@1.2"}]},
{"SPDXID": "app", "name": "app", "versionInfo": "1"}, {"name": "lark", "versionInfo": "2"}]}"#;
    check("a.spdx.json", json, &["2 owl 1.2", "unsupported lark (no package URL)"]);
    let tags = "SPDXVersion: SPDX-2.3\nPackageName: libowl\nPackageSourceInfo: built package from: owl 1.2-1\n\
                ExternalRef: PACKAGE-MANAGER purl pkg:deb/debian/libowl@1.2-1%2Bb1?distro=debian-12\n\
                PackageComment: <text>As in\nExternalRef: PACKAGE-MANAGER purl pkg:gem/lark@2</text>\n";
    check("a.spdx", tags, &["4 owl 1.2-1"]);
}

#[test]
fn a_wrapped_document_is_read_or_refused() {
    let reference = r#"{"referenceType": "purl", "referenceLocator": "pkg:pypi/owl@1.2"}"#;
    let system = r#"{"name": "alpine", "versionInfo": "3", "primaryPackagePurpose": "OPERATING-SYSTEM"}"#;
    let spdx = format!(r#"{{"spdxVersion": "SPDX-2.3", "packages": [{system}, {{"externalRefs": [{reference}]}}]}}"#);
    let components = r#""components": [{"purl": "pkg:pypi/owl@1.2"}, {"type": "file", "purl": null}]"#;
    let cyclonedx = format!(r#"{{"bomFormat": "CycloneDX", {components}}}"#);
    for document in [spdx, cyclonedx] {
        check("sbom.json", &format!(r#"{{"sbom": {document}}}"#), &["1 owl 1.2"]);
        check("sbom.json", &format!("{{\"amd64\": {document},\n\"arm64\": {document}}}"), &["2 error"]);
        check("bom.json", &format!("[{document}]"), &["1 error"]);
    }
    check("bom.json", &format!("{{{components}}}"), &["1 error"]);
    check("a.cdx.json", r#"{"payloadType": "application/vnd.in-toto+json", "payload": "e30="}"#, &["1 error"]);
}

#[test]
fn a_file_of_such_a_name_need_not_be_one() {
    check("bom.json", r#"{"resistors": 12}"#, &[]);
    check("shop-bom.xml", "<project/>", &[]);
    check("a.spdx.json", r#"{"@graph": [{"software_packageUrl": "pkg:npm/owl@1.0.0"}]}"#, &["1 error"]);
    check("a.cdx.json", "", &["1 error"]);
    check("bom.json", "{\"bomFormat\": \"CycloneDX\",\n\"components\": [", &["2 error"]);
}
