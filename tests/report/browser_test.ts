// Runs when CHROMIUM names the browser, as .ci/run does. SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { boolean, define, exclude, inPartition, integer, number, oneOf, open } from "../../mod.ts";
import { renderReport } from "../../src/project.ts";
import { project } from "../support/project.ts";
import { reportOf } from "../support/reports.ts";

const executablePath = Deno.env.get("CHROMIUM");
const strict = { allowGaps: false, allowOverlaps: false };
const signup = (target) =>
  define(target, {
    inputs: {
      age: integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] }, ...strict }),
      account: oneOf(["personal", "business"]),
      notify: boolean(),
      logger: exclude("Only receives messages"),
    },
    combinations: {
      inputs: ["age", "account", "notify"],
      forbid: [{
        when: { age: inPartition("minor"), account: "business" },
        because: "Minors cannot open one",
      }],
    },
  });
const CALLS = [[0, "personal", false], [17, "personal", false], [119, "business", true], [
  120,
  "personal",
  true,
]]
  .map(([age, account, notify]) => ({ age, account, notify, kilos: 2.5 + age, label: "a" }));

Deno.test({
  name: "the HTML report works in Chromium",
  ignore: !executablePath,
  sanitizeResources: false,
  sanitizeOps: false,
}, async (t) => {
  const { chromium } = await import("npm:playwright-core@1");
  const quiet = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const browser = await chromium.launch({ executablePath, args: quiet });
  using p = project();
  const context = await browser.newContext({
    viewport: { width: 1180, height: 760 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const page = await context.newPage();
  const events = [];
  page.on("request", (request) => request.url().startsWith("file:") || events.push(request.url()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => (events.push("dialog"), dialog.dismiss()));
  const show = async (contracts) => {
    p.write({ "report.html": renderReport(await reportOf(contracts, "full-v1", CALLS), "html") });
    await page.goto(pathToFileURL(p.path("report.html")).href);
  };
  try {
    await t.step("shows states without colour, in light and dark, and copies a call", async () => {
      const kilos = number(open(0), 200, {
        partitions: { parcel: [open(0), 30], freight: [open(30), 200] },
        ...strict,
      });
      await show([
        signup("signup.ts:register"),
        define("shipping.ts:quote", { inputs: { kilos } }),
      ]);
      const glyphs = await page.locator(".pairs i").allTextContents();
      assert.deepEqual([glyphs.length, new Set(glyphs)], [12, new Set(["✓", "✕", "–"])]);
      const backgrounds = new Set();
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
        if (Deno.env.get("SCREENSHOTS")) {
          await page.screenshot({
            path: `${Deno.env.get("SCREENSHOTS")}/report-${colorScheme}.png`,
          });
        }
      }
      assert.equal(backgrounds.size, 2);
      await page.locator(".call button").first().click();
      await page.getByText("Copied").waitFor();
      assert.match(await page.evaluate("navigator.clipboard.readText()"), /^register\(\d+, "/);
      await page.getByText("Copied").waitFor({ state: "detached" });
    });
    await t.step("searches 1,000 targets from the keyboard, and keeps markup as text", async () => {
      const hostile = `"><img src=x onerror=alert(1)></script>`;
      await show([
        ...Array.from({ length: 1000 }, (_, at) => signup(`m${at}.ts:f`)),
        define("x.ts:f", { inputs: { label: oneOf([hostile]) } }),
      ]);
      await page.getByText("1001 of 1001").waitFor();
      await page.keyboard.type("/m777.");
      await page.getByText("1 of 1001", { exact: true }).waitFor();
      assert.equal(await page.locator(".entry:visible").count(), 1);
      await page.keyboard.press("Enter");
      await page.keyboard.press("Enter");
      assert.equal(await page.locator(".entry[open]:visible h2").textContent(), "m777.ts:f");
      assert.equal(new URL(page.url()).hash, "#m777.ts:f?q=m777.");
      await page.fill("#search", "x.ts");
      await page.locator(".entry:visible", { hasText: "x.ts:f" }).click();
      assert.equal(await page.locator("img").count(), 0);
    });
    await t.step("a link opens a packed section, and Back restores the search", async () => {
      await page.fill("#search", "m99");
      await page.getByText("11 of 1001").waitFor();
      await page.evaluate(`location.hash = "#m998.ts:f"`);
      await page.locator(`[id="m998.ts:f"][open]`).waitFor();
      assert.equal(await page.inputValue("#search"), "");
      await page.goBack();
      await page.getByText("11 of 1001").waitFor();
      await page.reload();
      await page.getByText("11 of 1001").waitFor();
      assert.deepEqual([
        await page.inputValue("#search"),
        await page.locator(".entry:visible").count(),
      ], ["m99", 11]);
    });
    await t.step("hides complete targets, names tests in text, and fits 400 px", async () => {
      await page.setViewportSize({ width: 400, height: 800 });
      await show([
        signup("src/accounts/signup_with_a_long_name.ts:register"),
        define("done.ts:f", { inputs: { label: oneOf(["a"]) } }),
        define("spaces.ts:f", { inputs: { label: oneOf(["a   b"]) } }),
      ]);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 400);
      assert.ok((await page.locator(".entry h2").first().boundingBox()).width > 200);
      assert.match(await page.locator(".start").innerText(), /label="a {3}b"/);
      await page.getByText("Exercised, and by which test first").first().press("Enter");
      await page.getByText("passed", { exact: true }).first().waitFor();
      await page.getByLabel("Hide complete").check();
      await page.getByText("2 of 3").waitFor();
      assert.equal(await page.locator(`[id="done.ts:f"]`).isVisible(), false);
    });
    assert.deepEqual(events, []);
  } finally {
    await browser.close();
  }
});
