//! Builds the showcase for the browser, and serves it.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::Command,
};

use crate::{Result, browser, builds, cargo, install_tool, root, setup::has_program};

const TARGET: &str = "wasm32-unknown-unknown";
const FILES: [(&str, &str, &str); 3] = [
    ("/", "index.html", "text/html"),
    ("/hitstop.js", "hitstop.js", "text/javascript"),
    ("/hitstop_bg.wasm", "hitstop_bg.wasm", "application/wasm"),
];

pub(crate) fn run(is_test: bool) -> Result {
    let site = builds().join("site");
    build(&site)?;
    let listener = TcpListener::bind(("127.0.0.1", if is_test { 0 } else { 8080 }))
        .or_else(|_| TcpListener::bind("127.0.0.1:0"))?;
    let address = format!("http://{}/", listener.local_addr()?);
    let server = std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let site = site.clone();
            // A browser opens connections that it never uses, and may drop any.
            std::thread::spawn(move || _ = answer(stream, &site));
        }
    });
    println!("The program is {:.1} MB.", builds().join("site/hitstop_bg.wasm").metadata()?.len() as f64 / 1e6);
    if is_test {
        return browser::click_through(&address);
    }
    println!(
        "The showcase is at {address}. Its files are in {}. Press Ctrl-C to stop.",
        builds().join("site").display()
    );
    server.join().map_err(|_| "the server stopped".into())
}

fn build(site: &Path) -> Result {
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    if !Path::new(String::from_utf8_lossy(&libraries).trim()).exists() {
        if !has_program("rustup") {
            return Err(format!("install Rust's {TARGET} target first").into());
        }
        crate::run(Command::new("rustup").args(["target", "add", TARGET]))?;
    }
    // The generator must be the very version of the library.
    let lock = std::fs::read_to_string(root().join("Cargo.lock"))?;
    let version = lock
        .lines()
        .skip_while(|line| *line != "name = \"wasm-bindgen\"")
        .nth(1)
        .and_then(|line| line.split('"').nth(1));
    let generator = format!("wasm-bindgen-cli@{}", version.ok_or("Cargo.lock has no wasm-bindgen")?);
    let generator = install_tool(&[&generator], "wasm-bindgen")?;

    crate::run(&mut cargo(&["build", "--package", "hitstop-app", "--target", TARGET, "--profile", "web"]))?;
    let mut generate = Command::new(generator);
    generate.args(["--target", "web", "--no-typescript", "--remove-name-section", "--out-dir"]).arg(site);
    crate::run(generate.arg(builds().join(format!("{TARGET}/web/hitstop.wasm"))))?;
    Ok(std::fs::copy(root().join("crates/app/web/index.html"), site.join("index.html")).map(drop)?)
}

fn answer(mut stream: TcpStream, site: &Path) -> std::io::Result<()> {
    let head: Vec<String> = BufReader::new(&stream)
        .lines()
        .map_while(std::io::Result::ok)
        .take_while(|line| !line.is_empty())
        .take(100)
        .collect();
    let path = head.first().and_then(|line| line.split([' ', '?']).nth(1));
    let (status, kind, body) = match FILES.iter().find(|(known, ..)| Some(*known) == path) {
        Some((_, file, kind)) => ("200 OK", *kind, std::fs::read(site.join(file))?),
        None => ("404 Not Found", "text/plain", Vec::new()),
    };
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    )?;
    stream.write_all(&body)
}
