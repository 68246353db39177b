// Each of the other scripts is one function, which knows only what it is handed here.
function main() {
  const page = thePage();
  const fit = fitting(page);
  const me = findMe(page, show);
  const phone = phoneViews(page, me, show);
  const wall = turning(page, show);
  const news = announcements(page, fit, wall);

  function show(fitText = fit.fitText) {
    if (page.wallMedia.matches) wall.showWallPage();
    else phone.showPhoneView();
    fitText();
  }

  page.root.classList.add("js");
  wall.startAfresh();
  keepCurrent(page, fit, phone, news, show);
}
main();
