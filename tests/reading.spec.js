// Reading results without the docs: a quick question, and a large network.
import { expect, test } from "./support/app.js";

const table = (rows) => ["study,treatment,events,n", ...rows].join("\n");
const SIX = table(
  ["AB", "AB", "AC", "AC", "BC", "BC"].flatMap((pair, trial) =>
    [...pair].map((name) => `Trial ${trial},${name},${(name === "A" ? 300 : 200) + trial},1000`),
  ),
);

test("a margin for a harm, typed before the direction, answers non-inferiority", async ({ app, page }) => {
  await app.analyse(SIX, { effects: "fixed" });
  await app.done();
  await expect(page.getByText(/For non-inferiority, give the worst acceptable value/)).toBeVisible();
  const margin = page.getByRole("textbox", { name: "Margin for υ" });
  await margin.fill("1.25");
  await margin.press("Enter");
  await page.getByRole("button", { name: "Worse", exact: true }).click();
  await expect(page.getByText("Are more events better or worse?")).toBeHidden();
  await expect(margin).toHaveValue("1.25");
  expect((await app.results()).model.margin).toBeCloseTo(-Math.log(1.25), 12);
  await page.goto(`${app.url}#comparisons/pair?treatment=C&versus=B`);
  await expect(page.getByText(/It is shown that C is non-inferior to B/)).toBeVisible();
});

test("a small network predicts a new trial for every pair", async ({ app }) => {
  await app.go("Comparisons");
  const decisions = app.card("Decisions on υ");
  await expect(decisions.getByRole("row")).toHaveCount(13);
  await expect(decisions.getByRole("cell", { name: "–", exact: true })).toHaveCount(0);
});

test("a large network folds its remarks on the table, and sorts its ranks", async ({ app, page }) => {
  const arms = (n) => [`S${n},Placebo,50,500`, `S${n},Drug ${n},${60 + 20 * n},500`, `S${n},Drug ${n},${61 + 20 * n},500`];
  await app.analyse(table(Array.from({ length: 10 }, (_, n) => arms(n)).flat()), { effects: "fixed", better: "higher" });
  await app.done();
  const remarks = page.getByText(/more than one arm of/).filter({ visible: true });
  await expect(remarks).toHaveCount(3);
  await page.getByText("7 more remarks on the table").click();
  await expect(remarks).toHaveCount(10);

  await app.go("Ranking");
  const ranks = app.card(/^Ranks$/);
  for (const first of ["Placebo", "Drug 9", "Placebo"]) {
    await ranks.getByRole("button", { name: "SUCRA" }).click();
    await expect(ranks.getByRole("rowheader").first()).toHaveText(first);
  }
  await app.expectAccessible();
});
