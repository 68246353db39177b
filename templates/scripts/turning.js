// Decides which pages are showing: on the wall, one at a time in rotation.
function turning({ root, wallMedia, allPages, pinnedPages }, show) {
  let currentId = null;
  let currentIndex = 0;
  let paused = false;
  let isLookingUp = false;
  let wakeLock = null;
  let turnTimer;
  let cursorTimer;

  // A page that has just dropped out of the rotation stays until its turn is over.
  function rotation() {
    const pinned = pinnedPages();
    return pinned.length ? pinned : allPages().filter(({ id, dataset }) => dataset.turn === "always" || (id === currentId && !isLookingUp));
  }

  // The keys go on past the end of the rotation, to the pages that have left it.
  function withinReach() {
    const pages = rotation();
    return pinnedPages().length ? pages : [...new Set([...pages, ...allPages()])];
  }

  function showWallPage() {
    const pages = isLookingUp ? withinReach() : rotation();
    const found = pages.findIndex((page) => page.id === currentId);
    currentIndex = found < 0 ? Math.min(currentIndex, pages.length - 1) : found;
    const page = pages[currentIndex];
    currentId = page.id;
    for (const each of allPages()) each.classList.toggle("shown", each === page);
    root.dataset.page = currentIndex + 1;
    root.dataset.pages = pages.length;
    page.querySelector(".position").textContent = `${paused ? `${document.getElementById("strip").dataset.paused} · ` : ""}${currentIndex + 1} / ${pages.length}`;
    const pips = pages.length > 14 ? [] : pages;
    page.querySelector(".pips").innerHTML = pips.map((each) => (each === page ? '<i class="here"></i>' : "<i></i>")).join("");
  }

  function waitForTurn() {
    clearTimeout(turnTimer);
    if (paused || !wallMedia.matches) return;
    turnTimer = setTimeout(() => turn(1, rotation()), document.getElementById("strip").dataset.seconds * 1000);
  }

  function turn(step, pages) {
    const index = pages.findIndex((page) => page.id === currentId);
    turnTo(pages[index < 0 ? 0 : (index + step + pages.length) % pages.length]);
  }

  const mayTurnTo = (page) => wallMedia.matches && !paused && rotation().includes(page);

  function turnTo(next) {
    for (const page of allPages()) page.classList.toggle("arriving", page === next && page.id !== currentId);
    isLookingUp = next.dataset.turn !== "always" && !pinnedPages().length;
    currentId = next.id;
    show();
    waitForTurn();
  }

  function startAfresh() {
    currentId = null;
    currentIndex = 0;
    isLookingUp = false;
    stayAwake();
    show();
    waitForTurn();
  }

  // The browser lets go of the lock whenever the page is hidden. A phone is left to sleep.
  async function stayAwake() {
    const held = wakeLock;
    wakeLock = wallMedia.matches && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
    (await held)?.release();
  }

  function togglePause() {
    paused = !paused;
    show();
    waitForTurn();
  }

  function toggleFullScreen() {
    const asked = document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.();
    asked?.catch(() => {});
  }

  function showCursorBriefly(event) {
    root.classList.remove("is-idle");
    root.classList.toggle("is-pointing", Boolean(event));
    clearTimeout(cursorTimer);
    cursorTimer = setTimeout(() => root.classList.replace("is-pointing", "is-idle") || root.classList.add("is-idle"), 2500);
  }

  // Page Up and Page Down are what a presenter's clicker sends.
  const KEYS = {
    ArrowRight: () => turn(1, withinReach()),
    PageDown: () => turn(1, withinReach()),
    ArrowLeft: () => turn(-1, withinReach()),
    PageUp: () => turn(-1, withinReach()),
    " ": togglePause,
    f: toggleFullScreen,
    F: toggleFullScreen,
  };

  addEventListener("keydown", (event) => {
    if (!wallMedia.matches || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  addEventListener("hashchange", () => {
    startAfresh();
    // A phone goes back to the top of the view, with the tabs still under the thumb.
    scrollTo(0, Math.min(scrollY, document.getElementById("pages").offsetTop - document.getElementById("tabs").offsetHeight));
  });
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("mousemove", showCursorBriefly);
  wallMedia.addEventListener("change", startAfresh);
  showCursorBriefly();
  return { showWallPage, startAfresh, turnTo, mayTurnTo };
}
