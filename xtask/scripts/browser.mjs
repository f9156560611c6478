// node browser.mjs CHROMIUM FOLDER CASE...
// Saves a screenshot of each FOLDER/CASE/canvas.html, then checks the page FOLDER/report/index.html.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, folder, ...cases] = process.argv.slice(2);
const server = createServer(async (request, response) => {
  const path = join(folder, new URL(request.url, "http://localhost").pathname);
  const body = await readFile(path).catch(() => null);
  const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)] ?? "text/plain";
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
try {
  for (const name of cases) await screenshot(name);
  await checkReport();
} finally {
  await browser.close();
  server.close();
}

async function screenshot(name) {
  const page = await browser.newPage();
  page.on("console", (message) => message.text().includes("INVALID") && console.error(`${name}: ${message.text()}`));
  const failed = new Promise((_, fail) => page.on("pageerror", (error) => fail(new Error(`${name}: ${error}`))));
  const shoot = async () => {
    await page.goto(`http://127.0.0.1:${server.address().port}/${name}/canvas.html`);
    await page.locator("#drawn").screenshot({ path: join(folder, name, "canvas.png"), timeout: 120_000 });
  };
  await Promise.race([failed, shoot()]);
  await page.close();
}

// The report holds `right.frag`, which agrees, and a shader with markup in its name and text, which does not.
async function checkReport() {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1400 } });
  await page.goto(pathToFileURL(join(folder, "report/index.html")).href);
  const headings = await page.locator("section h2").allInnerTexts();
  assert.deepEqual(headings, ["<b>wrong.frag fails", "right.frag agrees"]);
  assert.equal(await page.locator("script").count(), 0);
  await page.getByText("Source and translation").first().click();
  assert.ok(await page.locator("pre", { hasText: "</pre><script>" }).first().isVisible());
  const widths = await page.locator("img").evaluateAll((images) =>
    Promise.all(images.map((image) => ((image.loading = "eager"), image.decode().then(() => image.naturalWidth)))),
  );
  assert.ok(widths.length > 12 && widths.every((width) => width > 0));
  await page.screenshot({ path: join(folder, "report.png"), fullPage: true });
}
