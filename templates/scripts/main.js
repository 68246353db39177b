// Each of the other scripts is one function, which knows only what it is handed here.
function main() {
  const page = thePage();
  const fit = fitting(page);
  const stories = theStories(page);
  const me = findMe(page, stories, following(stories), signalling(page), show);
  const player = playerPages(page, stories, show);
  const phone = phoneViews(page, me, player, wholeColumns(page), show);
  const wall = turning(page, show);
  const news = announcements(page, fit, wall);
  const timers = countingDown();

  function show(fitText = fit.fitText) {
    if (page.wallMedia.matches) wall.showWallPage();
    else phone.showPhoneView();
    player.showPlayer();
    timers.showTimers();
    fitText();
  }

  page.root.classList.add("js");
  printing();
  wall.startAfresh();
  keepCurrent(page, fit, phone, news, show);
}
main();
