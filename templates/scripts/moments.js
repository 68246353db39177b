// The wall announces each call to a table, result, correction and undo, one after another, and turns to a new champion.
// The data is pages/news/moments.py's, without its empty fields.
function announcements({ wallMedia, element }, { fitText }, { turnTo, mayTurnTo }) {
  const MOMENT_MS = 6000;
  const HURRIED_MOMENT_MS = 3500;
  let knownMoments = momentsOnPage();
  let knownChampions = championsOnPage();
  let moments = [];
  let momentTimer = null;

  function momentsOnPage() {
    return new Map(JSON.parse(document.getElementById("moments").textContent).map((each) => [each.key, each]));
  }

  function championsOnPage() {
    return [...document.querySelectorAll('[data-view="podium"] .champion .name')].map((name) => name.closest(".page").id + name.textContent);
  }

  function drawMoment(isNew) {
    const strip = document.querySelector(".strip");
    strip.querySelector(".moment")?.remove();
    strip.classList.toggle("announcing", moments.length > 0);
    if (!moments.length) return;
    const { kind, label, first, between, second, about } = moments[0];
    const names = [element("bdi", "name", first), " ", element("span", "between", between), " ", element("bdi", "name", second)];
    const moment = element("p", `moment ${kind} ${isNew ? "arriving" : ""}`, element("b", "", label), element("span", "fit who", element("span", "", ...names)), element("small", "", about));
    moment.style.left = `${strip.querySelector(".clock").offsetWidth}px`;
    strip.append(moment);
    fitText(moment);
  }

  function nextMoment() {
    clearTimeout(momentTimer);
    drawMoment(true);
    momentTimer = moments.length ? setTimeout(() => moments.shift() && nextMoment(), moments.length > 1 ? HURRIED_MOMENT_MS : MOMENT_MS) : null;
  }

  function announce() {
    const current = momentsOnPage();
    const lastLine = Math.max(0, ...[...knownMoments.values()].map((each) => each.line));
    // A match that has moved is the call of the same line, to another table.
    const calls = [...knownMoments.values()].filter((each) => each.kind === "call").map((each) => each.line);
    const isNews = ({ key, line, kind }) => !knownMoments.has(key) && (line > lastLine || (kind === "call" && calls.includes(line)));
    // What an undo took back is no longer in the data, but this page still knows it.
    const inFull = (moment) => {
      const { first, between, second, about } = [...knownMoments.values()].find((each) => each.line === moment.undoes) ?? moment;
      return { ...moment, first, between, second, about };
    };
    const fresh = [...current.values()].filter(isNews).map(inFull);
    const [showing] = moments;
    knownMoments = current;
    if (!wallMedia.matches) return;
    // What was taken back is not announced, and people who are wanted at a table come before results.
    moments = [...moments.filter((each) => current.has(each.key)), ...fresh];
    const rank = (each) => (each === showing ? 0 : each.kind === "call" ? 1 : 2);
    moments.sort((one, other) => rank(one) - rank(other));
    if (moments[0] === showing) drawMoment(false);
    else nextMoment();
  }

  function crownNewChampion() {
    const champions = championsOnPage();
    const index = champions.findIndex((each) => !knownChampions.includes(each));
    const podium = document.querySelectorAll('[data-view="podium"]')[index];
    knownChampions = champions;
    if (!podium || !mayTurnTo(podium)) return;
    turnTo(podium);
    podium.classList.add("crowning");
    const confetti = Array.from({ length: 40 }, () => element("i", "confetti"));
    for (const piece of confetti) piece.style.cssText = `left:${Math.random() * 100}%;animation-delay:${Math.random() * 2.5}s`;
    podium.append(...confetti);
    setTimeout(() => {
      podium.classList.remove("crowning");
      for (const piece of confetti) piece.remove();
    }, 7000);
  }
  return { announce, crownNewChampion };
}

// Counts each timed round down by this screen's own clock, so it goes on between updates and without any.
function countingDown() {
  function showTimers() {
    for (const timer of document.querySelectorAll(".timer")) {
      const left = Math.ceil((new Date(timer.dataset.ends) - Date.now()) / 1000);
      const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : timer.dataset.over;
      if (timer.lastChild.textContent !== text) timer.lastChild.textContent = text;
      timer.classList.toggle("over", left <= 0);
    }
  }

  setInterval(showTimers, 250);
  return { showTimers };
}
