// On a phone every name opens that player's page. It lies over the view, as a step in the history, so Back finds all as it was.
function playerPages({ root, wallMedia, onTap }, { listedAs, traceOf, renamedTo, storiesOf, draw }, show) {
  let lastOpened = null;
  let opener = null;

  const sheet = () => document.getElementById("player");

  function showPlayer() {
    const name = wallMedia.matches || !history.state?.player ? undefined : listedAs(history.state.player) ?? renamedTo(history.state.trace);
    const [heading, wasOpen] = [sheet().querySelector("h2"), !sheet().hidden];
    sheet().hidden = !name;
    root.classList.toggle("has-player", Boolean(name));
    if (!name) {
      if (wasOpen) opener?.focus({ preventScroll: true });
      return;
    }
    draw(sheet().querySelector(".stories"), storiesOf(name));
    if (wasOpen && heading.textContent === name) return;
    heading.textContent = name;
    sheet().scrollTop = 0;
    sheet().querySelector(".back").focus({ preventScroll: true });
  }

  // A whole row counts as its name, which alone is small for a thumb. Of a pair, it is the one who was tapped.
  function open(target) {
    const name = target.closest(".name") ?? target.closest(".who, .partners, .side, .entry, li, tr")?.querySelector(".name");
    if (!name) return;
    const tapped = [...name.children].indexOf(target.closest(".name > *"));
    const person = listedAs(name.textContent.split(" / ")[Math.max(tapped, 0)]);
    if (!person || person === history.state?.player) return;
    if (sheet().hidden) [lastOpened, opener] = [person, name];
    history.pushState({ player: person, trace: traceOf(person) }, "");
    show();
  }

  onTap(({ target }) => (target.matches("#player .back") ? history.back() : open(target)));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !sheet().hidden) history.back();
    if (event.key !== "Enter" || wallMedia.matches || !event.target.matches(".name")) return;
    // Without this, the same key would go on to press Back.
    event.preventDefault();
    open(event.target);
  });
  addEventListener("popstate", showPlayer);
  return { showPlayer, lastOpened: () => lastOpened };
}
