//! Checks of what is inside a token: its checksum, or the data that it encodes.

use agentsec_formats::decode;
use serde_json::Value;

use crate::shape::BASE32;

const BASE62: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The result of validating a token's contents.
pub enum Structure {
    Valid,
    /// Its checksum is valid, so it was generated and not typed.
    ValidChecksum,
    /// It may be a real token with a character or two changed, so it is still worth a mention.
    BadChecksum,
    /// The same, for a token with no checksum and a character that its provider never uses.
    BadAlphabet,
    NotASecret,
}

/// GitHub's and npm's tokens end in the CRC-32 of their random part, as six digits of base 62.
pub fn base62_crc32(token: &str) -> Structure {
    let body = token.split_once('_').map_or(token, |(_, body)| body).as_bytes();
    checksum(body.split_last_chunk::<6>().is_some_and(|(random, sum)| *sum == digits(crc32fast::hash(random), 62)))
}

/// GitLab's routable tokens end in the CRC-32 of all the rest, as seven digits of base 36.
pub fn base36_crc32(token: &str) -> Structure {
    let parts = token.as_bytes().split_last_chunk::<7>();
    checksum(parts.is_some_and(|(rest, sum)| sum.eq_ignore_ascii_case(&digits::<7>(crc32fast::hash(rest), 36))))
}

/// Grafana's tokens end in the CRC-32 of all before their last `_`, in hex, with its low byte first.
pub fn hex_crc32(token: &str) -> Structure {
    let agree = |(rest, sum): (&str, &str)| sum == format!("{:08x}", crc32fast::hash(rest.as_bytes()).swap_bytes());
    checksum(token.rsplit_once('_').is_some_and(agree))
}

/// The last character of a crates.io token for trusted publishing is picked by the XOR of its random part.
pub fn crates_io_xor(token: &str) -> Structure {
    let body = token.rsplit_once('_').map_or(token, |(_, body)| body).as_bytes();
    checksum(body.split_last().is_some_and(|(&sum, random)| {
        // Its alphabet has the digits last.
        sum == BASE62[(usize::from(random.iter().fold(0, |xor, byte| xor ^ byte)) + 10) % 62]
    }))
}

/// age's keys are in Bech32, whose checksum BIP 173 defines.
pub fn bech32(token: &str) -> Structure {
    const ALPHABET: &str = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
    const GENERATOR: [u32; 5] = [0x3b6a_57b2, 0x2650_8e6d, 0x1ea1_19fa, 0x3d42_33dd, 0x2a14_62b3];
    let token = token.to_ascii_lowercase();
    let Some((label, data)) = token.rsplit_once('1') else { return Structure::BadChecksum };
    let data: Option<Vec<_>> = data.chars().map(|character| ALPHABET.find(character).map(|it| it as u8)).collect();
    let Some(data) = data else { return Structure::BadAlphabet };
    let label = label.bytes().map(|byte| byte >> 5).chain([0]).chain(label.bytes().map(|byte| byte & 31));
    let remainder = label.chain(data).fold(1_u32, |sum, value| {
        let terms = GENERATOR.iter().enumerate().filter(|(bit, _)| (sum >> (25 + bit)) & 1 == 1);
        terms.fold(((sum & 0x01ff_ffff) << 5) ^ u32::from(value), |sum, (_, term)| sum ^ term)
    });
    checksum(remainder == 1)
}

/// AWS's key ids are base32, which has no 0, 1, 8 or 9.
pub fn aws_key_id(token: &str) -> Structure {
    if token.bytes().all(|byte| BASE32.has(byte)) { Structure::Valid } else { Structure::BadAlphabet }
}

/// A Discord token opens with its owner's id, a decimal number, in base64.
pub fn discord_id(token: &str) -> Structure {
    let id = token.split('.').next().and_then(decode::base64);
    secret_if(id.is_some_and(|id| id.iter().all(u8::is_ascii_digit)))
}

/// A device's registration token differs from a server key only in its start.
pub fn firebase_server_key(token: &str) -> Structure {
    secret_if(token.starts_with("AAAA"))
}

/// Azure's signatures are 32 bytes in base64, usually escaped for a URL.
pub fn shared_access_signature(token: &str) -> Structure {
    let signature = token.trim_start_matches("sig=").to_ascii_uppercase();
    let signature = signature.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=");
    secret_if(signature.len() == 44 && signature.find(['=', '%']) == Some(43))
}

/// Leaves an Azure key that names its service to that service's entry.
pub fn unsigned_azure_key(token: &str) -> Structure {
    // A checksum of six characters follows the signature.
    let signed = &token[..token.trim_end_matches('=').len().saturating_sub(6)];
    let signatures = ["+ASt", "ACDb", "+ABa", "APIM", "+ASb", "+AEh", "+ARm", "AIoT", "AZEG", "AzCa"];
    secret_if(!signatures.iter().any(|signature| signed.ends_with(signature)))
}

/// The same, for the newer keys that all services share the layout of.
pub fn other_azure_service(token: &str) -> Structure {
    secret_if(!(token.len() == 84 && matches!(&token[76..80], "ACOG" | "AZDO")))
}

/// A JSON Web Token is a credential if it names its algorithm, and is not one that is meant to be published.
pub fn jwt(token: &str) -> Structure {
    let mut parts = token.split('.').map(|part| {
        let json = decode::base64(part)?;
        serde_json::from_slice::<Value>(&json).ok()
    });
    let (Some(Some(header)), Some(Some(claims))) = (parts.next(), parts.next()) else { return Structure::NotASecret };
    let is_tutorial = claims["sub"] == "1234567890" || claims["iss"] == "joe" || claims["iss"] == "supabase-demo";
    // Supabase's anonymous key ships in every client.
    let is_public = claims["role"] == "anon";
    secret_if(header["alg"].is_string() && !is_tutorial && !is_public)
}

fn checksum(is_right: bool) -> Structure {
    if is_right { Structure::ValidChecksum } else { Structure::BadChecksum }
}

fn secret_if(is_secret: bool) -> Structure {
    if is_secret { Structure::Valid } else { Structure::NotASecret }
}

/// `number` in `N` digits of `base`.
fn digits<const N: usize>(mut number: u32, base: u32) -> [u8; N] {
    let mut digits = [0; N];
    for digit in digits.iter_mut().rev() {
        *digit = BASE62[(number % base) as usize];
        number /= base;
    }
    digits
}
