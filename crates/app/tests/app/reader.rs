//! The real window, as a screen reader meets it: over AT-SPI, on a session bus of its own.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use hitstop_testkit::{Desktop, wait_until};
use serde::{Serialize, de::DeserializeOwned};
use zbus::{
    Connection,
    zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Type, Value},
};

use crate::{folder, hitstop};

/// From AT-SPI's list of roles.
const PUSH_BUTTON: u32 = 43;
const LEVEL_BAR: u32 = 103;

/// A bus name and a path.
type Object = (String, OwnedObjectPath);

/// The accessibility bus and its registry end with it.
struct SessionBus(Child);

impl Drop for SessionBus {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Bus(Connection);

fn object(name: &str, path: &str) -> Object {
    (name.into(), path.try_into().unwrap())
}

impl Bus {
    fn at(address: &str) -> Self {
        Self(pollster::block_on(zbus::connection::Builder::address(address).unwrap().build()).unwrap())
    }

    /// `None` if the object has gone.
    fn call<T: DeserializeOwned + Type>(
        &self,
        (name, path): &Object,
        method: &str,
        arguments: impl Serialize + DynamicType,
    ) -> Option<T> {
        let (interface, method) = method.rsplit_once('.').unwrap();
        let reply =
            pollster::block_on(self.0.call_method(Some(name.as_str()), path, Some(interface), method, &arguments));
        reply.ok()?.body().deserialize().ok()
    }

    fn property<T: TryFrom<OwnedValue>>(&self, of: &Object, property: &str) -> Option<T> {
        self.call::<OwnedValue>(of, "org.freedesktop.DBus.Properties.Get", property.rsplit_once('.').unwrap())?
            .try_into()
            .ok()
    }

    fn find(&self, under: &Object, role: u32, name: &str) -> Option<Object> {
        let has_name =
            self.property::<String>(under, "org.a11y.atspi.Accessible.Name").is_some_and(|own| own.contains(name));
        if has_name && self.call(under, "org.a11y.atspi.Accessible.GetRole", ()) == Some(role) {
            return Some(under.clone());
        }
        let children: Vec<Object> = self.call(under, "org.a11y.atspi.Accessible.GetChildren", ())?;
        children.iter().find_map(|child| self.find(child, role, name))
    }
}

#[test]
fn a_screen_reader_finds_health_and_presses_a_button() {
    let here = folder("reader");
    let desktop = Desktop::start(&here);
    // A socket's path must be short.
    let sockets = tempfile::tempdir().unwrap();
    let mut daemon = Command::new("dbus-daemon");
    daemon.args(["--session", "--nofork", "--print-address"]).stdout(Stdio::piped()).stderr(Stdio::null());
    daemon.env("DISPLAY", desktop.display()).env("XDG_RUNTIME_DIR", sockets.path()).env("GSETTINGS_BACKEND", "memory");
    let mut daemon = SessionBus(daemon.spawn().expect("this test needs D-Bus: run `cargo xtask test`"));
    let address = BufReader::new(daemon.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    // This is how a reader says that it has started.
    let (session, launcher) = (Bus::at(&address), object("org.a11y.Bus", "/org/a11y/bus"));
    for switch in ["IsEnabled", "ScreenReaderEnabled"] {
        let on = ("org.a11y.Status", switch, Value::from(true));
        session.call::<()>(&launcher, "org.freedesktop.DBus.Properties.Set", on).expect("this test needs at-spi2-core");
    }
    let bus = Bus::at(&session.call::<String>(&launcher, "org.a11y.Bus.GetAddress", ()).unwrap());
    let mut game = hitstop(&here, "--report report.json");
    let _game =
        desktop.launch(game.env("DBUS_SESSION_BUS_ADDRESS", &address).env_remove("AT_SPI_BUS_ADDRESS"), "hitstop");

    let root = object("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root");
    let press = |name: &str| {
        wait_until(name, || {
            let button = bus.find(&root, PUSH_BUTTON, name);
            button.and_then(|button| bus.call(&button, "org.a11y.atspi.Action.DoAction", 0)) == Some(true)
        })
    };
    let health = || bus.property::<f64>(&bus.find(&root, LEVEL_BAR, "VITALITY")?, "org.a11y.atspi.Value.CurrentValue");
    press("Gallery");
    wait_until("the gallery opens", || bus.find(&root, PUSH_BUTTON, "Low health").is_some());
    wait_until("it reads full health", || health() == Some(100.0));
    press("Low health");
    wait_until("it reads the health that the exhibit sets", || health() == Some(18.0));
}
