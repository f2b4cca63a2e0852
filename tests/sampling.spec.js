// Long fits, cancelled fits, capped fits and crashes.
import { example, expect, test } from "./support/app.js";

/** Far longer than any test. */
const ENDLESS = { draws: 500_000, thin: 200 };

test("a long fit shows provisional estimates, and can be cancelled", async ({ app, page }) => {
  await app.analyse(example("copd"), ENDLESS);
  await expect(app.status).toContainText("Provisional");
  await expect(app.card("League table")).toContainText("Placebo");
  await expect(page.getByRole("progressbar", { name: "Sampling" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(app.status).toHaveText("Cancelled");
  await expect(page.getByText("The results shown are provisional.")).toBeVisible();
  await page.getByRole("button", { name: "Fit again" }).click();
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
});

test("an edit overtakes a long fit, in the same worker", async ({ app, page }) => {
  const [worker] = page.workers();
  await app.analyse(example("copd"), ENDLESS);
  await expect(app.status).toContainText("Provisional");
  await app.analyse(example("warfarin"));
  expect((await app.results()).treatments).toContain("Warfarin");
  expect(page.workers()).toContain(worker);
});

test("a fit that reaches its cap says so, and goes on if asked", async ({ app, page }) => {
  await app.analyse(example("smoking"), { max_draws: 1500 });
  expect((await app.results()).sampling).toEqual({ draws: 1500, stop: "capped" });
  await page.getByRole("button", { name: "Go on sampling" }).click();
  expect((await app.results()).sampling.draws).toBeGreaterThan(1500);
});

test("a seed repeats a run", async ({ app, page }) => {
  const first = await app.results();
  await page.locator("summary", { hasText: "Sampling" }).click();
  const seeded = async (seed) => {
    await page.getByRole("textbox", { name: "Seed" }).fill(String(seed));
    await page.keyboard.press("Enter");
    return (await app.results()).effects;
  };
  expect(await seeded(first.model.seed + 1)).not.toEqual(first.effects);
  expect(await seeded(first.model.seed)).toEqual(first.effects);
});

const CRASHES = {
  "a panic": () => queueMicrotask(() => self.dispatchEvent(new MessageEvent("message", { data: "nonsense" }))),
  "an exception": () => void Promise.reject(new RangeError("out of memory")),
};

for (const [cause, crash] of Object.entries(CRASHES)) {
  test(`a worker lost to ${cause} is reported and replaced`, async ({ app, page }) => {
    const before = await app.results();
    // The worker may be gone before it can answer.
    await Promise.allSettled([page.workers()[0].evaluate(crash)]);
    await expect(page.getByRole("alert")).toContainText("crashed");
    await expect(app.status).not.toContainText("Done");
    await page.getByRole("button", { name: "Fit again" }).click();
    expect((await app.results()).effects).toEqual(before.effects);
    app.errors = app.errors.filter((error) => !/out of memory|unreachable/.test(error));
  });
}
