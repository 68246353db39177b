// On a phone a wide table scrolls between its pinned columns. Half a figure would read as another, so a column shows whole or not at all.
function wholeColumns({ wallMedia }) {
  const SLACK = 2;

  // The ranking figure stays in view, so its heading must too.
  function pinKeyHeading(table) {
    const [key, heads] = [table.querySelector("td.key"), table.rows[0].cells];
    if (key) heads[heads.length - key.parentElement.cells.length + key.cellIndex]?.classList.add("key");
  }

  // Gives, for each column after the name, the side on which it is out of view, if any.
  function hiddenSides(frame) {
    const [, name, ...cells] = frame.querySelector("tr:not(.heads)")?.cells ?? [];
    if (!name) return [];
    const pinned = [name, ...cells.filter((cell) => cell.matches(".key"))].map((cell) => cell.getBoundingClientRect());
    const edge = frame.getBoundingClientRect().right;
    return cells.map((cell) => {
      const { left, right } = cell.getBoundingClientRect();
      if (cell.matches(".key")) return "";
      if (left < pinned[0].right - SLACK) return "left";
      const cover = pinned.find((each) => left < each.right - SLACK && right > each.left + SLACK);
      if (cover) return cover.right < edge - SLACK ? "left" : "right";
      return right > edge + SLACK ? "right" : "";
    });
  }

  function hideCut(frame, sides) {
    for (const row of frame.querySelectorAll("tr")) {
      const cells = [...row.cells].slice(row.cells.length - sides.length);
      cells.forEach((cell, index) => cell.classList.toggle("cut", Boolean(sides[index])));
    }
    const isWide = frame.scrollWidth > frame.clientWidth + SLACK;
    frame.parentElement.dataset.more = isWide ? (sides.includes("right") || !frame.scrollLeft ? "right" : "left") : "";
  }

  function showWholeColumns() {
    if (wallMedia.matches) return;
    document.querySelectorAll(".shown table").forEach(pinKeyHeading);
    // All are measured, then all are changed: one layout, however many tables there are.
    const frames = [...document.querySelectorAll(".shown:not(.folded) .panel .frame")];
    for (const [frame, sides] of frames.map((each) => [each, hiddenSides(each)])) hideCut(frame, sides);
  }

  function followTheThumb({ target: frame }) {
    if (!wallMedia.matches && frame.matches?.(".panel .frame")) hideCut(frame, hiddenSides(frame));
  }

  addEventListener("scroll", followTheThumb, { capture: true, passive: true });
  addEventListener("resize", showWholeColumns);
  return { showWholeColumns };
}
