//! Compiles WGSL in Chromium's WebGPU, which is stricter than naga.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};

const FLAGS: &str = "--headless --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --enable-logging=stderr \
    --no-first-run --disable-quic --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage";
const PATIENCE: Duration = Duration::from_secs(300);
const MARK: &str = "hitstop-answer:";

/// Makes a pipeline of each of `sources`, and logs the faults as JSON between two marks.
const SCRIPT: &str = "
async function compile(device, code) {
    const module = device.createShaderModule({ code });
    const errors = (await module.getCompilationInfo()).messages.filter(message => message.type == 'error');
    if (errors.length) return errors[0].message;
    const formats = ['float32x4', 'uint32x4', 'uint32x4', 'uint32x4', 'float32x4'];
    const attributes = formats.map((format, index) => ({ format, offset: index * 16, shaderLocation: index }));
    return device.createRenderPipelineAsync({
        layout: 'auto',
        vertex: { module, buffers: [{ arrayStride: 80, stepMode: 'instance', attributes }] },
        fragment: { module, targets: [{ format: 'rgba8unorm' }] },
    }).then(() => null, fault => fault.message);
}
async function compileAll() {
    const adapter = await navigator.gpu?.requestAdapter();
    if (!adapter) throw 'Chromium has no WebGPU adapter';
    const device = await adapter.requestDevice(), faults = [];
    for (const code of sources) faults.push(await compile(device, code));
    return faults;
}
compileAll()
    .catch(fault => sources.map(() => String(fault)))
    .then(faults => console.log(mark + JSON.stringify(faults) + mark));";

/// For each shader, what Chromium has against it. `CHROMIUM` names the program, if it is not `chromium`.
pub fn faults(sources: &[&str]) -> Result<Vec<Option<String>>> {
    let folder = tempfile::tempdir()?;
    let page = folder.path().join("page.html");
    let data = format!("const sources = {}, mark = '{MARK}';", serde_json::to_string(sources)?);
    std::fs::write(folder.path().join("page.js"), data + SCRIPT)?;
    std::fs::write(&page, "<meta charset='utf-8'><script src='page.js'></script>")?;

    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(FLAGS.split(' ')).arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    // Chromium refuses to start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&page.metadata()?) == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(&page).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut chromium = chromium.spawn().context("cannot run chromium")?;

    let (log, (sender, answer)) = (chromium.stderr.take().context("Chromium has no log")?, mpsc::channel());
    std::thread::spawn(move || {
        for line in BufReader::new(log).lines().map_while(Result::ok) {
            if let Some(json) = line.split(MARK).nth(1) {
                _ = sender.send(json.to_owned());
            }
        }
    });
    let json = answer.recv_timeout(PATIENCE);
    _ = chromium.kill().and_then(|()| chromium.wait());
    Ok(serde_json::from_str(&json.map_err(|_| anyhow!("Chromium gave no answer"))?)?)
}
