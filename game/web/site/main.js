// Starts the game, and runs its frames.

import init, { Launcher, do_slow_job } from "./mortar_web.js";
import { Canvas } from "./canvas.js";
import { Database } from "./database.js";
import { Devices } from "./devices.js";
import { Downloads } from "./downloads.js";
import { Files, download } from "./files.js";
import { FullScreen } from "./full_screen.js";
import { Speaker } from "./speaker.js";

export async function start(showFailure) {
  if (!window.WebAssembly) throw new Error("This browser has no WebAssembly.");
  const element = document.querySelector("canvas");
  const downloads = new Downloads(document.querySelector("progress"));
  const bundleText = await (await downloads.fetch("game.json")).text();
  const bundle = JSON.parse(bundleText);
  downloads.expect(bundle.download_bytes);
  const loading = Promise.all([
    init({ module_or_path: downloads.fetch("mortar_web_bg.wasm", "application/wasm") }),
    Database.open(bundle),
    Promise.all(bundle.packs.map(async id => [id, await (await downloads.fetch(`packs/${encodeURIComponent(id)}.zip`)).arrayBuffer()])),
  ]);
  const canvas = new Canvas(element);
  const [, database, packs] = await loading;

  const launcher = new Launcher();
  for (const [id, zip] of packs) launcher.add_pack(id, new Uint8Array(zip));
  for (const [path, bytes] of database.takeFiles()) launcher.add_file(path, bytes);
  const game = launcher.launch(bundleText, Devices.canTilt(), crypto.getRandomValues(new Uint32Array(1))[0]);
  database.tell(game);
  // For tests.
  window.mortar = game;
  run(game, element, canvas, database, showFailure);
}

function run(game, element, canvas, database, showFailure) {
  const files = new Files((name, bytes) => act(() => game.open_file(name, bytes)), news => game.warn(news));
  const page = { pickFile: () => files.pick(), download, store: (path, bytes) => database.store(path, bytes) };
  const speaker = new Speaker(game);
  const fullScreen = new FullScreen(game);
  let hasFailed = false;

  /** Whatever an event leads to is done at once: a tab that is hidden gets no more frames, and may be closed. */
  function act(work) {
    if (hasFailed) return;
    try {
      work();
      game.flush(page);
      database.commit();
      fullScreen.follow();
    } catch (error) {
      hasFailed = true;
      speaker.close();
      console.error(error);
      showFailure("The game stopped because of a fault of its own. Reload the page to go on from your last save.");
    }
  }

  const devices = new Devices(element, game, act, () => speaker.wake());
  canvas.onLost = () => act(() => game.focus(false));
  canvas.onRestored = () => act(() => {
    game.forget_textures();
    game.focus(document.hasFocus());
  });

  let last = performance.now();
  const frame = now => act(() => {
    game.resize(...canvas.fit());
    devices.poll();
    const start = performance.now();
    const changed = game.advance(now - last, Date.now());
    const advanced = performance.now();
    last = now;
    if ((changed || canvas.isBlank) && !canvas.isLost) {
      game.draw(canvas);
      game.note_frame(advanced - start, performance.now() - advanced);
    }
    speaker.feed();
    if (document.title !== game.title()) document.title = game.title();
    document.querySelector("#cover").hidden = true;
    setTimeout(() => act(do_slow_job));
    requestAnimationFrame(frame);
  });
  element.focus({ preventScroll: true });
  requestAnimationFrame(frame);
}
