// What each release left in a browser's database, which every later one must open. It lies in `tests/formats`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { Game, Site, TESTS, eventually } from "./support.mjs";

let site;
before(async () => {
  site = await Site.start();
  site.mortar("export", "--all", "--target", "web", "-o", "mortar");
});
after(() => site.stop());

const formats = fs.readdirSync(`${TESTS}/formats`).filter(name => Number(name) >= 2).sort((a, b) => a - b).map(name => `${TESTS}/formats/${name}`);

/** In the page: does some work on a store, and gives what its requests come to. */
const withStore = `async ({ name, version, store }, work) => {
  const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store);
  const database = await done(opening);
  const results = await Promise.all(work(database.transaction(store, "readwrite").objectStore(store)).map(done));
  database.close();
  return results;
}`;

test("today's database is written", { skip: !process.env.FREEZE && "it is run once for each new format" }, async t => {
  const folder = `${formats.at(-1)}/browser`;
  assert.ok(!fs.existsSync(folder));
  const game = await site.game(t, "mortar/");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Packs", "Add a Pack")]);
  await chooser.setFiles(`${formats.at(-1)}/home/packs/vocabulary.zip`);
  await game.see("Installed");
  await game.click("Back", "Settings", "Game speed", "Back", "Daily Quiz", "Start Game");
  await game.page.keyboard.press("Space");
  await game.click("Back", "Back", "Quiz", "Start Game");
  await game.page.keyboard.press("Space");
  await game.see("Road: Two");
  await game.page.keyboard.press("Enter");
  const { ticks } = await game.run();
  await eventually("the next level is in play", async () => (await game.run()).ticks > ticks + 200);
  await game.page.keyboard.press("Escape");
  await game.see("Saved.");

  const [{ name, version }] = await game.page.evaluate(() => indexedDB.databases());
  const database = { name, version, store: "files", run: await game.run() };
  const [paths, contents] = await game.page.evaluate(`(${withStore})(${JSON.stringify(database)}, files => [files.getAllKeys(), files.getAll()])`);
  paths.forEach((file, index) => {
    fs.mkdirSync(path.dirname(`${folder}/files/${file}`), { recursive: true });
    fs.writeFileSync(`${folder}/files/${file}`, contents[index]);
  });
  fs.writeFileSync(`${folder}/database.json`, JSON.stringify(database, null, 2) + "\n");
});

for (const format of formats) {
  test(`the database of format ${path.basename(format)} gives its pack, settings, records and save`, async t => {
    const [database, folder] = [JSON.parse(fs.readFileSync(`${format}/browser/database.json`)), `${format}/browser/files`];
    const paths = fs.readdirSync(folder, { recursive: true }).filter(file => fs.statSync(`${folder}/${file}`).isFile());
    const files = JSON.stringify(paths.map(file => [file, [...fs.readFileSync(`${folder}/${file}`)]]));
    const page = await site.tab(t);
    site.write("blank.html", "");
    await page.goto(`${site.url}/blank.html`);
    await page.evaluate(`(${withStore})(${JSON.stringify(database)}, store => ${files}.map(([path, bytes]) => store.put(new Uint8Array(bytes), path)))`);

    await page.goto(`${site.url}/mortar/`);
    const game = await new Game(page, page.mainFrame()).loaded();
    await game.click("Settings");
    await game.see("110%");
    await game.click("Back", "Replays");
    await game.see("Daily Quiz");
    await game.click("Back", "Quiz", "Records");
    await game.see("10 / 1,000");
    await game.click("Back", "Continue");
    assert.deepEqual(await game.run(), database.run);
  });
}
