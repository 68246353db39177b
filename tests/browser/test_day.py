from playwright.sync_api import expect

from browsers import PHONE, keep_asking
from helpers import session, write


def test_each_competition_has_a_linked_page_of_its_own_that_updates(open_page):
    write("Tables: 2\n[Singles]\nPlayers: Ana, Bo\n[Index]\nPlayers: Cy, Dee\n")
    with session("run", "night.txt") as desk:
        desk.wait_for("The wall")
        phone = open_page(screen=PHONE)
        phone.locator("#links a", has_text="Index").tap()
        expect(phone.locator("#links [aria-current]")).to_have_text("Index")
        assert set(phone.locator(".name").all_text_contents()) == {"Cy", "Dee"}
        keep_asking(phone)
        expect(phone.locator("#strip")).to_contain_text("Ends about")
        desk.type("dee won")
        expect(phone.locator(".champion .name")).to_have_text("Dee")
