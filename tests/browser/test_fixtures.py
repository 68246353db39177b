from playwright.sync_api import expect

from browsers import PHONE, keep_asking
from helpers import SERVING, session, write


def test_an_open_phone_gets_its_fixtures_in_the_order_of_their_dates_and_a_calendar(open_page):
    write("Format: league\nHome and away: yes\nTeams:\nAnchor; home=The Anchor\nCrown; home=The Crown\nResults:\n")
    with session(*SERVING) as desk:
        address = desk.wait_for("Phones: ").strip()
        phone = open_page(address, PHONE)
        phone.fill("#my-name", "anchor")
        phone.locator("#me .choices button").tap()
        desk.type("plan M1, 2099-09-14 19:30")
        desk.type("plan M2, 2099-09-07 19:30")
        keep_asking(phone)
        expect(phone.locator("#me .route .plan")).to_have_text(
            ["Mon 7 Sep 19:30 · The Crown · away", "Mon 14 Sep 19:30 · The Anchor · home"]
        )
        expect(phone.locator("#me .calendar")).to_have_attribute("href", "team-anchor.ics")
        feed = address.replace("http:", "webcal:") + "team-anchor.ics"
        expect(phone.locator("#me .subscribe")).to_have_attribute("href", feed)
        phone.locator("#tabs a", has_text="Fixtures").tap()
        expect(phone.locator(".shown .fixture").first).to_have_css("display", "grid")
