use hitstop_core::{Direction, Input, PointerButton};
use hitstop_widgets::*;

use super::GREEN;
use crate::rig::*;

const SHOP: &str = "
    values = { gold = 60, wares = [{ key = 'sword', price = 90 }, { key = 'salve', price = 50 }] }
    elements.purse = { position = [0, 300], gauge = { value = 'gold', max = 100 }, spoken = 'Gold' }
    elements.frill = { text = '***', spoken = false }
    [elements.shop]
    position = [100, 100]
    each = 'wares'
    [elements.shop.item]
    size = [100, 40]
    background = '#00F'
    action = 'buy'
    enabled = 'gold >= item.price'
    tooltip = ['{item.key}', 'Costs {item.price} of {gold}']
    states.lit = { when = { any = ['button.hovered', 'button.focused'] }, background = '#0F0' }";

fn bought(rig: &mut Rig) -> Vec<(String, Option<ItemKey>)> {
    let named =
        |action| if let Action::Named { name, key, .. } = action { Some((name.to_string(), key)) } else { None };
    std::iter::from_fn(|| rig.0.next_action()).filter_map(named).collect()
}

#[test]
fn a_click_comes_back_with_its_items_key_unless_the_button_is_disabled() {
    let mut rig = Rig::themed(SHOP);
    assert_eq!(bought(rig.point([150.0, 120.0]).click(PointerButton::Primary)), []);
    assert_eq!(bought(rig.point([150.0, 160.0]).click(PointerButton::Primary)), [("buy".into(), Some("salve".into()))]);
    assert_eq!(rig.extent(GREEN), rect(100.0, 140.0, 100.0, 40.0));
    assert!(rig.wait(1000).shows("Costs 50 of 60"));
    assert!(rig.set("gold", 10).wait(16).shows("Costs 50 of 10"));
}

#[test]
fn the_focus_reaches_buttons_and_stays_through_a_reload() {
    let mut rig = Rig::themed(SHOP);
    rig.input(Input::Navigate(Direction::Next)).input(Input::Navigate(Direction::Down));
    rig.reload(&SHOP.replace("[100, 100]", "[400, 100]")).wait(16);
    assert!(rig.extent(GREEN).unwrap().contains([450.0, 160.0]));
    assert_eq!(bought(rig.input(Input::Confirm)), [("buy".into(), Some("salve".into()))]);
}

#[test]
fn a_screen_reader_is_told_of_gauges_and_buttons() {
    let described = Rig::themed(SHOP).wait(0).0.describe();
    let told: Vec<_> = described.iter().map(|one| (one.role, one.label.as_str(), one.is_enabled)).collect();
    assert_eq!(told, [(Role::Meter, "Gold", true), (Role::Button, "sword", false), (Role::Button, "salve", true)]);
}

#[test]
fn a_modal_menu_is_worked_with_a_pad_from_opening_to_closing() {
    let mut rig = Rig::themed(
        "values = { open = false, bag.type = 'list' }
        elements.outside = { size = 20, action = 'outside' }
        [elements.bag]
        visible = 'open'
        modal = true
        cancel_action = 'close'
        position = [100, 100]
        each = 'bag'
        item = { size = 40, action = 'drink', on_exit = 'fade_out' }",
    );
    rig.set("bag", (1..=3).map(ListItem::keyed).collect::<Vec<_>>()).wait(16).set("open", true).wait(16);
    let drink = |key: u64| [("drink".to_owned(), Some(key.into()))];
    assert_eq!(bought(rig.input(Input::Navigate(Direction::Up)).input(Input::Confirm)), drink(1));
    rig.input(Input::Navigate(Direction::Down)).send(Event::remove_item("bag", 2)).wait(500);
    assert_eq!(bought(rig.input(Input::Confirm)), drink(3));
    assert_eq!(bought(rig.input(Input::Cancel)), [("close".to_owned(), None)]);
    assert!(!rig.set("open", false).wait(500).0.input(Input::Confirm));
}
