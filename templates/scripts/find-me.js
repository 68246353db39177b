// "Find me": the reader picks a name once, and the top of the page follows that person.
function findMe({ element, onTap }, { everyone, simplified, storiesOf, nameElement, draw }, { whoAmI, remember, follow, replacedIn, nearest }, { signal, allowSound, forgetCalls }, show) {
  const MOST_CHOICES = 60;
  const MOST_OFFERED = 3;

  const inMe = (selector) => document.querySelector(`#me ${selector}`);

  function choose(name) {
    remember(name);
    forgetCalls();
    inMe("input").value = "";
    offer([]);
    show();
    inMe(name ? ".mine .not-me" : "input").focus();
  }

  function offer(names) {
    // The choices are left alone if they are the same, or an update could take a button from under a finger.
    if (inMe(".choices").textContent === names.join("")) return;
    inMe(".choices").replaceChildren(...names.map((name) => element("li", "", element("button", "", name))));
  }

  function showChoices() {
    const typed = simplified(inMe("input").value).split(/\s+/);
    const names = everyone().filter((name) => typed.every((word) => simplified(name).includes(word)));
    inMe(".nobody span").hidden = names.length > 0;
    offer(names.slice(0, MOST_CHOICES));
  }

  function showMe() {
    const mine = follow() ? storiesOf(whoAmI()) : null;
    const replaced = replacedIn();
    const isGone = Boolean(whoAmI()) && !mine && !replaced.length;
    inMe(".replaced").hidden = !replaced.length;
    inMe(".replaced bdi").textContent = replaced.length ? whoAmI() : "";
    inMe(".replaced small").textContent = replaced.join(", ");
    document.getElementById("me").classList.toggle("nobody-yet", !everyone().length);
    inMe(".search").hidden = Boolean(mine);
    inMe(".mine").hidden = !mine;
    inMe(".gone").hidden = !isGone;
    inMe(".gone bdi").textContent = isGone ? whoAmI() : "";
    if (inMe("input").value) showChoices();
    else if (isGone) offer(nearest(MOST_OFFERED));
    signal((mine ?? []).map((story) => story.call).filter(Boolean));
    if (!mine) return;
    if (inMe("h2").textContent !== whoAmI()) inMe("h2").replaceChildren(nameElement(whoAmI()));
    if (!draw(inMe(".stories"), mine)) return;
    for (const route of inMe(".stories").querySelectorAll(".route")) {
      const { offsetLeft, offsetTop } = route.querySelector(".next") ?? route.lastChild;
      route.scrollTo(offsetLeft - 60, offsetTop - 60);
    }
  }

  onTap((event) => {
    const { target } = event;
    if (target.matches("#me .choices button")) {
      event.preventDefault();
      choose(target.textContent);
    } else if (target.matches("#me .not-me")) choose(null);
    else if (!target.closest("#me .search") && !inMe("input").value && !whoAmI()) offer([]);
    if (whoAmI()) allowSound();
  });
  for (const kind of ["input", "focusin"]) addEventListener(kind, ({ target }) => target.id === "my-name" && showChoices());
  // Enter in the box presses the first choice by itself.
  addEventListener("submit", (event) => event.preventDefault());
  return { showMe, whoAmI };
}
