// Tells the other scripts what they need to know of the page.
function thePage() {
  const STAND_INS = new Map([["players", ["standings"]], ["standings", ["pools", "players"]], ["podium", ["standings", "pools", "players"]]]);
  const wallMedia = matchMedia(document.getElementById("as-wall").media);
  const allPages = () => [...document.querySelectorAll(".page")];

  // Children are nodes or plain text, never markup. Empty ones are left out.
  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children.filter(Boolean));
    return made;
  }

  // A view that is not there, like the podium before the end, gives way to how things stand.
  function pinnedPages(asked = location.hash.slice(1)) {
    const pagesOf = (view) => allPages().filter((page) => page.dataset.view === view);
    const standIns = (STAND_INS.get(asked) ?? []).map((view) => pagesOf(view).filter((page) => page.dataset.turn === "always"));
    return [pagesOf(asked), ...standIns].find((pages) => pages.length) ?? [];
  }

  // On iOS, a tap on a plain element may not reach a listener on the window or the body.
  function onTap(listener) {
    document.getElementById("screen").addEventListener("click", (event) => wallMedia.matches || listener(event));
  }

  return { root: document.documentElement, wallMedia, allPages, element, pinnedPages, onTap };
}
