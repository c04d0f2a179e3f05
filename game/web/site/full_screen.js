// Keeps the browser and the game's setting agreed on the full screen.

export class FullScreen {
  #isChanging = false;

  constructor(game) {
    this.game = game;
    document.addEventListener("fullscreenchange", () => {
      if (document.fullscreenElement || !game.wants_full_screen()) return;
      game.left_full_screen();
      // The browser has kept Escape to itself, but the player expects a pause.
      game.focus(false);
      game.focus(document.hasFocus());
    });
  }

  /** A browser allows it only just after a click, a touch or a key, so a stored setting waits for the first. */
  follow() {
    const isWanted = this.game.wants_full_screen();
    if (this.#isChanging || isWanted === Boolean(document.fullscreenElement)) return;
    if (isWanted && navigator.userActivation?.isActive === false) return;
    this.#isChanging = true;
    (async () => isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen())()
      .catch(() => this.game.left_full_screen())
      .finally(() => this.#isChanging = false);
  }
}
