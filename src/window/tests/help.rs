use super::*;
use crate::window::ui::HelpPage;

impl Form {
    /// Whether the top of an element is within Help's page.
    fn help_shows(&self, label: &str) -> bool {
        let page = self.find("help-page");
        let top = page.absolute_position().y;
        let in_view = top..top + page.size().height;
        self.try_find(label).is_some_and(|it| in_view.contains(&it.absolute_position().y))
    }
}

#[test]
fn help_opens_on_the_keys_and_a_search_leads_into_the_manual_and_back() {
    let form = Form::open();
    form.press(Key::F1);
    assert_eq!(form.text("help-page"), "Games and keys");
    assert!(form.try_find("The manual is in English.").is_none());
    form.type_text("WÖRK kept");
    form.click("Guide › Where your work is kept");
    assert_eq!(form.text("help-page"), "Guide");
    assert!(form.help_shows("Where your work is kept"));
    form.press(Key::Home);
    assert!(!form.help_shows("Where your work is kept"));

    form.click("help-back");
    assert_eq!(form.find("help-search").accessible_value().unwrap(), "WÖRK kept");
    form.press(Key::Escape);
    assert_eq!(form.text("help-page"), "Games and keys");
    form.press(Key::Escape);
    assert!(form.try_find("help-page").is_none());
}

#[test]
fn help_follows_a_link_copies_an_example_and_returns_to_where_it_was_closed() {
    let form = Form::open();
    let page = form.app.global::<HelpPage>();
    form.press(Key::F1);
    assert!(page.invoke_followed("scripts.md".into()));
    form.settle();
    form.click("Copy the example");
    let copied = form.desktop.clipboard.take();
    assert!(copied.lines().count() > 1 && form.help_shows(&copied), "{copied}");

    let position = form.place_on("help-page");
    form.send([WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -200.0 }]);
    form.let_pass(Duration::from_secs(1));
    let scrolled = page.get_content_y();
    assert!(scrolled < 0.0);
    form.press(Key::Escape);
    form.press(Key::F1);
    assert_eq!((form.text("help-page"), page.get_content_y()), ("Games and keys".into(), 0.0));
    form.chord(&[Key::Alt.into(), Key::LeftArrow.into()]);
    assert_eq!(
        (form.text("help-page"), page.get_content_y()),
        ("Golly's scripts".into(), scrolled)
    );
}
