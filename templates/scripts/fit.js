// Makes text fit its box in whatever font this screen has: first smaller, then tighter, then broken anywhere.
function fitting({ root, wallMedia }) {
  const ON_SCREEN = "#top .fit > *, .shown .fit > *, #strip .fit > *";
  const fittedTo = new WeakMap();
  const boxOf = ({ parentElement: box }) => `${box.clientWidth} ${box.clientHeight}`;

  const FITTING_STEPS = [
    ...[0.93, 0.86, 0.8, 0.73, 0.66, 0.58, 0.5, 0.42, 0.34, 0.25, 0].map((shrink) => ({ shrink, tighten: 1 })),
    ...[0.93, 0.86, 0.79, 0.72, 0.65].map((tighten) => ({ shrink: 0, tighten })),
    ...[0.85, 0.72, 0.6, 0.5, 0.4].map((tighten) => ({ shrink: 0, tighten, anywhere: true })),
  ];

  // While a name can still shrink, it also leaves some air above and below its lines.
  function overflows(text, canShrink) {
    const box = text.parentElement;
    const room = canShrink && box.matches(".who") ? box.clientHeight * 0.84 : box.clientHeight;
    return text.scrollWidth > text.clientWidth + 1 || text.offsetHeight > room + 1;
  }

  // A browser without container units is given what they would give. Outer boxes come first, since they size the inner ones.
  function measureBoxes() {
    if (!wallMedia.matches || getComputedStyle(root).getPropertyValue("--box-w").includes("cq")) return;
    for (const kind of [".grid", ".panel", ".sides", ".fit"]) {
      const boxes = [...document.querySelectorAll(`:is(#top, .shown, #strip) ${kind}`)];
      for (const [box, width, height] of boxes.map((each) => [each, each.clientWidth, each.clientHeight])) {
        box.style.setProperty("--box-w", `${width / 100}px`);
        box.style.setProperty("--box-h", `${height / 100}px`);
      }
    }
  }

  function fitText(within = document) {
    measureBoxes();
    fitEach([...within.querySelectorAll(ON_SCREEN)]);
  }

  // After an update, only text that is new or has a box of another size is fitted again.
  function fitNewText() {
    if (!wallMedia.matches) return;
    measureBoxes();
    fitEach([...document.querySelectorAll(ON_SCREEN)].filter((text) => fittedTo.get(text) !== boxOf(text)));
  }

  function unfit(text) {
    text.removeAttribute("style");
    fittedTo.delete(text);
  }

  function fitEach(texts) {
    texts.forEach(unfit);
    if (!wallMedia.matches) return;
    for (const text of texts) fittedTo.set(text, boxOf(text));
    // All are measured, then all are changed: one layout a step, however many names there are.
    for (const { shrink, tighten, anywhere } of FITTING_STEPS) {
      texts = texts.filter((text) => overflows(text, shrink > 0));
      for (const text of texts) {
        text.style.setProperty("--shrink", shrink);
        text.style.width = `${100 / tighten}%`;
        text.style.transform = tighten < 1 ? `scaleX(${tighten})` : "";
        text.style.overflowWrap = anywhere ? "anywhere" : "";
      }
    }
  }

  for (const kind of ["load", "resize", "afterprint"]) addEventListener(kind, () => fitText());
  addEventListener("beforeprint", () => document.querySelectorAll(".fit > [style]").forEach(unfit));
  return { fitText, fitNewText };
}
