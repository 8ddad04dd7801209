// A test acts sooner after its last step than a person could. These keep the machine's speed from deciding what comes of it.

/** In the page. `holdHistory` answers false while a move is on its way, and otherwise drops any until the next arrival. */
function watchHistoryMoves() {
  const go = history.go.bind(history);
  let [isMoving, isHeld] = [false, false];
  history.go = (delta) => {
    if (isHeld) return;
    isMoving = true;
    go(delta);
  };
  addEventListener("popstate", () => {
    [isMoving, isHeld] = [false, false];
  });
  window.holdHistory = () => {
    isHeld = !isMoving;
    return isHeld;
  };
}

/** A closing dialog moves back through the history, which aborts a navigation, even one that began before it closed. */
function guardNavigations(page) {
  for (const name of ["goto", "reload", "goBack", "goForward"]) {
    const navigate = page[name].bind(page);
    page[name] = async (...args) => {
      if (page.url() !== "about:blank") await page.waitForFunction(() => window.holdHistory?.() ?? true);
      return navigate(...args);
    };
  }
}

/**
 * In the page, which drops a quick second click in one place as a slip. A test means each of its clicks, so each is
 * dated a second later, except the second of a double click and those on the controls that people do tap that fast.
 */
function spaceClicksOut() {
  let addedMs = 0;
  addEventListener(
    "click",
    (event) => {
      const isSingle = event.detail === 1 || event.pointerType === "touch";
      if (isSingle && !event.target.closest(".spot, .tray, .keypad")) addedMs += 1_000;
      Object.defineProperty(event, "timeStamp", { value: event.timeStamp + addedMs });
    },
    { capture: true },
  );
}

/** For every page that a context goes on to open. The scripts name no inner function, which tsx would wrap in its own. */
export function steadyPages(context) {
  context.on("page", guardNavigations);
  return context.addInitScript(`(${watchHistoryMoves})(); (${spaceClicksOut})();`);
}
