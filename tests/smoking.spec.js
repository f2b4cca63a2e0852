// One analysis from end to end, against a long JAGS run of the same model.
import fs from "node:fs";
import { example, expect, test } from "./support/app.js";

const expected = JSON.parse(fs.readFileSync("crates/engine/tests/cases/smoking-defaults.json", "utf8"));

/** Both runs are about equally precise, so this is some four combined standard errors. */
function expectClose(ours, theirs) {
  for (const key of ["mean", "sd", "q025", "median", "q975"]) {
    expect(Math.abs(ours[key] - theirs[key]), key).toBeLessThan(7 * theirs[`mcse_${key}`]);
  }
}

const pair = (list, { treatment, versus }) => list.find((e) => e.treatment === treatment && e.versus === versus);

test("the smoking table gives the reference figures", async ({ app, page }) => {
  await app.open("smoking.csv", example("smoking"));
  await app.done();
  await expect(app.card("League table")).toContainText("if the column's treatment is higher");
  await page.getByRole("radio", { name: "Better" }).check();
  const results = await app.results();

  expect(results.model.better).toBe("higher");
  for (const effect of expected.effects) expectClose(pair(results.effects, effect), effect);
  expectClose(results.tau, expected.tau);
  for (const upsilon of expected.superiority) {
    expect(Math.abs(pair(results.superiority, upsilon).probability - upsilon.probability)).toBeLessThan(0.02);
  }
  expect(Math.abs(results.fit.dic - expected.fit.dic)).toBeLessThan(1);

  const individual = pair(results.effects, expected.effects[0]);
  const overSelfHelp = pair(results.superiority, { treatment: "Individual counselling", versus: "Self-help" });
  await expect(app.card("Evidence network").locator("svg")).toContainText("7,231 people");
  await expect(app.card("Trace of τ").locator("svg")).toContainText("Chain 4");
  await expect(app.card("League table").getByRole("table")).toContainText(Math.exp(individual.median).toFixed(2));
  await expect(app.card("Superiority index υ")).toContainText(overSelfHelp.probability.toFixed(3));
});

test("the draws are those behind the results", async ({ app }) => {
  const results = await app.results();
  const [header, ...rows] = (await app.download("Download draws (CSV)")).toString().trim().split("\n");
  expect(header).toBe("chain,draw,d[Group counselling],d[Individual counselling],d[Self-help],tau");
  expect(rows).toHaveLength(results.model.chains * results.sampling.draws);
  const mean = rows.reduce((sum, row) => sum + Number(row.split(",").at(-1)), 0) / rows.length;
  expect(mean).toBeCloseTo(results.tau.mean, 6);
});

test("a margin or direction needs no new draws", async ({ app, page }) => {
  const before = await app.results();
  await page.getByRole("textbox", { name: "Margin for υ" }).fill("2");
  await page.keyboard.press("Enter");
  const after = await app.results();
  const individual = expected.effects[0];
  expect(after.model.margin).toBeCloseTo(Math.log(2), 12);
  expect(after.timing).toEqual(before.timing);
  expect(after.effects).toEqual(before.effects);
  expect(pair(after.superiority, individual).probability).toBeCloseTo(0.73, 1);

  await page.getByRole("radio", { name: "Worse" }).check();
  const reversed = await app.results();
  expect(reversed.timing).toEqual(before.timing);
  expect(reversed.ranks[0].sucra).toBeCloseTo(1 - before.ranks[0].sucra, 9);
  await expect(page.getByRole("textbox", { name: "Margin for υ" })).toHaveValue("0.5");
});

test("fixed stands beside random, as TSD 4 has them", async ({ app }) => {
  await app.go("Checks", "Fit");
  const card = app.card("Model fit");
  await expect(card.getByRole("row", { name: /Fixed effect/ })).toContainText(/26[678]\.\d/);
  await expect(card.getByRole("row", { name: /Random effects/ })).toContainText(/5[34]\.\d/);
  await expect(card).toContainText("Random effects describe the data clearly better");
});

test("a league cell leads to its pair, and Back returns", async ({ app, page }) => {
  await app.card("League table").getByRole("link").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/It is shown that Individual counselling is better than No contact/)).toBeVisible();
  await page.getByRole("combobox", { name: "Against" }).selectOption("Self-help");
  await expect(page.getByText(/It is not shown that Individual counselling is better than Self-help/)).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Against" })).toHaveValue("No contact");
  await page.goBack();
  await expect(app.card("Evidence network")).toBeVisible();
});

test("the arrow keys reach every reference", async ({ app, page }) => {
  for (const name of ["Individual counselling", "Group counselling"]) {
    await page.getByRole("combobox", { name: "Compare with" }).press("ArrowUp");
    expect((await app.results()).model.reference).toBe(name);
  }
});
