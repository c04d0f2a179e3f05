// For `tests/install`: the `mortar` of MORTAR exports a game, which is played in Chromium.

import { test } from "node:test";

import { Site, eventually } from "./support.mjs";

test("an installed Mortar exports a game that plays in a browser", async t => {
  const site = await Site.start();
  t.after(() => site.stop());
  site.mortar("new", "pebbles");
  site.mortar("export", "pebbles", "--target", "web", "-o", "game");
  const game = await site.game(t, "game/");
  await game.click("pebbles", "Start Game");
  await game.see("launch");
  await game.page.keyboard.press("Space");
  await eventually("a brick breaks", async () => (await game.run()).score > 0);
});
