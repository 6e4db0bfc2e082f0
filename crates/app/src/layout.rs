//! Asks the system which letters its keys have. Where it cannot say, each is learnt when it is pressed.

use winit::keyboard::KeyCode;

use crate::prompts::LETTER_KEYS;

/// X11 answers for Wayland too, through Xwayland.
#[cfg(target_os = "linux")]
pub(crate) async fn letters() -> Option<Vec<(KeyCode, String)>> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::{connection::Connection, protocol::xproto::ConnectionExt};

    let (server, _) = x11rb::connect(None).ok()?;
    // Of several layouts, the one in use is told with the pointer's modifiers. The first two have two symbols a key.
    let modifiers = server.query_pointer(server.setup().roots.first()?.root).ok()?.reply().ok()?.mask;
    let group = Some(usize::from(u16::from(modifiers) >> 13 & 3)).filter(|group| *group < 2)?;
    let letter_of = |key: KeyCode| {
        // X counts keys from 8.
        let code = u8::try_from(key.to_scancode()? + 8).ok()?;
        let symbol = *server.get_keyboard_mapping(code, 1).ok()?.reply().ok()?.keysyms.get(group * 2)?;
        Some((key, xkeysym::Keysym::new(symbol).key_char()?.to_string()))
    };
    Some(LETTER_KEYS.into_iter().filter_map(|(key, _)| letter_of(key)).collect())
}

/// Of the browsers, those built on Chromium answer.
#[cfg(target_arch = "wasm32")]
pub(crate) async fn letters() -> Option<Vec<(KeyCode, String)>> {
    use js_sys::{Array, Function, Promise, Reflect, wasm_bindgen::JsValue};

    let property = |of: &JsValue, name: &str| Reflect::get(of, &name.into()).ok();
    let call =
        |of: &JsValue, name, arguments| Reflect::apply(&Function::from(property(of, name)?), of, &arguments).ok();
    let keyboard = property(&property(&js_sys::global(), "navigator")?, "keyboard")?;
    let asked = Promise::from(call(&keyboard, "getLayoutMap", Array::new())?);
    let map = wasm_bindgen_futures::JsFuture::from(asked).await.ok()?;
    let letter_of = |key: KeyCode| Some((key, call(&map, "get", Array::of1(&format!("{key:?}").into()))?.as_string()?));
    Some(LETTER_KEYS.into_iter().filter_map(|(key, _)| letter_of(key)).collect())
}

#[cfg(not(any(target_os = "linux", target_arch = "wasm32")))]
pub(crate) async fn letters() -> Option<Vec<(KeyCode, String)>> {
    _ = LETTER_KEYS;
    None
}
