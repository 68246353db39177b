// On paper a table's cells are boxes to write in, so the row of someone who has not played is left without its noughts.
function printing() {
  addEventListener("beforeprint", () => {
    for (const row of document.querySelectorAll(".page tr")) {
      const cells = [...row.querySelectorAll("td:not(.place)")].filter((cell) => !cell.querySelector(".name"));
      const isUnplayed = cells.every((cell) => /^[0.,\s]*$/.test(cell.textContent));
      for (const cell of cells) cell.classList.toggle("unplayed", isUnplayed);
    }
  });
}
