// What the other scripts need to know of the page.
function thePage() {
  const STANDS_IN_FOR = { players: "standings", standings: "players" };
  const wallMedia = matchMedia(document.getElementById("as-wall").media);
  const allPages = () => [...document.querySelectorAll(".page")];

  // Children are nodes or plain text, never markup. Empty ones are left out.
  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children.filter(Boolean));
    return made;
  }

  function chosenView(asked = location.hash.slice(1)) {
    const views = allPages().map((page) => page.dataset.view);
    return [asked, STANDS_IN_FOR[asked]].find((view) => views.includes(view));
  }

  // On iOS, a tap on a plain element may not reach a listener on the window or the body.
  function onTap(listener) {
    document.getElementById("screen").addEventListener("click", (event) => wallMedia.matches || listener(event));
  }

  return { root: document.documentElement, wallMedia, allPages, element, chosenView, onTap };
}
