import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import type { Browser } from "playwright-core";
import { charade, charadeJson, FIXTURE, scratchFolder } from "../support/charade.ts";
import { harFile, jsonEntry, manyRoutes } from "../support/har-file.ts";
import { launchChromium } from "./chromium.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** `trouble` collects script errors, policy violations, dialogs and every request but the page's own. */
async function openReport(source: string, options = {}) {
  const file = join(scratchFolder(), "report.html");
  const { stdout, stderr } = charade(["manifest", source, "--rules", "all", "--format", "html"]);
  expect(stderr).toBe("");
  writeFileSync(file, stdout);
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...options });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  return { page, trouble, source: stdout };
}

const focusedText = (page) => page.evaluate(() => document.activeElement.textContent);

test("it shows the whole manifest, and loads nothing", async () => {
  const { tools, excluded } = charadeJson(["manifest", FIXTURE, "--rules", "all"]).result;
  const { page, trouble } = await openReport(FIXTURE);
  expect(await page.locator(".tool").count()).toBe(tools.length);
  expect(await page.locator("#excluded li").count()).toBe(excluded.length);
  expect(await page.locator("#credentials").textContent()).toMatch(/cookie|authorization/);
  const painted = (plot) => plot.getContext("2d").getImageData(0, 0, plot.width, plot.height).data.some(Boolean);
  await page.waitForFunction(painted, await page.locator("#plot").elementHandle());
  expect(trouble).toEqual([]);
});

test("the keyboard finds a route by a folded value, and opens it", async () => {
  const { page } = await openReport(FIXTURE);
  await page.keyboard.press("/");
  await page.keyboard.type("GET folders general");
  expect(await page.locator(".tool:visible").count()).toBe(1);
  const stops = await page.locator("#tree summary:visible").count();
  for (let stop = 0; stop < stops; stop++) await page.keyboard.press("ArrowDown");
  expect(await focusedText(page)).toContain("/api/folders/{uid}");
  await page.keyboard.press("ArrowRight");
  expect(await page.locator(".tool[open] dl").textContent()).toMatch(/\{uid\}\s+[a-z-]+: .*general/s);
});

test("the timeline steps through the calls in time order, and leads to their tools", async () => {
  const at = (second, path) => ({ ...jsonEntry("GET", path, {}), startedDateTime: `2026-01-01T00:00:0${second}Z` });
  const { page } = await openReport(harFile([at(9, "/last"), at(1, "/first")]));
  await page.fill("#search", "first");
  await page.locator("#scrub").press("End");
  expect(await page.locator("#calls [aria-current]").textContent()).toBe("8.0 sGET/last200");
  await page.locator("#calls [aria-current] a").press("Enter");
  expect(await focusedText(page)).toContain("/last");
});

test("recorded text stays text", async () => {
  const hostile = `</script><!--<script>alert(1)</script>"'><img src=x onerror=alert(2)>\u001b[2J\u202e`;
  const escaped = encodeURIComponent(hostile);
  const sent = jsonEntry("GET", `/api/uid/${escaped}?${escaped}=1`, { [hostile]: hostile });
  const headers = [{ name: "Cookie", value: `session<img src=x onerror=alert(3)>=${"s3cr3t".repeat(5)}` }];
  const { page, trouble, source } = await openReport(
    harFile([
      { ...sent, request: { ...sent.request, headers } },
      jsonEntry("GET", `/'onfocus='alert(4)/${escaped}`, {}),
    ]),
  );
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
  expect(await page.locator("#tree").textContent()).toContain(hostile.slice(0, hostile.indexOf("\u001b")));
  expect(await page.locator("img, [onfocus], [onerror]").count()).toBe(0);
  expect(await page.locator("#calls li").count()).toBe(2);
  expect(["\u001b", "\u202e", "s3cr3t"].filter((text) => source.includes(text))).toEqual([]);
  expect(trouble).toEqual([]);
});

test("its policy refuses any other script", async () => {
  const { page } = await openReport(FIXTURE);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow();
  expect(await page.title()).not.toBe("ran");
});

test("it follows the colour scheme, and fits a narrow screen with everything open", async () => {
  const { page } = await openReport(FIXTURE, { viewport: { width: 340, height: 700 }, colorScheme: "light" });
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await red()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await red()).toBeLessThan(50);
  const width = await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    return document.documentElement.scrollWidth;
  });
  expect(width).toBe(340);
});

test("5,000 tools can all be searched", async () => {
  const { page, trouble } = await openReport(harFile(manyRoutes(5000)));
  await page.fill("#search", "/route4999");
  expect(await page.locator("#matches").textContent()).toBe("1 of 5000");
  expect(trouble).toEqual([]);
});

test("an empty recording gives a page that says so", async () => {
  const { page, trouble } = await openReport(harFile([]));
  expect(await page.locator("#routes").textContent()).toContain("No route answered with JSON");
  expect(trouble).toEqual([]);
});
