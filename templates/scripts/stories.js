// Reads and draws the players' stories. The data is pages/news/find_me.py's, without its empty fields.
function theStories({ element }) {
  const MOST_NAMED = 3;
  let read = {};

  function data() {
    const source = document.getElementById("stories");
    if (read.source !== source) {
      const { people = [], matches = [], plans = {}, given_up: givenUp = {}, ...rest } = JSON.parse(source.textContent);
      read = { ...rest, source, matches, plans, givenUp, people: new Map(people.map((person) => [person.name, person])) };
    }
    return read;
  }

  const everyone = () => [...data().people.keys()];

  // Nobody should need the right accent or apostrophe.
  function simplified(text) {
    const { letters } = data();
    return text.toLowerCase().normalize("NFKD").replace(/[\p{M}\p{P}]/gu, "").replace(/./gu, (letter) => letters[letter] ?? letter);
  }

  // Gives the list's spelling of a name, which may differ in its capitals.
  const listedAs = (name) => (data().people.has(name) ? name : everyone().find((each) => each.toUpperCase() === name.toUpperCase()));

  // Gives what must be kept of someone in order to know them under another name. See pages/news/seats.py.
  function traceOf(name) {
    const { seats = [], is_renamed: isRenamed = false } = data().people.get(name) ?? {};
    return { seats, isRenamed, day: data().day };
  }

  const seatsIn = ({ seats = [], day }) => (!day || day === data().day ? seats : []);

  // Finds who has those seats, if an edit was made or undone. A name typed over another in an editor is someone else.
  function renamedTo(trace = {}) {
    const isThem = (person) => (person.is_renamed || trace.isRenamed) && seatsIn(trace).some((seat) => person.seats.includes(seat));
    return [...data().people.values()].find(isThem)?.name;
  }

  // Lists the seats that went to a substitute, in competitions that the person has not entered again.
  function seatsGivenUp(trace = {}, name) {
    const entered = traceOf(name).seats.map((seat) => parseInt(seat));
    return seatsIn(trace).filter((seat) => seat in data().givenUp && !entered.includes(parseInt(seat)));
  }

  const competitionOf = (seat) => data().givenUp[seat];

  // Gives a match as one of its players sees it, or nothing if they are not in it.
  function stepOf(number, [round, note, ...cells], [plan, ...sides] = []) {
    const { stories, rounds, results } = data();
    const seats = cells.filter((_, index) => index % 2 === 0).map((seat) => [seat].flat());
    const own = seats.findIndex((seat) => seat.includes(number));
    if (own < 0) return null;
    const named = (seat) => seat.map((each) => stories[each]?.name ?? each).join(" / ");
    const others = seats.filter((_, index) => index !== own).map((seat) => ({ text: named(seat), isName: typeof seat[0] === "number" }));
    return {
      ...results[cells[2 * own + 1]],
      round: rounds[round],
      plan: [plan, sides[own]].filter(Boolean).join(" · "),
      against: others.length > MOST_NAMED ? [{ text: note }] : others,
      partners: named(seats[own].filter((each) => each !== number)),
    };
  }

  // Lists what is played, what is next, what else is fixed, and the way on if they win.
  function routeOf(number) {
    const { stories, matches, steps, plans, order: turns = [] } = data();
    const { next, ahead = [], unreported = [] } = stories[number];
    const own = [...new Set([...turns, ...matches.keys()])].map((index) => {
      const step = matches[index].flat().includes(number) && stepOf(number, matches[index], plans[index]);
      if (step && unreported.includes(index)) return { ...step, look: "drawn", words: document.getElementById("me").dataset.unreported };
      return step && index === next ? { ...step, look: "next" } : step;
    }).filter(Boolean);
    const order = ({ look }) => ["next", "ahead"].indexOf(look);
    const onward = ahead.map((index) => ({ look: "ahead", round: steps[index].round, plan: steps[index].plan, against: [{ text: steps[index].against, isName: steps[index].is_name }] }));
    return [...own.sort((one, other) => order(one) - order(other)), ...onward];
  }

  function storiesOf(name) {
    const { people, stories } = data();
    return people.get(name)?.stories.map((number) => ({ ...stories[number], isShared: stories[number].name.toUpperCase() !== name.toUpperCase(), next: null, ahead: null, route: routeOf(number) }));
  }

  // Draws a name as the page's own are drawn, with each of a pair apart.
  function nameElement(text) {
    const people = text.split(" / ");
    const apart = people.flatMap((one, index) => (index < people.length - 1 ? [element("span", "", `${one} /`), " "] : [element("span", "", one)]));
    const name = element("bdi", "name", ...(people.length > 1 ? apart : people));
    name.tabIndex = 0;
    name.setAttribute("role", "link");
    return name;
  }

  // A download never changes, so a page with an address offers a subscription first. Android opens no webcal link, and
  // Google fetches the calendar itself, which it cannot do from a laptop in the hall.
  function calendarLinks(file, labels) {
    const link = (look, label, href) => Object.assign(element("a", look, label), { href });
    const { protocol, host, pathname } = new URL(file, location.href);
    const feed = `webcal://${host}${pathname}`;
    return [
      protocol.startsWith("http") && link("subscribe", labels.subscribe, feed),
      protocol === "https:" && link("subscribe", labels.google, `https://calendar.google.com/calendar/render?cid=${encodeURIComponent(feed)}`),
      link("calendar", labels.calendar, file),
    ];
  }

  function storyElement({ name, isShared, competition = "", look = "", badge, figure, words = "", opponent = "", partners, match, record, standing, route, plan, aside, later, calendar, is_dated: isDated, is_competition_named: isNamed }) {
    const labels = document.getElementById("me").dataset;
    const small = (...texts) => texts.some(Boolean) && element("small", "", ...texts);
    const partnered = (names) => names && element("small", "partners", `${labels.with} `, nameElement(names));
    const [heading, pair] = [isNamed ? "" : competition, isShared && nameElement(name)];
    const headline = element("p", `headline ${opponent && "versus"}`, `${words} `, opponent && nameElement(opponent));
    const entry = element(
      "div",
      `entry ${look}`,
      element("div", "badge", element("span", "word", badge), figure && element("span", "figure", figure)),
      element("div", "lines", small(heading, heading && pair && " · ", pair), headline, partnered(partners), plan && element("p", "plan", plan), small(match), small(standing), small(record)),
    );
    const steps = element("ol", "route", ...route.map((step) => {
      const against = step.against.flatMap(({ text, isName }, index) => [index > 0 && ", ", isName ? nameElement(text) : text]);
      const result = step.words && element("b", "", step.words);
      return element("li", step.look, small(step.round), element("p", "", ...against), step.plan && element("small", "plan", step.plan), partnered(step.partners), result, step.sets && element("small", "sets", step.sets));
    }));
    steps.tabIndex = 0;
    steps.setAttribute("aria-label", `${labels.route} ${competition}`);
    return element("div", `story ${data().order || isDated ? "planned" : ""}`, aside && element("p", "aside", aside), entry, route.length > 0 && steps, later && element("p", "aside", later), ...(calendar ? calendarLinks(calendar, labels) : []));
  }

  // Leaves the box alone if nothing in it has changed, so that it keeps its scroll. Gives whether it drew.
  const drawnIn = new WeakMap();
  function draw(box, stories) {
    const text = JSON.stringify(stories);
    if (drawnIn.get(box) === text) return false;
    drawnIn.set(box, text);
    box.replaceChildren(...stories.map(storyElement));
    return true;
  }

  return { everyone, simplified, listedAs, traceOf, renamedTo, seatsGivenUp, competitionOf, storiesOf, nameElement, draw };
}
