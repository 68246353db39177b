// Does what only a phone needs: one view at a time, folded sections, and keeping the reader's place through an update.
function phoneViews({ root, wallMedia, allPages, pinnedPages, onTap }, { showMe, whoAmI }, { lastOpened }, { showWholeColumns }, show) {
  let phoneView = null;
  // Whether a section is folded is decided when it is first seen, so that one never folds under the reader's thumb.
  const isFolded = new Map();
  const placedFrames = new Set();

  function showPhoneView() {
    phoneView = (pinnedPages()[0] ?? pinnedPages(phoneView)[0] ?? document.querySelector('[data-turn="always"]')).dataset.view;
    for (const page of allPages()) {
      const fold = page.querySelector(".fold");
      if (!fold || !isFolded.has(page.id)) isFolded.set(page.id, Boolean(fold));
      fold?.setAttribute("aria-expanded", !isFolded.get(page.id));
      page.classList.toggle("folded", isFolded.get(page.id));
      page.classList.toggle("shown", page.dataset.view === phoneView);
    }
    for (const tab of document.querySelectorAll("#tabs a")) {
      if (tab.hash === `#${phoneView}`) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    root.dataset.page = root.dataset.pages = 1;
    showMe();
    markNames();
    showWholeColumns();
    openAtTheLiveRound();
    document.querySelectorAll('.shown[data-view="bracket"] .frame').forEach(closeUp);
  }

  function markNames() {
    for (const row of document.querySelectorAll(".is-me, .is-traced")) row.classList.remove("is-me", "is-traced");
    for (const name of document.querySelectorAll(".shown .name")) {
      name.tabIndex = 0;
      name.setAttribute("role", "link");
      const people = name.textContent.split(" / ");
      const row = name.closest(".next") ? null : name.closest(".side, .entry, .match, tr");
      if (people.includes(whoAmI())) row?.classList.add("is-me");
      if (people.includes(lastOpened()) && name.closest('[data-view="bracket"]')) row?.classList.add("is-traced");
    }
  }

  function openAtTheLiveRound() {
    for (const page of document.querySelectorAll('.shown[data-view="bracket"]:not(.folded)')) {
      if (placedFrames.has(page.id)) continue;
      placedFrames.add(page.id);
      const live = page.querySelector(".card:is(.ready, .playing) .is-me") ?? page.querySelector(".card:is(.ready, .playing)");
      const round = live?.closest(".round");
      if (round?.previousElementSibling) page.querySelector(".frame").scrollLeft = round.offsetLeft - 22;
    }
  }

  // Rounds that have been scrolled past stop holding the later ones apart. Gives whether that changed anything.
  function closeUp(frame) {
    const changed = [...frame.querySelectorAll(".round:not(:last-child)")].filter((round) => {
      const isBehind = frame.scrollLeft > 0 && round.offsetLeft + round.offsetWidth < frame.scrollLeft + 12;
      return isBehind !== round.classList.contains("behind");
    });
    for (const round of changed) round.classList.toggle("behind");
    return changed.length > 0;
  }

  function followTheThumb({ target: frame }) {
    if (wallMedia.matches || !frame.matches?.(".frame")) return;
    const { top, height } = frame.getBoundingClientRect();
    const share = Math.min((innerHeight / 2 - top) / height, 1);
    if (closeUp(frame) && top < 0) scrollBy(0, Math.max(share * (frame.offsetHeight - height), top));
  }

  addEventListener("scroll", followTheThumb, { capture: true, passive: true });

  // Safari does not hold the page still when something above the screen changes its height.
  function keepingThePlace(change) {
    const anchor = wallMedia.matches || !scrollY ? null : [...document.querySelectorAll("#me, .shown")].find((each) => each.getBoundingClientRect().bottom > 0);
    const before = anchor?.getBoundingClientRect().top;
    change();
    const after = anchor && document.getElementById(anchor.id)?.getBoundingClientRect().top;
    if (anchor && after !== undefined && after !== before) scrollBy(0, after - before);
  }

  onTap(({ target }) => {
    if (!target.matches(".fold")) return;
    const { id } = target.closest(".page");
    isFolded.set(id, !isFolded.get(id));
    show();
  });
  return { showPhoneView, keepingThePlace };
}
