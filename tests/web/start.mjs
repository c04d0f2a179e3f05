// `./run bench web`: the seconds until the whole title screen shows, in a browser and on the desktop by turns.

import { execFileSync } from "node:child_process";

import { Site } from "./support.mjs";

const ROUNDS = 5;

/** From the request for the page, in a new profile, to the first frame that waits for no picture. */
async function inBrowser(site) {
  const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  await page.goto(`${site.url}/mortar/`, { waitUntil: "commit" });
  const isShown = () => {
    const { texts, busy } = document.querySelector("#cover")?.hidden ? JSON.parse(mortar.describe()) : {};
    return busy === false && texts.some(({ text }) => text === "Voyage") && performance.now();
  };
  const milliseconds = await (await page.waitForFunction(isShown)).jsonValue();
  await context.close();
  return milliseconds / 1000;
}

function onDesktop() {
  return Number(execFileSync(process.env.MORTAR_BENCH, ["start"]).toString().match(/^start: (.*)$/m)[1]);
}

const site = await Site.start();
site.mortar("export", "--all", "--target", "web", "-o", "mortar");
const rounds = [];
for (let round = 0; round < ROUNDS; round++) rounds.push([await inBrowser(site), onDesktop()]);
await site.stop();
const [browser, desktop] = [0, 1].map(side => rounds.map(round => round[side]).sort((a, b) => a - b)[ROUNDS >> 1]);
console.log(`  Chromium: ${browser.toFixed(2)} s\n  the desktop: ${desktop.toFixed(2)} s\nweb: ${(browser / desktop).toFixed(3)}`);
