// "Find me": the reader picks a name once, and the top of the page follows that person.
// The data is pages/news/find_me.py's, without its empty fields.
function findMe({ wallMedia, element }, show) {
  const STORAGE_KEY = "drawsheet.me";
  const MOST_CHOICES = 60;
  let myName = remembered();
  let storiesRead = {};
  let drawn = {};
  let knownCalls = null;
  let sound = null;

  const inMe = (selector) => document.querySelector(`#me ${selector}`);
  // Nobody should need the right accent or apostrophe.
  const simplified = (text, letters) => text.toLowerCase().normalize("NFKD").replace(/[\p{M}\p{P}]/gu, "").replace(/./gu, (letter) => letters[letter] ?? letter);

  // Private browsing may refuse storage. The name then lasts as long as the page.
  function remembered() {
    try {
      return localStorage.getItem(STORAGE_KEY);
    } catch {
      return null;
    }
  }

  function remember(name) {
    myName = name;
    try {
      if (name) localStorage.setItem(STORAGE_KEY, name);
      else localStorage.removeItem(STORAGE_KEY);
    } catch {}
  }

  function choose(name) {
    remember(name);
    knownCalls = null;
    inMe("input").value = "";
    inMe(".choices").replaceChildren();
    show();
    inMe(name ? ".not-me" : "input").focus();
  }

  function stories() {
    const source = document.getElementById("stories");
    if (storiesRead.source !== source) {
      const { people = [], steps, renamed = {}, letters } = JSON.parse(source.textContent);
      const byName = new Map(people.map((person) => [person.name, person.stories]));
      storiesRead = { source, people: byName, steps, renamed: new Map(Object.entries(renamed)), letters };
    }
    return storiesRead;
  }

  function showChoices() {
    const { people, letters } = stories();
    const typed = simplified(inMe("input").value, letters).split(/\s+/);
    const names = [...people.keys()].filter((name) => typed.every((word) => simplified(name, letters).includes(word)));
    const choices = names.slice(0, MOST_CHOICES);
    inMe(".nobody span").hidden = names.length > 0;
    // Left alone if they are the same, or an update could take a button from under a finger.
    if (inMe(".choices").textContent === choices.join("")) return;
    inMe(".choices").replaceChildren(...choices.map((name) => element("li", "", element("button", "", name))));
  }

  function storyElement({ heading = "", look = "", badge, figure, words = "", opponent = "", match, record, route }) {
    const small = (text) => text && element("small", "", text);
    const headline = element("p", `headline ${opponent && "versus"}`, `${words} `, opponent && element("bdi", "", opponent));
    const entry = element(
      "div",
      `entry ${look}`,
      element("div", "badge", element("span", "word", badge), figure && element("span", "figure", figure)),
      element("div", "lines", small(heading), headline, small(match), small(record)),
    );
    const steps = element("ol", "route", ...route.map(({ look, round, against, result }) => {
      return element("li", look, small(round), element("bdi", "", against), result && element("b", "", result));
    }));
    steps.tabIndex = 0;
    steps.setAttribute("aria-label", `${document.getElementById("me").dataset.route} ${heading}`);
    return element("div", "story", entry, route.length > 0 && steps);
  }

  function showMe() {
    const { people, steps, renamed } = stories();
    if (!people.has(myName) && renamed.has(myName)) remember(renamed.get(myName));
    if (inMe("input").value) showChoices();
    const mine = people.get(myName)?.map(({ steps: own = [], ...story }) => ({ ...story, route: own.map((index) => steps[index]) }));
    document.getElementById("me").classList.toggle("nobody-yet", !people.size);
    inMe(".search").hidden = Boolean(mine);
    inMe(".mine").hidden = !mine;
    signal((mine ?? []).map((story) => story.call).filter(Boolean));
    const text = JSON.stringify([myName, mine]);
    if (!mine || (drawn.text === text && drawn.box === inMe(".stories"))) return;
    drawn = { text, box: inMe(".stories") };
    inMe("h2 bdi").textContent = myName;
    drawn.box.replaceChildren(...mine.map(storyElement));
    for (const route of drawn.box.querySelectorAll(".route")) {
      route.scrollLeft = (route.querySelector(".next") ?? route.lastChild).offsetLeft - 60;
    }
  }

  function signal(calls) {
    const fresh = knownCalls && calls.find((call) => !knownCalls.includes(call));
    knownCalls = calls;
    if (!calls.includes(inMe(".call b").textContent)) inMe(".call").hidden = true;
    if (!fresh) return;
    inMe(".call b").textContent = fresh;
    inMe(".call").hidden = false;
    // Browsers allow neither until the reader has touched the page, and iPhones never vibrate.
    if (!sound) return;
    navigator.vibrate?.([300, 120, 300, 120, 600]);
    sound.resume().then(chime, () => {});
  }

  function chime() {
    [660, 880].forEach((pitch, index) => {
      const start = sound.currentTime + index * 0.22;
      const tone = new OscillatorNode(sound, { frequency: pitch });
      const volume = new GainNode(sound, { gain: 0.25 });
      volume.gain.setTargetAtTime(0, start + 0.05, 0.1);
      tone.connect(volume).connect(sound.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    });
  }

  addEventListener("click", (event) => {
    const { target } = event;
    if (wallMedia.matches) return;
    if (target.matches("#me .choices button")) {
      event.preventDefault();
      choose(target.textContent);
    } else if (target.matches("#me .not-me")) choose(null);
    else if (target.closest("#me .call")) inMe(".call").hidden = true;
    else if (!target.closest("#me .search") && !inMe("input").value) inMe(".choices").replaceChildren();
    if (myName && window.AudioContext) sound ??= new AudioContext();
  });
  for (const kind of ["input", "focusin"]) addEventListener(kind, ({ target }) => target.id === "my-name" && showChoices());
  // Enter in the box presses the first choice by itself.
  addEventListener("submit", (event) => event.preventDefault());
  return { showMe, whoAmI: () => myName };
}
