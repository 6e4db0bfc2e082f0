use hitstop_widgets::*;

use crate::rig::*;

fn board(list: &str, element: &str) -> Rig {
    Rig::themed(&format!(
        "[values.rows]
        type = 'list'
        fields = {{ name = '', score = 0, time.type = 'timer' }}
        {list}
        [elements.board]
        each = 'rows'
        item = {{ text = '{{item.name}}{{item.index}}', size = [100, 20], on_exit = {{ ms = 200, opacity = [1, 0.5] }} }}
        {element}"
    ))
}

fn row(key: u64, name: &str, score: i32) -> ListItem {
    ListItem::keyed(key).with("name", name).with("score", score)
}

#[test]
fn items_are_filtered_sorted_capped_and_changed_by_key() {
    let mut rig = board("", "sort = ['-score', 'name']\nmost = 3\nfilter = 'item.score > 0'");
    let rows = vec![row(1, "d", 5), row(2, "c", 9), row(3, "b", 5), row(4, "a", 1), row(5, "e", 0)];
    assert_eq!(rig.set("rows", rows).texts(), ["c1", "b2", "d3"]);
    assert_eq!(rig.set("rows", ListItem::keyed(4).with("score", 7)).wait(300).texts(), ["c1", "a2", "b3"]);
    assert_eq!(rig.send(Event::remove_item("rows", 2)).wait(300).texts(), ["a1", "b2", "d3"]);
}

#[test]
fn an_item_plays_its_exit_in_place_and_the_next_then_slides_up() {
    let mut rig = board("", "slide = { ms = 100, ease = 'linear' }");
    rig.set("rows", vec![row(1, "a", 0), row(2, "b", 0)]).wait(16);
    let low = rig.top_of("b");
    assert_eq!(rig.set("rows", vec![row(2, "b", 0)]).wait(199).texts(), ["a1", "b1"]);
    assert_eq!(rig.top_of("b"), low);
    assert_near(rig.wait(51).top_of("b"), low - 10.0, 0.5);
    assert_eq!(rig.wait(50).top_of("b"), low - 20.0);
    assert!(rig.wait(16).rests());
}

#[test]
fn items_expire_by_age_or_by_their_timer_and_one_that_is_sent_again_stays() {
    let mut rig = board("expire_ms = 1000\nexpire_with = 'time'", "");
    rig.set("rows", row(1, "a", 0)).set("rows", row(2, "b", 0)).set("rows", row(3, "c", 0).with("time", 3));
    rig.wait(600).set("rows", ListItem::keyed(2));
    assert_eq!(rig.wait(650).texts(), ["b1", "c2"]);
    assert_eq!(rig.wait(600).texts(), ["c1"]);
    assert!(rig.wait(1400).texts().is_empty() && rig.rests());
}

#[test]
fn a_default_is_a_preview_and_an_inner_list_reads_its_outer_item() {
    let mut rig = Rig::themed(
        "values.teams = [{ name = 'red', members = [{ name = 'a' }, { name = 'b' }] }]
        elements.e = { each = 'teams', item = { each = 'item.members', item.text = '{outer.name} {item.name}' } }",
    );
    assert_eq!(rig.texts(), ["red a", "red b"]);
    let member = ListItem::new().with("name", "c");
    assert_eq!(rig.set("teams", ListItem::keyed(1).with("name", "blue").with("members", member)).texts(), ["blue c"]);
    assert_eq!(rig.set("teams", ListItem::keyed(1).with("name", "teal")).texts(), ["teal c"]);
}

#[test]
fn any_run_of_changes_ends_as_a_plain_list_would_and_leaves_no_nodes() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut rig = board("", "sort = ['score', 'key']\nmost = 5");
        let nodes = rig.wait(0).0.scene().stats().nodes;
        let mut model = std::collections::BTreeMap::new();
        for _ in 0..60 {
            let (key, score) = (rng.u64(..9), rng.i32(0..4));
            if rng.u8(..3) == 0 {
                model.remove(&key);
                rig.send(Event::remove_item("rows", key));
            } else {
                model.insert(key, score);
                rig.set("rows", row(key, &format!("{key}-"), score));
            }
            rig.wait(rng.u64(..120));
        }
        let mut sorted: Vec<_> = model.into_iter().map(|(key, score)| (score, key)).collect();
        sorted.sort();
        let wanted: Vec<_> = sorted.iter().zip(1..=5).map(|((_, key), place)| format!("{key}-{place}")).collect();
        assert_eq!(rig.wait(2000).texts(), wanted, "seed {seed}");
        assert_eq!(rig.set("rows", Vec::new()).wait(2000).0.scene().stats().nodes, nodes);
    }
}

#[test]
fn a_whole_list_leaves_no_field_of_the_last() {
    let mut rig = board("", "filter = 'item.score == 0'");
    assert!(rig.set("rows", vec![row(1, "a", 5)]).texts().is_empty());
    assert_eq!(rig.set("rows", vec![ListItem::keyed(1).with("name", "b")]).texts(), ["b1"]);
}

#[test]
fn an_item_that_comes_back_while_it_leaves_is_not_doubled() {
    let mut rig = board("", "");
    rig.set("rows", row(1, "a", 0)).wait(16);
    assert_eq!(rig.set("rows", Vec::new()).set("rows", row(1, "b", 0)).texts(), ["b1"]);
    assert_eq!(rig.set("rows", Vec::new()).wait(50).set("rows", row(1, "c", 0)).wait(16).texts(), ["c1"]);
    assert_eq!(rig.wait(1000).texts(), ["c1"]);
}

#[test]
fn pages_that_are_turned_quickly_are_always_whole() {
    let mut rig = Rig::themed(
        "values.rows.type = 'list'
        elements.e = { each = 'rows', layout = 'grid', columns = 8, item = { size = 64, background = '#445', text = '{item.key}' } }",
    );
    for page in 0..12 {
        rig.set("rows", (0..40).map(|nth| ListItem::keyed(page * 100 + nth)).collect::<Vec<_>>());
        assert_eq!(rig.wait(200).texts().len(), 40);
    }
    assert!(rig.wait(1000).shows("1139"));
}
