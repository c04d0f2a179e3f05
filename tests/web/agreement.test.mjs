// One game everywhere: the browser against the desktop.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { after, before, test } from "node:test";

import { Site, TESTS, difference, eventually, keep } from "./support.mjs";

let site;
before(async () => {
  site = await Site.start();
  site.mortar("export", "--all", "--target", "web", "-o", "mortar");
});
after(() => site.stop());

test("every frozen replay ends on its hash", async t => {
  const game = await site.game(t, "mortar/");
  const lists = fs.readdirSync(`${TESTS}/formats`).map(name => `${TESTS}/formats/${name}`).filter(folder => fs.existsSync(`${folder}/replays.txt`));
  const lines = lists.flatMap(folder => fs.readFileSync(`${folder}/replays.txt`, "utf8").trim().split("\n").map(line => [folder, ...line.split(" ")]));
  assert.ok(lines.length >= 12);
  for (const [folder, file, , ticks, hash] of lines) {
    const replay = fs.readFileSync(`${folder}/${file}`).toString("base64");
    const report = await game.frame.evaluate(replay => mortar.verify(Uint8Array.from(atob(replay), sign => sign.charCodeAt(0))), replay);
    assert.deepEqual(JSON.parse(report), { ticks: Number(ticks), hash: JSON.parse(hash), in_sync: true }, file);
  }
});

test("a replayed moment looks the same as on the desktop", async t => {
  const replay = `${TESTS}/formats/1/replays/voyage.bricks.replay`;
  // Pause, go back to the start, and then on by 15 seconds.
  const keys = ["space", ...Array(12).fill("Left"), ...Array(3).fill("Right")];

  const game = await site.game(t, "mortar/");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Replays", "Open a File")]);
  await chooser.setFiles(replay);
  await game.see("Close");
  for (const key of keys) await game.page.keyboard.press(key === "space" ? "Space" : `Arrow${key}`);
  assert.equal((await game.run()).ticks, 1800);
  const browser = await game.picture("moment-browser");

  const desktop = spawn(process.env.MORTAR, ["replay", replay], { env: site.environment, stdio: "ignore" });
  t.after(() => desktop.kill());
  const window = await eventually("a window opens", () => spawnSync("xdotool", ["search", "--onlyvisible", "--name", "Mortar"]).stdout.toString().trim());
  execFileSync("xdotool", ["windowfocus", "--sync", window, "key", ...keys]);
  await eventually("no colour of any pixel differs by more than 8 of 255", () => {
    const picture = execFileSync("import", ["-window", window, "png:-"], { maxBuffer: 1e8 });
    keep("moment-desktop", picture);
    return difference(picture, browser) <= 8;
  });
});
