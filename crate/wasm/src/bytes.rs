//! Large texts, copied into and out of the module's memory once.

use std::cell::RefCell;

use datewright_core::table::{Value, into_string};
use js_sys::{JsString, Uint8Array};
use wasm_bindgen::prelude::*;

pub const MAX_DATA_BYTES: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &JsString, room: &mut [u8]) -> Encoded;

    pub type AsciiDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &AsciiDecoder, bytes: &[u8]) -> JsValue;

    type Encoded;
    #[wasm_bindgen(method, getter)]
    fn read(this: &Encoded) -> u32;
    #[wasm_bindgen(method, getter)]
    fn written(this: &Encoded) -> usize;

    /// Its length is a double here, as an array may be longer than 32 bits can count.
    #[wasm_bindgen(js_name = Uint8Array)]
    type Measured;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Measured) -> f64;
}

/// What is left of the limit on one run's data.
pub struct Allowance(usize);

pub struct TooLarge;

impl TooLarge {
    pub const MESSAGE: &str =
        "the data is larger than the limit of 512 MB; the datewright command line has no such limit";
}

impl From<TooLarge> for JsError {
    fn from(_: TooLarge) -> Self {
        JsError::new(TooLarge::MESSAGE)
    }
}

impl Allowance {
    pub fn new() -> Self {
        Self(MAX_DATA_BYTES)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), TooLarge> {
        self.0 = self.0.checked_sub(bytes).ok_or(TooLarge)?;
        Ok(())
    }

    /// Appends `text` as UTF-8. The generated bindings would copy it one character at a time.
    pub fn append(&mut self, text: &JsString, bytes: &mut Vec<u8>) -> Result<(), TooLarge> {
        let (encoder, mut rest) = (TextEncoder::new(), text.clone());
        let mut room = text.length() as usize;
        while rest.length() > 0 {
            if rest.length() as usize > self.0 {
                return Err(TooLarge);
            }
            let filled = bytes.len();
            bytes.reserve_exact(room);
            bytes.resize(filled + room, 0);
            let done = encoder.encode_into(&rest, &mut bytes[filled..]);
            bytes.truncate(filled + done.written());
            self.spend(done.written())?;
            rest = rest.slice(done.read(), rest.length());
            // A UTF-16 unit is at most three bytes, so the second turn is the last.
            room = (3 * rest.length() as usize).min(self.0 + 4);
        }
        Ok(())
    }

    fn text(&mut self, text: &JsString) -> Result<String, TooLarge> {
        let mut bytes = Vec::new();
        self.append(text, &mut bytes).map(|()| into_string(bytes))
    }

    /// A string or a `Uint8Array`, as bytes.
    pub fn bytes(&mut self, source: &JsValue) -> Result<Vec<u8>, TooLarge> {
        if let Some(text) = source.dyn_ref::<JsString>() {
            return Ok(self.text(text)?.into_bytes());
        }
        self.spend(source.unchecked_ref::<Measured>().length() as usize)?;
        Ok(source.unchecked_ref::<Uint8Array>().to_vec())
    }

    /// A string or a `Uint8Array`, as a script's `<data>`. Only bytes are left for a step to decode.
    pub fn data(&mut self, source: &JsValue) -> Result<Value, TooLarge> {
        match source.dyn_ref::<JsString>() {
            Some(text) if text.starts_with("\u{feff}", 0) => Ok(self.text(&text.slice(1, text.length()))?.into()),
            Some(text) => Ok(self.text(text)?.into()),
            None => Ok(Value::from_bytes(self.bytes(source)?)),
        }
    }
}

thread_local! {
    static ASCII_DECODER: RefCell<Option<AsciiDecoder>> = const { RefCell::new(None) };
}

/// For a host that has a quicker way than TextDecoder to make a string of ASCII.
#[wasm_bindgen(js_name = setAsciiDecoder)]
pub fn set_ascii_decoder(
    #[wasm_bindgen(unchecked_param_type = "{ decode(bytes: Uint8Array): string }")] decoder: AsciiDecoder,
) {
    ASCII_DECODER.set(Some(decoder));
}

/// A text that may be large, as a JavaScript string.
pub fn to_string(text: &str) -> JsValue {
    // Unlike `is_ascii`, this compiles to vector instructions.
    let is_ascii = || text.bytes().fold(0, |bits, byte| bits | byte).is_ascii();
    let quickly =
        |decoder: &Option<AsciiDecoder>| Some(decoder.as_ref().filter(|_| is_ascii())?.decode(text.as_bytes()));
    ASCII_DECODER.with_borrow(quickly).unwrap_or_else(|| JsValue::from_str(text))
}

pub fn is_text_or_bytes(source: &JsValue) -> bool {
    // Not `instanceof`, which fails for an array from another frame or from a test runner's sandbox.
    source.is_string()
        || (js_sys::ArrayBuffer::is_view(source) && crate::options::property(source, "BYTES_PER_ELEMENT") == 1)
}
