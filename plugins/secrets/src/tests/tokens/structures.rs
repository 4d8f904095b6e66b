//! Tokens with a checksum or encoded data, built as their providers build them.

use agentsec_sdk::Confidence::{High, Low};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::HS256;
use crate::tests::{SCANNING, check, invent, jwt};

/// A format and a token.
pub fn samples() -> Vec<(&'static str, String)> {
    let mut samples = checksummed();
    samples.extend([
        ("azure-sas", invent("sig=<a20>%2B<a10>%2f<a11>%3D")),
        ("discord-bot-token", discord("1<d18>", "<u6>.<u38>")),
        ("discord-bot-token", discord("9<d17>", "G<u5>.<u38>")),
        ("firebase-server-key", invent("AAAA<u7>:APA91b<u134>")),
        ("jwt", jwt(HS256, r#"{"sub":"deploy"}"#)),
    ]);
    samples
}

fn checksummed() -> Vec<(&'static str, String)> {
    vec![
        ("age-key", age()),
        ("crates-io-token", crates_io()),
        ("github-token", invent("ghp_<a30><crc>")),
        ("github-token", invent("ghr_<a70><crc>")),
        ("gitlab-token", gitlab("glpat-<u51>.01.1f")),
        ("gitlab-token", gitlab("acme-glpat-<u51>.01.1f")),
        ("gitlab-token", gitlab("glrt-t1_<u40>.14")),
        ("grafana-token", grafana()),
        ("npm-token", invent("npm_<a30><crc>")),
    ]
}

#[test]
fn a_wrong_checksum_lowers_confidence() {
    for (id, mut token) in checksummed() {
        let other = if token.pop() == Some('2') { '3' } else { '2' };
        token.push(other);
        check(SCANNING, &token, &[(id, Low, &token)]);
    }
}

#[test]
fn an_aws_key_id_that_is_not_base32_is_downgraded() {
    let id = invent("AKIA<U8>09<U6>");
    check(SCANNING, &id, &[("aws-access-key-id", Low, &id)]);
}

#[test]
fn the_shape_alone_does_not_make_a_token() {
    check(SCANNING, &discord("<a18>", "G<u5>.<u38>"), &[]);
    check(SCANNING, &invent("/a?sig=<h64>"), &[]);
}

#[test]
fn an_azure_key_in_a_connection_string_is_put_down_to_its_service() {
    for (id, name, template) in [
        ("azure-cosmos-key", "AccountKey", "<b76>ACDb<b6>=="),
        ("azure-storage-key", "AccountKey", "<b76>+ASt<b6>=="),
        ("azure-service-bus-key", "SharedAccessKey", "<b33>+ASb<b6>="),
        ("azure-devops-token", "Token", "<a52>JQQJ99BAACAAAAAAAAAAAAASAZDO<a4>"),
    ] {
        let key = invent(template);
        check(SCANNING, &format!("Endpoint=https://example.com/;{name}={key};"), &[(id, High, &key)]);
    }
}

fn age() -> String {
    const LABEL: &str = "age-secret-key-";
    let data: Vec<u8> = invent("<u52>").bytes().map(|byte| byte % 32).collect();
    let label = LABEL.bytes().map(|byte| byte / 32).chain([0]).chain(LABEL.bytes().map(|byte| byte % 32));
    let mut remainder = 1_u32;
    for value in label.chain(data.clone()).chain([0; 6]) {
        let top = remainder >> 25;
        remainder = ((remainder % (1 << 25)) << 5) | u32::from(value);
        for (bit, term) in [0x3b6a_57b2, 0x2650_8e6d, 0x1ea1_19fa, 0x3d42_33dd, 0x2a14_62b3].into_iter().enumerate() {
            remainder ^= term * ((top >> bit) & 1);
        }
    }
    let checksum = (0..6).rev().map(|place| (((remainder ^ 1) >> (5 * place)) % 32) as u8);
    let letters =
        data.into_iter().chain(checksum).map(|it| b"qpzry9x8gf2tvdw0s3jn54khce6mua7l"[usize::from(it)] as char);
    format!("{LABEL}1{}", letters.collect::<String>()).to_uppercase()
}

fn crates_io() -> String {
    let random = invent("<a31>");
    let alphabet: Vec<_> = ('A'..='Z').chain('a'..='z').chain('0'..='9').collect();
    format!("cio_tp_{random}{}", alphabet[usize::from(random.bytes().fold(0, |xor, byte| xor ^ byte)) % 62])
}

fn discord(id: &str, rest: &str) -> String {
    format!("{}.{}", BASE64_URL_SAFE_NO_PAD.encode(invent(id)), invent(rest))
}

fn gitlab(template: &str) -> String {
    let start = invent(template);
    let crc = crc32fast::hash(start.as_bytes());
    let checksum = (0..7).rev().map(|place| char::from_digit(crc / 36_u32.pow(place) % 36, 36).unwrap());
    start.chars().chain(checksum).collect()
}

fn grafana() -> String {
    let start = invent("glsa_<a32>");
    let checksum = crc32fast::hash(start.as_bytes()).to_le_bytes().map(|byte| format!("{byte:02x}"));
    format!("{start}_{}", checksum.concat())
}
