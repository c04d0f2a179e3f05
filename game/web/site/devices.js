// Passes on what the keyboard, the mouse, fingers, gamepads and the device's tilt do.

/** The angle, in degrees, that counts as a full tilt. */
const FULL_TILT = 25;
const WHEEL_NOTCH = [100, 3, 1];

export class Devices {
  #pads = [];
  #hasAskedForTilt = false;

  static canTilt() {
    return "DeviceOrientationEvent" in window && matchMedia("(pointer: coarse)").matches;
  }

  /** `act` runs what an event does. `onGesture` is called where a browser allows what it otherwise would not. */
  constructor(canvas, game, act, onGesture) {
    this.game = game;
    const on = (target, type, work) => target.addEventListener(type, event => act(() => work(event)), { passive: false });
    const place = event => {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      return [(event.clientX - left) * canvas.width / width, (event.clientY - top) * canvas.height / height];
    };
    for (const type of ["keydown", "mousedown", "touchend"]) {
      on(window, type, () => {
        onGesture();
        this.#askForTilt();
      });
    }

    const key = event => {
      const isDown = event.type === "keydown";
      const isShortcut = (event.ctrlKey || event.metaKey) && event.key.length === 1 && event.key !== " ";
      if (isDown && isShortcut) return;
      if (isDown && !event.shiftKey && !event.altKey) game.legend(event.code, event.key.toLowerCase());
      // Or the arrows and Space would scroll the page around a frame.
      if (game.key(event.key, event.code, isDown, event.repeat)) event.preventDefault();
    };
    on(window, "keydown", key);
    on(window, "keyup", key);
    navigator.keyboard?.getLayoutMap?.().then(map => map.forEach((print, code) => game.legend(code, print)), () => {});

    // With a button held, the window hears of the mouse even outside itself.
    on(window, "mousemove", event => game.mouse_moved(...place(event)));
    on(canvas, "mouseleave", event => game.mouse_moved(...place(event)));
    on(canvas, "mousedown", event => {
      if (event.button === 1) event.preventDefault();
      canvas.focus({ preventScroll: true });
      game.mouse_moved(...place(event));
      game.mouse_button(event.button, true);
    });
    on(window, "mouseup", event => game.mouse_button(event.button, false));
    on(canvas, "contextmenu", event => event.preventDefault());
    on(canvas, "wheel", event => {
      event.preventDefault();
      game.wheel(-event.deltaY / WHEEL_NOTCH[event.deltaMode]);
    });

    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      on(canvas, type, event => {
        // Or the browser would make a mouse of it too.
        if (event.cancelable) event.preventDefault();
        if (type === "touchstart") canvas.focus({ preventScroll: true });
        for (const touch of event.changedTouches) {
          const isDown = type === "touchstart" || type === "touchmove";
          isDown ? game.finger(touch.identifier, ...place(touch)) : game.finger_lifted(touch.identifier);
        }
      });
    }

    on(window, "deviceorientation", event => game.tilt(game.wants_tilt() ? tiltOf(event) : 0));
    on(window, "gamepaddisconnected", ({ gamepad }) => {
      delete this.#pads[gamepad.index];
      game.pad_unplugged(gamepad.index);
    });
    on(window, "focus", () => game.focus(true));
    on(window, "blur", () => game.focus(false));
    on(window, "pagehide", () => game.focus(false));
    on(document, "visibilitychange", () => game.focus(!document.hidden && document.hasFocus()));
  }

  /** Gamepads send no events. */
  poll() {
    for (const pad of gamepads()) {
      const known = this.#pads[pad.index] ??= { buttons: [], axes: [] };
      pad.buttons.forEach(({ pressed }, index) => {
        if (pressed !== (known.buttons[index] ?? false)) this.game.pad_button(pad.index, index, known.buttons[index] = pressed);
      });
      pad.axes.forEach((push, index) => {
        if (push !== (known.axes[index] ?? 0)) this.game.pad_axis(pad.index, index, known.axes[index] = push);
      });
    }
  }

  /** iOS tells of the tilt only once the player has allowed it. */
  #askForTilt() {
    if (this.#hasAskedForTilt || !this.game.wants_tilt()) return;
    this.#hasAskedForTilt = true;
    DeviceOrientationEvent.requestPermission?.().catch(() => this.#hasAskedForTilt = false);
  }
}

function gamepads() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    // A frame can be denied them.
    return [];
  }
}

/** How far gravity pulls to the right of the screen, whichever way up that is. */
function tiltOf({ beta, gamma }) {
  const radians = degrees => (degrees ?? 0) * Math.PI / 180;
  const [right, up] = [Math.cos(radians(beta)) * Math.sin(radians(gamma)), -Math.sin(radians(beta))];
  const turn = radians(screen.orientation?.angle);
  return Math.max(-1, Math.min(1, (right * Math.cos(turn) - up * Math.sin(turn)) / Math.sin(radians(FULL_TILT))));
}
