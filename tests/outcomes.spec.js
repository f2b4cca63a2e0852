// One table of each form, and the controls that depend on the kind of data.
import { example, expect, test } from "./support/app.js";

/** Two like trials of B against A, with a fixed effect whose value can be worked out by hand. */
const twice = (header, ...rows) => [header, ...[1, 2].flatMap((n) => rows.map((row) => `T${n},${row}`))].join("\n");

const FORMS = [
  ["binary", twice("study,treatment,events,n", "A,200,1000", "B,400,1000"), "odds ratio", Math.log(8 / 3)],
  [
    "timed",
    twice("study,treatment,events,n,time", "A,200,1000,2", "B,400,1000,2"),
    "hazard ratio",
    Math.log(Math.log(0.6) / Math.log(0.8)),
  ],
  ["rate", twice("study,treatment,events,exposure", "A,200,500", "B,300,250"), "rate ratio", Math.log(3)],
  ["continuous", twice("study,treatment,mean,sd,n", "A,10,2,100", "B,8.5,2,100"), "mean difference", -1.5],
  ["standard errors", twice("study,treatment,mean,se", "A,10,0.2", "B,12,0.2"), "mean difference", 2],
  ["contrast", twice("study,treatment,diff,se", "A,,", "B,0.7,0.1"), "difference", 0.7],
  ["pairwise", twice("study,treat1,treat2,TE,seTE", "A,B,0.4,0.1"), "difference", -0.4],
  [
    "mixed",
    "study,treatment,events,n,diff,se\nT1,A,200,1000,,\nT1,B,400,1000,,\nT2,A,,,,\nT2,B,,,0.981,0.1",
    "odds ratio",
    0.981,
  ],
  // The shares of a standard normal about cuts at 0 and 1, and of one that is higher by 1.
  ["ordered", twice("study,treatment,cat0,cat1,cat2", "A,500,341,159", "B,159,341,500"), "probit difference", 1],
];

test("a table of each form is fitted and worded by its measure", async ({ app }) => {
  for (const [form, table, measure, effect] of FORMS) {
    await test.step(form, async () => {
      await app.analyse(table, { effects: "fixed", reference: "A" });
      const [fitted] = (await app.results()).effects;
      expect([fitted.treatment, fitted.versus]).toEqual(["B", "A"]);
      expect(Math.abs(fitted.median - effect)).toBeLessThan(0.02);
      await expect(app.card("Against A")).toContainText(new RegExp(measure.split(" ")[0], "i"));
    });
  }
});

test("every example is fitted, with its credit", async ({ app, page }) => {
  const items = page.locator(".menu", { hasText: "Examples" }).locator(".menu-item");
  await expect(items).toHaveCount(8);
  for (const item of await items.all()) {
    await page.getByText("Examples", { exact: true }).click();
    await item.click();
    expect((await app.results()).sampling.stop).toBe("precise");
    await expect(page.getByText(/^Data: .*\d{4}/)).toBeVisible();
  }
});

test("only the measures that suit the table are offered", async ({ app, page }) => {
  const measure = page.getByRole("combobox", { name: "Measure" });
  await expect(measure.locator("option")).toHaveText(["Odds ratio", "Risk ratio", "Risk difference", "Hazard ratio"]);
  await app.open("parkinsons.csv", example("parkinsons"));
  await expect(measure.locator("option")).toHaveText(["Mean difference", "Standardised mean difference"]);
  await measure.selectOption("Standardised mean difference");
  expect((await app.results()).model.measure).toBe("smd");
});

test("priors can be preset, typed or taken from past reviews", async ({ app, page }) => {
  const choose = (name, option) => page.getByRole("combobox", { name }).selectOption(option);
  await page.getByText("Likelihood and other priors").click();
  await choose("Set of priors", "NICE TSD");
  expect((await app.results()).model.priors.tau).toEqual({ uniform: 5 });

  await choose("Prior for heterogeneity τ", "Half-Cauchy");
  await page.getByRole("textbox", { name: "Scale" }).fill("0.3");
  await page.keyboard.press("Enter");
  expect((await app.results()).model.priors.tau).toEqual({ half_cauchy: 0.3 });

  await choose("Prior for heterogeneity τ", "Empirical, from past reviews");
  await choose("Type of outcome", "All-cause mortality");
  await choose("Type of comparison", "Pharmacological vs placebo/control");
  expect((await app.results()).model.priors.tau).toEqual({ log_normal_variance: [-4.06, 1.45] });

  await choose("Measure", "Risk difference");
  await expect(page.getByRole("option", { name: /Empirical/ })).toHaveCount(0);
  expect((await app.results()).model.priors.tau).not.toHaveProperty("log_normal_variance");
});

test("a saved analysis shows each outcome and scenario", async ({ app, page }) => {
  const scenarios = [{ name: "Fixed effect", model: { effects: "fixed" } }];
  const outcomes = [
    { name: "Quitting", table: example("smoking"), scenarios },
    { name: "Strokes", table: example("warfarin") },
  ];
  await app.open("both.json", JSON.stringify({ format: 1, outcomes }));
  await page.getByRole("combobox", { name: "Scenario" }).selectOption("Fixed effect");
  expect((await app.results()).tau).toBeNull();
  await page.getByRole("combobox", { name: "Outcome" }).selectOption("Strokes");
  expect((await app.results()).model.measure).toBe("rate_ratio");
});
