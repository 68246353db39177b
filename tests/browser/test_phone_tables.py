"""Tables and names on the narrowest phone."""

from playwright.sync_api import expect

from socials import next_round

NARROW = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
# For each figure that is drawn: its column, and whether both its ends are on top and on the screen.
FIGURES = """(frame) => [...frame.querySelectorAll("tr:nth-child(2) td bdi")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => {
    const range = document.createRange();
    range.selectNodeContents(each);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const isSeen = (x) => document.elementFromPoint(x, (top + bottom) / 2)?.closest("td") === each.closest("td");
    return [each.closest("td").cellIndex, isSeen(left + 1) && isSeen(right - 1)];
  })"""


def test_no_figure_of_a_wide_table_is_cut_and_it_shows_that_there_is_more(open_page, build):
    build(
        "Format: boxes\nPool size: 5\nPlayers: Ana, Bo, Cy, Dee, Eve\n"
        "Ana 21-12 Bo\nAna 21-9 Cy\nAna 21-19 Dee\nAna 21-3 Eve\n"
    )
    phone = open_page("#pools", screen=NARROW)
    panel = phone.locator(".shown .panel").first
    frame, seen = panel.locator(".frame"), set()
    expect(panel).to_have_attribute("data-more", "right")
    for left in range(0, 260, 13):
        frame.evaluate("(frame, left) => (frame.scrollLeft = left, frame.dispatchEvent(new Event('scroll')))", left)
        figures = frame.evaluate(FIGURES)
        assert [column for column, is_whole in figures if not is_whole] == []
        seen.update(column for column, _ in figures)
    # The place, four opponents and the points.
    assert len(seen) >= 6
    expect(panel).to_have_attribute("data-more", "left")


def test_the_partner_in_a_headline_opens_the_partners_page(open_page, build):
    text = "Format: mexicano\nPlayers: Ana, Bo, Cy, Dee\nResults:\n"
    build(text + next_round(text, is_asked=True))
    phone = open_page(screen=NARROW)
    phone.fill("#my-name", "Ana")
    phone.locator(".choices button").first.tap()
    partner = phone.locator("#me .lines .partners .name")
    name = partner.text_content()
    partner.tap()
    expect(phone.locator("#player h2")).to_have_text(name)
    assert name not in phone.locator("#me .headline").text_content()
