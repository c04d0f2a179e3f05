// A scratch folder that is served on the loopback address, Chromium, and a game in it. `./run test web` sets MORTAR.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const TESTS = fileURLToPath(new URL("..", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const PATIENCE = 60_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export async function eventually(what, found) {
  for (const end = Date.now() + PATIENCE; Date.now() < end;) {
    const result = await found();
    if (result) return result;
    await sleep(50);
  }
  throw new Error(`never happened: ${what}`);
}

export class Site {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "mortar-web-"));
  environment = { ...process.env, MORTAR_HOME: path.join(this.folder, "home"), ALSA_CONFIG_PATH: "/dev/null" };

  /** The server is as plain as any: it sets no special header, and does not know WebAssembly's type. */
  static async start() {
    const site = new Site();
    site.server = http.createServer((request, response) => {
      const name = decodeURIComponent(new URL(request.url, "http://site").pathname).replace(/\/$/, "/index.html");
      fs.readFile(path.join(site.folder, name), (error, bytes) => {
        response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" });
        response.end(bytes);
      });
    });
    await once(site.server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${site.server.address().port}`;
    site.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
    return site;
  }

  async stop() {
    await this.browser.close();
    this.server.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  mortar(...words) {
    return JSON.parse(execFileSync(process.env.MORTAR, [...words, "--json"], { cwd: this.folder, env: this.environment }));
  }

  /** A new player's tab, which is closed with the test. `prepare` runs in the page before its own scripts. */
  async tab(test, { prepare, ...options } = {}) {
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    test.after(() => context.close());
    if (prepare) await context.addInitScript(prepare);
    return context.newPage();
  }

  async game(test, address, options) {
    const page = await this.tab(test, options);
    await page.goto(`${this.url}/${address}`);
    return new Game(page, page.mainFrame()).loaded();
  }
}

export class Game {
  constructor(page, frame) {
    Object.assign(this, { page, frame });
  }

  async loaded() {
    await this.frame.waitForSelector("#cover", { state: "hidden", timeout: PATIENCE });
    return this;
  }

  describe() {
    return this.frame.evaluate(() => JSON.parse(window.mortar.describe()));
  }

  async run() {
    return (await this.describe()).run;
  }

  async shows(part) {
    return (await this.describe()).texts.some(({ text }) => text.includes(part));
  }

  see(part) {
    return eventually(`"${part}" is shown`, () => this.shows(part));
  }

  /** The middle of a text, in the page's CSS pixels. */
  async placeOf(words) {
    const { min, max } = await eventually(`"${words}" is shown`, async () => (await this.describe()).texts.findLast(({ text }) => text === words));
    const canvas = this.frame.locator("canvas");
    const [box, width] = [await canvas.boundingBox(), await canvas.evaluate(element => element.width)];
    return [box.x, box.y].map((start, axis) => start + (min[axis] + max[axis]) / 2 * box.width / width);
  }

  async click(...labels) {
    for (const label of labels) await this.page.mouse.click(...await this.placeOf(label));
  }

  async tap(...labels) {
    for (const label of labels) await this.page.touchscreen.tap(...await this.placeOf(label));
  }

  /** Once no picture is on its way and nothing moves. */
  async picture(name) {
    let last = Buffer.alloc(0);
    const picture = await eventually("the picture is still", async () => {
      const [before, isBusy] = [last, (await this.describe()).busy];
      last = await this.page.screenshot();
      return !isBusy && last.equals(before) && last;
    });
    keep(name, picture);
    return picture;
  }
}

/** The most by which any colour of any pixel differs between two PNGs, out of 255. */
export function difference(one, other) {
  const [a, b] = [one, other].map(picture => PNG.sync.read(picture).data);
  return a.length === b.length ? a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0) : 255;
}

/** With SHOTS set to a folder, the tests leave their pictures there. */
export function keep(name, picture) {
  if (process.env.SHOTS) fs.writeFileSync(path.join(process.env.SHOTS, `${name}.png`), picture);
}
