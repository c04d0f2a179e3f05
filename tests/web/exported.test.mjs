// A pack of one's own, as a host such as itch.io shows it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { Game, Site, TESTS, eventually } from "./support.mjs";

const NAME = `</title><script>window.ran = 1</script> "Pebbles" & Co`;

let site;
before(async () => {
  site = await Site.start();
  for (const id of ["pebbles", "shells"]) site.mortar("new", id);
  const manifest = fs.readFileSync(site.path("pebbles/pack.ron"), "utf8");
  site.write("pebbles/pack.ron", manifest.replace(/name: "[^"]*"/, () => `name: ${JSON.stringify(NAME)}`));
  for (const id of ["pebbles", "shells"]) site.mortar("export", id, "--target", "web", "-o", `games/7/${id}`);
  site.write("index.html", `<body style="height: 3000px"><iframe width="960" height="540" src="games/7/pebbles/index.html"></iframe>`);
});
after(() => site.stop());

test("it plays from a sub-folder in a frame, does not scroll the page, and keeps its saves to itself", async t => {
  const page = await site.tab(t);
  await page.goto(site.url);
  const game = await new Game(page, page.frames()[1]).loaded();
  await game.picture("exported");
  assert.deepEqual([await game.frame.title(), await game.frame.textContent("h1")], [NAME, NAME]);
  assert.equal(await game.frame.evaluate(() => window.ran), undefined);
  assert.ok(await game.shows(NAME) && !await game.shows("Errands"));

  await game.click("pebbles", "Start Game");
  await game.see("launch");
  for (const key of ["Space", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await eventually("a brick breaks", async () => (await game.run()).score > 0);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.keyboard.press("Escape");
  await game.see("Saved.");

  for (const [id, hasSave] of [["shells", false], ["pebbles", true]]) {
    await page.goto(`${site.url}/games/7/${id}/`);
    assert.equal(await (await new Game(page, page.mainFrame()).loaded()).shows("Continue"), hasSave, id);
  }
});

test("the tutorial's command serves its game", async t => {
  const [, command] = fs.readFileSync(`${TESTS}/../docs/first-game.md`, "utf8").match(/```sh\n(.*)\n```/);
  const [program, ...words] = command.split(" ");
  site.mortar("new", "pepper_run", "--template", "platformer");
  site.mortar("export", "pepper_run", "--target", "web", "-o", words.at(-1));
  // On any free port.
  const server = spawn(program, [...words, "0"], { cwd: site.folder, env: { ...process.env, PYTHONUNBUFFERED: "1" } });
  t.after(() => server.kill());
  const [greeting] = await once(server.stdout, "data");
  const page = await site.tab(t);
  await page.goto(String(greeting).match(/http:[^)]*/)[0]);
  await new Game(page, page.mainFrame()).loaded();
  assert.equal(await page.title(), "pepper run");
});

test("the player is at most 3 MB gzipped", t => {
  const folder = site.path("games/7/shells");
  const files = fs.readdirSync(folder).filter(name => /\.(html|js|wasm)$/.test(name));
  const bytes = files.reduce((sum, name) => sum + gzipSync(fs.readFileSync(`${folder}/${name}`)).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(files.includes("mortar_web_bg.wasm") && bytes <= 3_000_000, `${bytes} bytes`);
});
