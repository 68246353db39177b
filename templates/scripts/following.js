// Keeps track of who "me" is. The phone remembers a name, and follows it when it is edited, the edit is undone or its spelling is mended.
function following({ everyone, simplified, listedAs, traceOf, renamedTo, seatsGivenUp, competitionOf }) {
  const NAME_KEY = "drawsheet.me";
  const SEEN_KEY = "drawsheet.seen";
  let myName = stored(NAME_KEY);
  // The phone keeps the list as it was when the reader was last in it, the earlier names that it saw, and their seats.
  let seen = { names: [], former: [] };
  try {
    seen = JSON.parse(stored(SEEN_KEY)) ?? seen;
  } catch {}

  // Private browsing may refuse storage. The name then lasts as long as the page.
  function stored(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  function store(key, text) {
    try {
      if (!text) localStorage.removeItem(key);
      else if (stored(key) !== text) localStorage.setItem(key, text);
    } catch {}
  }

  function remember(name, former = [], givenUp = []) {
    const trace = traceOf(name);
    myName = name;
    seen = { names: everyone(), former: [...new Set(former)], trace: { ...trace, seats: [...trace.seats, ...givenUp] } };
    store(NAME_KEY, name);
    store(SEEN_KEY, name && JSON.stringify(seen));
  }

  // Counts the letters that were added, dropped, changed or swapped.
  function slipsBetween(one, other) {
    const rows = [Array.from({ length: other.length + 1 }, (_, index) => index)];
    for (let i = 1; i <= one.length; i++) {
      rows[i] = [i];
      for (let j = 1; j <= other.length; j++) {
        const swapped = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
        rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (one[i - 1] !== other[j - 1]), swapped);
      }
    }
    return rows[one.length][other.length];
  }

  // Gives the share of letters that differ. A surname that was added, dropped or put first is no difference.
  function distanceFromMe(name) {
    const [mine, theirs] = [myName, name].map(simplified);
    const [fewer, more] = [mine, theirs].map((each) => each.split(/\s+/)).sort((one, other) => one.length - other.length);
    if (fewer.every((word) => more.includes(word))) return 0;
    return slipsBetween(mine, theirs) / Math.max(mine.length, theirs.length, 4);
  }

  // Only a name that is new to much the same list can be the reader's: a namesake who was there before is someone else.
  function respelt() {
    const [before, now] = [new Set(seen.names), new Set(everyone())];
    const newcomers = [...now].filter((name) => !before.has(name));
    const renamed = renamedTo(seen.trace);
    const earlier = newcomers.find((name) => name === renamed) ?? newcomers.find((name) => seen.former.includes(name));
    if (earlier) return earlier;
    // A substitute is someone else, however like the reader's their name is.
    if (replacedIn().length) return undefined;
    const others = seen.names.filter((name) => name !== myName);
    if (!before.size || others.filter((name) => now.has(name)).length < Math.floor(0.75 * others.length)) return undefined;
    const digits = (name) => name.replace(/\D/g, "");
    const near = newcomers.filter((name) => distanceFromMe(name) <= 0.25 && digits(name) === digits(myName));
    return near.length === 1 ? near[0] : undefined;
  }

  // Gives whether the reader is in the list. A name that is gone is kept, since it may come back.
  function follow() {
    const found = myName && (listedAs(myName) ?? respelt());
    if (found) remember(found, [...seen.former, myName], seatsGivenUp(seen.trace, found));
    return Boolean(found);
  }

  // Lists the competitions in which a substitute has the reader's seat. An event's only competition has an empty name.
  function replacedIn() {
    return seatsGivenUp(seen.trace, myName).map(competitionOf);
  }

  function nearest(count) {
    const distances = everyone().map((name) => [distanceFromMe(name), name]);
    return distances.sort(([one], [other]) => one - other).slice(0, count).map(([, name]) => name);
  }

  return { whoAmI: () => myName, remember, follow, replacedIn, nearest };
}
