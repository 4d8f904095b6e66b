//! The binary form of compiled rules and of facts, which is postcard's.

use std::cell::OnceCell;

use postcard::ser_flavors::Flavor;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that stays encoded until it is first used.
pub struct Lazy<T> {
    bytes: Box<[u8]>,
    value: OnceCell<Box<T>>,
}

struct Output(Vec<u8>);

pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::serialize_with_flavor(value, Output(Vec::new())).expect("every sequence has a known length")
}

/// For `serialize_with`. serde would write a slice one byte at a time.
pub fn as_bytes<S: Serializer>(bytes: &&[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

impl<T: Serialize + DeserializeOwned> Lazy<T> {
    pub fn new(value: T) -> Self {
        Self { bytes: to_bytes(&value).into(), value: Box::new(value).into() }
    }

    pub fn get(&self) -> &T {
        self.value.get_or_init(|| postcard::from_bytes(&self.bytes).expect("`new` encoded it"))
    }
}

impl<T> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.bytes)
    }
}

impl<'de, T> Deserialize<'de> for Lazy<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { bytes: <&[u8]>::deserialize(deserializer)?.into(), value: OnceCell::new() })
    }
}

impl Flavor for Output {
    type Output = Vec<u8>;

    /// Most writes are of one number. In WebAssembly, a copy of unknown length is a call to the host.
    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [a] => self.0.push(a),
            [a, b] => self.0.extend_from_slice(&[a, b]),
            [a, b, c] => self.0.extend_from_slice(&[a, b, c]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}
