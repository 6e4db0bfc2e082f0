use hitstop_feel::{Ease, ParseEaseError};

fn ease(name: &str) -> Ease {
    name.parse().unwrap()
}

#[test]
fn every_ease_matches_gsap() {
    let rows: Vec<_> = include_str!("easing.csv").lines().skip(2).collect();
    assert_eq!(rows.len(), 35 * 21);
    for row in rows {
        let [value, t, name] = row.rsplitn(3, ',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let got = ease(name.trim_matches('"')).at(t.parse().unwrap());
        assert!((got - value.parse::<f32>().unwrap()).abs() < 1e-4, "{row}: got {got}");
    }
}

#[test]
fn aliases_bare_names_and_letter_case() {
    for (alias, name) in [
        ("quad.in", "power1.in"),
        ("cubic", "power2.out"),
        ("quart.inOut", "power3.inOut"),
        ("quint", "power4.out"),
        ("strong", "power4.out"),
        ("power0.in", "none"),
        (" Back.OUT( 2 ) ", "back.out(2)"),
        ("elastic.out(0.5, 0.3)", "elastic.out(1, 0.6)"),
    ] {
        assert_eq!(ease(alias), ease(name), "{alias}");
    }
}

#[test]
fn bad_names_are_errors_that_help() {
    let message = "powr2.out".parse::<Ease>().unwrap_err().to_string();
    assert_eq!(message, "unknown ease `powr2.out`; did you mean `power2.out`?");
    for name in ["sine(2)", "steps", "steps(0)", "back.out(nan)", "back.out(2", "elastic(1,0)", "back(1,2)"] {
        assert!(matches!(name.parse::<Ease>(), Err(ParseEaseError::Parameters { .. })), "{name}");
    }
    assert!("".parse::<Ease>().is_err());
}

#[test]
fn time_outside_the_curve_is_clamped() {
    assert_eq!([-1.0, f32::NAN, 7.0].map(|t| ease("elastic").at(t)), [0.0, 0.0, 1.0]);
    assert!(ease("elastic(0)").at(0.5).is_finite());
}
