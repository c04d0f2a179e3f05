// Mortar's own game, played in Chromium.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { PHONE, Site, difference, eventually, keep } from "./support.mjs";

let site;
before(async () => {
  site = await Site.start();
  site.mortar("export", "--all", "--target", "web", "-o", "mortar");
});
after(() => site.stop());

const brokeABrick = game => eventually("a brick breaks", async () => (await game.run()).score > 0);

test("Voyage is played, paused, and continued at the same tick after a reload", async t => {
  const game = await site.game(t, "mortar/");
  await game.picture("title");
  await game.click("Voyage", "Start Game");
  await game.see("launch");
  await game.page.keyboard.press("Space");
  await brokeABrick(game);
  await game.page.keyboard.press("Escape");
  await game.see("Saved.");
  const paused = await game.run();
  await game.picture("paused");

  await game.page.reload();
  await (await game.loaded()).click("Continue Voyage");
  assert.deepEqual(await game.run(), paused);
  await game.click("Resume");
  await eventually("it goes on", async () => (await game.run()).ticks > paused.ticks);
});

test("a phone plays by touch and by tilt", async t => {
  const game = await site.game(t, "mortar/", PHONE);
  await game.picture("phone-title");
  await game.tap("Settings", "Steer by tilting");
  await game.picture("phone-settings");
  await game.tap("Back", "Voyage", "Start Game");
  const fingers = await game.page.context().newCDPSession(game.page);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 650 }] });
  await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y: 650 }] });
  await eventually("the paddle follows", async () => Math.abs((await game.run()).player[0] - 100 * 800 / 390) < 3);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await game.tap("Launch");
  await brokeABrick(game);
  keep("phone-play", await game.page.screenshot());
  await game.frame.evaluate(() => dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 30, gamma: 25 })));
  await eventually("the paddle slides to the right", async () => (await game.run()).player[0] > 600);
});

test("a gamepad works the menus and the ship, and pauses when it goes", async t => {
  const prepare = () => {
    window.pad = { index: 1, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  };
  const game = await site.game(t, "mortar/", { prepare });
  const [SOUTH, DOWN] = [0, 13];
  for (const button of [DOWN, DOWN, SOUTH, SOUTH]) {
    await game.frame.evaluate(async button => {
      for (const pressed of [true, false]) {
        pad.buttons[button].pressed = pressed;
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
      }
    }, button);
  }
  assert.equal(await game.page.title(), "Sky War – Mortar");
  await game.frame.evaluate(() => pad.axes[0] = -1);
  await eventually("the ship goes left", async () => (await game.run()).player[0] < 200);
  await game.frame.evaluate(() => dispatchEvent(Object.assign(new Event("gamepaddisconnected"), { gamepad: window.pad })));
  await game.see("Paused");
});

test("sound starts at the first click", async t => {
  const prepare = () => {
    const start = AudioBufferSourceNode.prototype.start;
    window.heard = { stretches: 0, loudest: 0 };
    AudioBufferSourceNode.prototype.start = function (when) {
      heard.stretches++;
      heard.loudest = Math.max(heard.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  };
  const game = await site.game(t, "mortar/", { prepare });
  await game.picture("title");
  assert.equal(await game.frame.evaluate(() => heard.stretches), 0);
  await game.page.mouse.click(1000, 300);
  await eventually("music is heard", () => game.frame.evaluate(() => heard.loudest > 0.02));
});

test("a hidden tab pauses, and a lost GPU comes back with the same picture", async t => {
  const game = await site.game(t, "mortar/");
  await game.click("Classic", "Start Game");
  await game.frame.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await game.see("Paused");
  const picture = await game.picture("classic");
  await game.frame.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const gpu = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = type => new Promise(done => canvas.addEventListener(type, () => setTimeout(done)));
    await Promise.all([event("webglcontextlost"), gpu.loseContext()]);
    await Promise.all([event("webglcontextrestored"), gpu.restoreContext()]);
  });
  await eventually("the picture is back", async () => difference(await game.picture("restored"), picture) <= 8);
});

for (const [fault, news, prepare] of [
  ["refused", "it refuses storage", () => indexedDB.open = () => { throw new DOMException("", "SecurityError"); }],
  ["full", "its storage is full", () => IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }],
]) {
  test(`with storage ${fault}, it plays on and says so`, async t => {
    const game = await site.game(t, "mortar/", { prepare });
    if (fault === "refused") await game.see(news);
    await game.click("Classic", "Start Game");
    await game.page.keyboard.press("Escape");
    if (fault === "full") await game.see(news);
    await game.see("Paused");
    assert.ok(!await game.shows("Saved."));
    await game.click("Quit", "Quit", "Continue Classic");
    await game.see("Resume");
  });
}

test("what did not fit in the storage is kept with the next change that does", async t => {
  const prepare = () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (bytes, path) {
      if (window.isFull && path.endsWith(".save")) throw new DOMException("", "QuotaExceededError");
      return put.call(this, bytes, path);
    };
  };
  const game = await site.game(t, "mortar/", { prepare });
  await game.frame.evaluate(() => window.isFull = true);
  await game.click("Classic", "Start Game");
  await game.page.keyboard.press("Escape");
  await game.see("its storage is full");
  const paused = await game.run();
  await game.frame.evaluate(() => window.isFull = false);
  await game.click("Settings", "Game speed", "Back");
  await game.see("Saved.");
  await game.page.reload();
  await (await game.loaded()).click("Continue Classic");
  assert.deepEqual(await game.run(), paused);
});

test("the full screen follows its setting, and leaving it by the browser pauses", async t => {
  const game = await site.game(t, "mortar/");
  await game.click("Settings", "Full screen");
  await eventually("it fills the screen", () => game.frame.evaluate(() => document.fullscreenElement !== null));
  await game.click("Back", "Classic", "Start Game");
  await game.frame.evaluate(() => document.exitFullscreen());
  await game.see("Paused");
  await eventually("the setting is off", () => game.frame.evaluate(() => !mortar.wants_full_screen()));
});

test("a pack is picked or dropped, stays installed, and can be removed", async t => {
  site.mortar("new", "pebbles");
  site.mortar("pack", "pebbles", "-o", "pebbles.zip");
  const game = await site.game(t, "mortar/");
  await game.frame.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["junk"], "junk.zip"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await game.see("Not installed: cannot be read as a zip");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Packs", "Add a Pack")]);
  await chooser.setFiles(site.path("pebbles.zip"));
  await game.see("Installed pebbles");

  await game.page.reload();
  await (await game.loaded()).click("Packs");
  const { text } = (await game.describe()).texts.find(({ text }) => text.startsWith("pebbles"));
  await game.click(text, "Remove");
  await game.see("Add a Pack");
  assert.ok(!await game.shows("pebbles"));
});

test("a replay is downloaded, is in sync on the desktop, and opens again", async t => {
  const game = await site.game(t, "mortar/");
  await game.click("Sky War", "Start Game");
  await game.page.keyboard.down("Space");
  await eventually("it plays", async () => (await game.run()).ticks > 240);
  await game.page.keyboard.press("Escape");
  const { hash } = await game.run();
  await game.click("Quit", "Back", "Replays", "Last run");
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.click("Download")]);
  await download.saveAs(site.path(download.suggestedFilename()));
  const report = site.mortar("replay", "--headless", "mortar-last.replay");
  assert.deepEqual([report.hash, report.in_sync], [hash, true]);

  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Back", "Open a File")]);
  await chooser.setFiles(site.path("mortar-last.replay"));
  await eventually("it plays to its end", async () => (await game.run())?.hash === hash);
});

test("it says why it cannot start", async t => {
  const status = async (page, part) => eventually(part, async () => (await page.textContent("[role=status]")).includes(part));
  const old = await site.tab(t, { prepare: () => HTMLCanvasElement.prototype.getContext = () => null });
  await old.goto(`${site.url}/mortar/`);
  await status(old, "no WebGL 2");
  const page = await site.tab(t);
  await page.route("**/base.zip", route => route.fulfill({ status: 404 }));
  await page.goto(`${site.url}/mortar/`);
  await status(page, "packs/base.zip could not be fetched");
  await page.goto(`file://${site.path("mortar/index.html")}`);
  await status(page, "web server");
});
