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

pub(crate) fn click_through(address: &str) -> Result {
    setup::ensure(&[Need::Browser])?;
    let browser = Browser::start()?;
    let metrics = r#"{"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": false}"#;
    browser.ask(
        "POST",
        "/goog/cdp/execute",
        &format!(r#"{{"cmd": "Emulation.setDeviceMetricsOverride", "params": {metrics}}}"#),
    )?;
    browser.ask("POST", "/url", &format!(r#"{{"url": "{address}"}}"#))?;
    let is_titled = |wanted: &str| Ok(field(&browser.ask("GET", "/title", "")?, "value")?.contains(wanted));

    browser.wait_until("the arena starts", || is_titled("Arena"))?;
    browser.wait_until("the health bar shows", || Ok(browser.count([27, 27, 100, 10], [215, 10, 10])? > 900))?;
    browser.click(714, 28)?;
    browser.wait_until("a click on its tab opens the gallery", || is_titled("Gallery, combo 0"))?;
    let combo = [1090, 330, 100, 60];
    browser.wait_until("no combo shows", || Ok(browser.count(combo, [255; 3])? == 0))?;
    browser.wait_until("a click on `Light hit` shows the combo", || {
        browser.click(800, 156)?;
        Ok(!is_titled("combo 0")? && browser.count(combo, [255; 3])? > 400)
    })?;
    let log = browser.ask("POST", "/se/log", r#"{"type": "browser"}"#)?;
    if log.contains("SEVERE") {
        return Err(format!("the page logged an error: {log}").into());
    }
    println!("The showcase draws and takes clicks in Chromium.");
    Ok(())
}

/// The string that follows a key in some JSON. Those that are read here have no escapes.
fn field<'a>(json: &'a str, key: &str) -> Result<&'a str> {
    let rest =
        json.split_once(&format!("\"{key}\":\"")).ok_or_else(|| format!("WebDriver gave no {key}: {json:.400}"))?.1;
    Ok(rest.split('"').next().unwrap_or_default())
}

impl Browser {
    fn start() -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let driver = Command::new("chromedriver").arg(format!("--port={port}")).stdout(Stdio::null()).spawn();
        let mut browser = Self {
            driver: driver.map_err(|cause| format!("cannot run chromedriver: {cause}"))?,
            port,
            session: String::new(),
        };
        browser.wait_until("chromedriver starts", || Ok(browser.ask("GET", "/status", "").is_ok()))?;
        // Chromium refuses to start as root with its sandbox on.
        let flags = FLAGS.split(' ').chain(setup::is_root().then_some("--no-sandbox")).collect::<Vec<_>>();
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
