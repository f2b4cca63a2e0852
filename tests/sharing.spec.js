// Files and links carry an analysis to another browser, and format 1 always opens.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { App, example, expect, test as base } from "./support/app.js";
import { expectShown, newTab, numbers, press, save, share, trials } from "./support/keeping.js";

const formatOne = (name) => fs.readFileSync(`tests/format-1/${name}`, "utf8");

/** `colleague` has a browser of their own, which has never seen the page. */
const test = base.extend({
  colleague: async ({ app, browser }, use) => {
    const page = await browser.newPage();
    await use(new App(page, app.url));
    await page.close();
  },
});

test("a saved file gives another browser the same analysis and numbers", async ({ app, page, colleague }) => {
  await app.open("analysis.json", formatOne("analysis.json"));
  await page.getByRole("radio", { name: "Worse" }).check();
  const file = await save(app);
  expect(JSON.parse(file).outcomes[0].model.better).toBe("lower");
  await colleague.page.goto(app.url);
  await colleague.open("saved.json", file);
  expect(await numbers(colleague)).toEqual(await numbers(app));
  expect(await save(colleague)).toBe(file);
});

test("a newer file is refused as such", async ({ app, page }) => {
  await app.analyse(trials("Alpha"));
  await app.open("newer.json", '{"format": 2, "reviews": []}');
  await expect(page.getByRole("alert")).toContainText("saved by a newer Upsilon");
  await expectShown(app, "Alpha");
});

test("a link says that it holds the data, and gives the same view and numbers", async ({ app, page, context, colleague }) => {
  await app.analyse(example("depression"), { better: "higher", margin: 0.1 });
  await app.go("Ranking");
  await context.grantPermissions(["clipboard-read"]);
  await press(app, "Share");
  await expect(page.getByRole("dialog")).toContainText("The link contains your data");
  await app.expectAccessible();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("dialog")).toContainText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  expect(link.split("#")[0]).toBe(app.url);
  expect(link.length).toBeLessThan(example("depression").length);

  await colleague.page.goto(link);
  await expect(colleague.page).toHaveURL(`${app.url}#ranking`);
  expect(await numbers(colleague)).toEqual(await numbers(app));
  await colleague.page.getByRole("radio", { name: "Fixed", exact: true }).check();
  await colleague.page.reload();
  expect((await colleague.results()).tau).toBeNull();
});

test("a link that is cut short says so, and changes nothing", async ({ app, page }) => {
  const link = await share(app);
  await app.analyse(trials("Alpha"));
  await page.goto(link.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expectShown(app, "Alpha");
});

test("an analysis too large for a link is offered as a file", async ({ app, page }) => {
  const noise = (n) => createHash("sha512").update(String(n)).digest("hex");
  const name = Array.from({ length: 500 }, (_, n) => noise(n)).join("\n");
  const outcomes = [{ table: trials("Alpha") }, { table: name }];
  await app.open("large.json", JSON.stringify({ format: 1, outcomes }));
  await press(app, "Share");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("too large for a link");
  await expect(dialog.getByRole("textbox")).toHaveCount(0);
  const file = await app.download(dialog.getByRole("button", { name: "Save as a file" }));
  expect(JSON.parse(file).outcomes).toMatchObject(outcomes);
});

const OLD_WAYS_IN = {
  file: async (app) => {
    await app.open("analysis.json", formatOne("analysis.json"));
    await app.page.getByRole("combobox", { name: "Outcome", exact: true }).selectOption("Pain (0–10)");
    return app;
  },
  link: (app) => newTab(app, app.url + formatOne("link.txt").trim()),
  "browser's storage": async (app) => {
    await app.page.evaluate(({ local, session }) => {
      Object.assign(localStorage, local);
      Object.assign(sessionStorage, session);
    }, JSON.parse(formatOne("storage.json")));
    await app.page.reload();
    const fresh = await newTab(app);
    expect(JSON.parse(await save(fresh))).toEqual(JSON.parse(formatOne("analysis.json")));
    return app;
  },
};

for (const [way, open] of Object.entries(OLD_WAYS_IN)) {
  test(`a format-1 ${way} opens`, async ({ app }) => {
    const tab = await open(app);
    await expectShown(tab, "Drug A");
    expect(JSON.parse(await save(tab))).toEqual(JSON.parse(formatOne("analysis.json")));
    // Two trials, each with a difference of −1.5 and a variance of 0.08.
    const [{ mean, sd }] = (await tab.results()).effects;
    expect(Math.abs(mean + 1.5)).toBeLessThan(0.01);
    expect(Math.abs(sd - 0.2)).toBeLessThan(0.01);
  });
}
