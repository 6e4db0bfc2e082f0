//! Plays the web showcase in headless Chromium, over WebDriver.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use crate::{
    Result,
    setup::{self, Need},
};

const FLAGS: &str = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-quic \
    --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage";

/// Counts the pixels of a rectangle of a screenshot that are within 40 of a colour.
const COUNT: &str = "const [png, x, y, w, h, rgb, done] = arguments, image = new Image(); \
    image.onload = () => { \
        const context = new OffscreenCanvas(w, h).getContext('2d'); context.drawImage(image, -x, -y); \
        const data = context.getImageData(0, 0, w, h).data; let count = 0; \
        for (let at = 0; at < data.length; at += 4) count += rgb.every((level, i) => Math.abs(data[at + i] - level) <= 40); \
        done(String(count)); }; \
    image.src = 'data:image/png;base64,' + png;";

struct Browser {
    driver: Child,
    port: u16,
    /// The path of its WebDriver session.
    session: String,
}

/// Runs before the page, and notes the kind of its canvas, the time of its first frame, and its loudest sound.
const PROBE: &str = "window.seen = {context: '', began: 0, peak: 0}; \
    const canvas = HTMLCanvasElement.prototype, getContext = canvas.getContext; \
    canvas.getContext = function (kind, ...rest) { seen.context = kind; return getContext.call(this, kind, ...rest); }; \
    const source = AudioBufferSourceNode.prototype, start = source.start; \
    source.start = function (...rest) { \
        if (this.context.state == 'running') seen.peak = Math.max(seen.peak, ...this.buffer.getChannelData(0)); \
        return start.apply(this, rest); }; \
    new MutationObserver(() => { if (document.title.includes('Arena')) seen.began ||= performance.now(); }) \
        .observe(document, {subtree: true, childList: true});";

/// Each kind of canvas, with the flags that lead the showcase to it.
const BACK_ENDS: [(&str, &str); 2] = [
    ("webgl2", "--disable-features=WebGPUService"),
    (
        "webgpu",
        "--enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader",
    ),
];

pub(crate) fn click_through(address: &str) -> Result {
    setup::ensure(&[Need::Browser])?;
    for (context, flags) in BACK_ENDS {
        play(&Browser::start(flags)?, address, context).map_err(|fault| format!("on {context}: {fault}"))?;
    }
    Ok(())
}

fn play(browser: &Browser, address: &str, context: &str) -> Result {
    let metrics = r#"{"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": false}"#;
    browser.command("Emulation.setDeviceMetricsOverride", metrics)?;
    browser.command("Page.addScriptToEvaluateOnNewDocument", &format!(r#"{{"source": "{PROBE}"}}"#))?;
    browser.ask("POST", "/url", &format!(r#"{{"url": "{address}"}}"#))?;
    let is_titled = |wanted: &str| Ok(field(&browser.ask("GET", "/title", "")?, "value")?.contains(wanted));

    browser.wait_until("the arena starts", || is_titled("Arena"))?;
    if browser.seen("context")? != context {
        return Err(format!("the page drew with {}", browser.seen("context")?).into());
    }
    let health = [150, 100, 100, 16];
    browser.wait_until("ember's health bar shows", || Ok(browser.count(health, [224, 36, 30])? > 300))?;
    browser.wait_until("the forge's fire shows", || Ok(browser.count([540, 50, 200, 40], [255, 170, 60])? > 200))?;
    browser.click(330, 24)?;
    browser.wait_until("a click on its tab opens the gallery", || is_titled("Gallery, combo 0"))?;
    browser.wait_until("a click on `Light hit` starts a combo", || {
        browser.click(1100, 118)?;
        Ok(!is_titled("combo 0")?)
    })?;
    browser.wait_until("it is heard", || Ok(browser.seen("peak")?.parse::<f32>()? > 0.2))?;
    for theme in ["dungeon", "shooter", "fighter", "pixel", "neon", "storybook", "default"] {
        browser.press("t")?;
        browser.wait_until(theme, || is_titled(theme))?;
    }
    browser
        .wait_until("the default health bar shows", || Ok(browser.count([27, 75, 100, 10], [215, 10, 10])? > 900))?;
    let log = browser.ask("POST", "/se/log", r#"{"type": "browser"}"#)?;
    if log.contains("SEVERE") {
        return Err(format!("the page logged an error: {log}").into());
    }
    let began: f32 = browser.seen("began")?.parse()?;
    println!("On {context} the showcase draws, takes input and is heard. Its first frame took {began:.0} ms.");
    Ok(())
}

/// The string that follows a key in some JSON. Those that are read here have no escapes.
fn field<'a>(json: &'a str, key: &str) -> Result<&'a str> {
    let rest =
        json.split_once(&format!("\"{key}\":\"")).ok_or_else(|| format!("WebDriver gave no {key}: {json:.400}"))?.1;
    Ok(rest.split('"').next().unwrap_or_default())
}

impl Browser {
    fn start(more_flags: &str) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let driver = Command::new("chromedriver").arg(format!("--port={port}")).stdout(Stdio::null()).spawn();
        let mut browser = Self {
            driver: driver.map_err(|cause| format!("cannot run chromedriver: {cause}"))?,
            port,
            session: String::new(),
        };
        browser.wait_until("chromedriver starts", || Ok(browser.ask("GET", "/status", "").is_ok()))?;
        // Chromium refuses to start as root with its sandbox on.
        let flags = FLAGS
            .split(' ')
            .chain(more_flags.split(' '))
            .chain(setup::is_root().then_some("--no-sandbox"))
            .collect::<Vec<_>>();
        let options =
            format!(r#"{{"goog:chromeOptions": {{"args": {flags:?}}}, "goog:loggingPrefs": {{"browser": "ALL"}}}}"#);
        let reply = browser.ask("POST", "/session", &format!(r#"{{"capabilities": {{"alwaysMatch": {options}}}}}"#))?;
        browser.session = format!("/session/{}", field(&reply, "sessionId")?);
        Ok(browser)
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> Result<String> {
        let (mut stream, Self { port, session, .. }) = (TcpStream::connect(("127.0.0.1", self.port))?, self);
        stream.set_read_timeout(Some(Duration::from_secs(180)))?;
        write!(
            stream,
            "{method} {session}{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )?;
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            reader.by_ref().lines().map_while(std::io::Result::ok).take_while(|line| !line.is_empty()).collect();
        let length =
            head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
        let mut reply = String::new();
        reader.take(length.unwrap_or(0)).read_to_string(&mut reply)?;
        match head.first().is_some_and(|status| status.contains(" 200")) {
            true => Ok(reply),
            false => Err(format!("WebDriver refused {path}: {reply:.400}").into()),
        }
    }

    fn command(&self, name: &str, parameters: &str) -> Result {
        self.ask("POST", "/goog/cdp/execute", &format!(r#"{{"cmd": "{name}", "params": {parameters}}}"#)).map(drop)
    }

    /// One of the things that [`PROBE`] notes.
    fn seen(&self, key: &str) -> Result<String> {
        let script = format!(r#"{{"script": "return String(seen.{key})", "args": []}}"#);
        Ok(field(&self.ask("POST", "/execute/sync", &script)?, "value")?.into())
    }

    fn press(&self, key: &str) -> Result {
        let steps = format!(r#"[{{"type": "keyDown", "value": "{key}"}}, {{"type": "keyUp", "value": "{key}"}}]"#);
        let actions = format!(r#"{{"actions": [{{"type": "key", "id": "keyboard", "actions": {steps}}}]}}"#);
        self.ask("POST", "/actions", &actions).map(drop)
    }

    fn click(&self, x: u32, y: u32) -> Result {
        let steps = format!(
            r#"[{{"type": "pointerMove", "x": {x}, "y": {y}}}, {{"type": "pointerDown", "button": 0}}, {{"type": "pointerUp", "button": 0}}, {{"type": "pause", "duration": 400}}]"#
        );
        self.ask(
            "POST",
            "/actions",
            &format!(r#"{{"actions": [{{"type": "pointer", "id": "mouse", "actions": {steps}}}]}}"#),
        )
        .map(drop)
    }

    fn count(&self, [x, y, width, height]: [u32; 4], rgb: [u8; 3]) -> Result<u32> {
        let screenshot = self.ask("GET", "/screenshot", "")?;
        let arguments = format!(r#"["{}", {x}, {y}, {width}, {height}, {rgb:?}]"#, field(&screenshot, "value")?);
        Ok(field(
            &self.ask("POST", "/execute/async", &format!(r#"{{"script": "{COUNT}", "args": {arguments}}}"#))?,
            "value",
        )?
        .parse()?)
    }

    fn wait_until(&self, what: &str, is_true: impl Fn() -> Result<bool>) -> Result {
        let began = Instant::now();
        while !is_true()? {
            if began.elapsed() > Duration::from_secs(90) {
                let log = self.ask("POST", "/se/log", r#"{"type": "browser"}"#).unwrap_or_default();
                return Err(format!("waited in vain until {what}. The page logged: {log:.3000}").into());
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.ask("DELETE", "", "");
        _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}
