// Keeps the page current without reloading it. From file:// nothing can be fetched, but a script tag still loads:
// stamp.js says which version is current and that the watcher is alive, and the data script brings that version.
function keepCurrent({ root, wallMedia, allPages }, { fitText, fitNewText }, { keepingThePlace }, { announce, crownNewChampion }, show) {
  const SILENCE_MS = 15000;
  const isLocal = location.protocol === "file:" || ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  let wanted = root.dataset.version;
  let wantedLogo = root.dataset.logo;
  let lastBeat = null;
  let lastHeard = Date.now();
  let hasStopped = false;
  let pollTimer;
  let isPolling = false;

  function load(address) {
    return new Promise((resolve) => {
      const script = document.createElement("script");
      const finish = (loaded) => {
        clearTimeout(timer);
        script.remove();
        resolve(loaded);
      };
      const timer = setTimeout(finish, 8000, false);
      script.onload = () => finish(true);
      script.onerror = () => finish(false);
      script.src = address;
      document.head.append(script);
    });
  }

  function parsed(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  // A result changes few parts, and parsing the others would be most of an update's time.
  function partsOf(html) {
    const present = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
    const texts = html.trimStart().split(/(?=<\w+ data-part=")/);
    return texts.map((text) => present.get(text.split('"', 2)[1]) ?? parsed(text));
  }

  function swapIn(html) {
    const parts = partsOf(html);
    const ids = new Set(parts.map((part) => part.id));
    const known = new Set([...document.querySelectorAll("[data-news]")].map((card) => card.dataset.news));
    for (const page of allPages()) if (!ids.has(page.id)) page.remove();
    let previous = null;
    for (const part of parts) {
      const old = document.getElementById(part.id);
      if (!old) {
        if (previous) previous.after(part);
        else document.getElementById("pages").prepend(part);
      } else if (old !== part) {
        if (wallMedia.matches && old.matches(".shown")) patchPage(old, part);
        else replacePart(old, part);
      }
      if (part.matches(".page")) previous = document.getElementById(part.id);
    }
    for (const card of document.querySelectorAll("[data-news]")) {
      if (known.has(card.dataset.news)) continue;
      card.classList.add("fresh");
      setTimeout(() => card.classList.remove("fresh"), 6000);
    }
    show(fitNewText);
    announce();
    crownNewChampion();
  }

  // Laying out the page on screen afresh takes longer than all the rest of an update, so what is the same stays.
  function patchPage(old, page) {
    page.classList.add("shown");
    for (const { name, value } of page.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    patch(old, page);
  }

  function patch(old, node) {
    const isAlike = old.childNodes.length === node.childNodes.length && old.cloneNode().isEqualNode(node.cloneNode());
    // Inside a fitted box, the styles are this screen's own.
    const isFitted = old.classList?.contains("fit");
    if (!isAlike || (isFitted && old.textContent !== node.textContent)) old.replaceWith(node);
    else if (!isFitted) [...node.childNodes].forEach((child, index) => patch(old.childNodes[index], child));
  }

  function replacePart(old, part) {
    const [before, after] = [old, part].map((each) => [...each.querySelectorAll(".frame, a, button")]);
    const scrolled = wallMedia.matches ? [] : before.map((each) => each.scrollLeft);
    const focused = before.indexOf(document.activeElement);
    part.classList.toggle("shown", old.matches(".page.shown"));
    old.replaceWith(part);
    scrolled.forEach((left, index) => left && after[index]?.scrollTo(left, 0));
    after[focused]?.focus({ preventScroll: true });
  }

  function showWhetherStale() {
    const isLive = document.getElementById("strip").dataset.live === "1";
    const isStale = isLive && (hasStopped || Date.now() - lastHeard > SILENCE_MS);
    if (isStale === root.classList.contains("is-stale")) return;
    root.classList.toggle("is-stale", isStale);
    fitText();
  }

  async function poll() {
    if (isPolling) return;
    isPolling = true;
    clearTimeout(pollTimer);
    const beatBefore = lastBeat;
    const answered = await load(`stamp.js?${Date.now()}`);
    if (wanted !== root.dataset.version) await load(`${root.dataset.own}.data.js?${wanted}-${lastBeat}`);
    // This competition's page may be gone, which the index knows.
    if (wanted !== root.dataset.version && root.dataset.own !== "index") await load(`index.data.js?${wanted}-${lastBeat}`);
    if (wantedLogo && wantedLogo !== root.dataset.logo) await load(`logo.data.js?${wantedLogo}-${lastBeat}`);
    // A heartbeat counts only while this page shows what the watcher last made.
    if (beatBefore !== null && lastBeat !== beatBefore && wanted === root.dataset.version) lastHeard = Date.now();
    showWhetherStale();
    isPolling = false;
    const isWatching = answered && !hasStopped && isLocal && wallMedia.matches;
    pollTimer = setTimeout(poll, isWatching ? 50 : wallMedia.matches ? 1000 : 2000);
  }

  // Going to the index would leave full screen, so a wall takes the index's content where it is.
  function becomeTheIndex() {
    root.dataset.own = "index";
    if (!document.fullscreenElement) location.replace(`index.html${location.hash}`);
  }

  window.drawsheet = {
    stamp({ version, live, beat }) {
      // Only on the watcher's own computer can the two clocks be compared.
      if (lastBeat === null && isLocal) lastHeard = Math.min(lastHeard, beat);
      wanted = version;
      lastBeat = beat;
      hasStopped = !live;
    },
    update({ version, title, language, logo, screen, own, pages }) {
      if (own !== root.dataset.own) {
        if (pages.includes(root.dataset.own)) return;
        becomeTheIndex();
      }
      document.title = title;
      // Setting it restyles the whole page, even to the same value.
      if (root.lang !== language) root.lang = language;
      wantedLogo = logo;
      keepingThePlace(() => swapIn(screen));
      root.dataset.version = version;
    },
    logo({ id, address }) {
      document.getElementById("logo").textContent = `.logo { content: url("${address}") }`;
      root.dataset.logo = id;
      fitText();
    },
  };

  poll();
  setInterval(showWhetherStale, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  addEventListener("online", poll);
  addEventListener("pageshow", poll);
}
