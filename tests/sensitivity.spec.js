// The Sensitivity section: the robustness grid, thresholds, scenarios, outcomes and absolute effects.
import { example, expect, test } from "./support/app.js";

const cells = (card, name) => card.getByRole("row").filter({ has: card.page().getByRole("rowheader", { name, exact: true }) }).getByRole("cell");
const upsilon = async (card, name) => Number((await cells(card, name).nth(1).innerText()).replace(">", ""));

async function runGrid(app) {
  await app.go("Sensitivity");
  await app.page.getByRole("button", { name: "Run the grid" }).click();
  await expect(app.card(/under each variation/)).toBeVisible({ timeout: 120_000 });
  return app.card("Robustness grid");
}

async function type(page, name, text) {
  await page.getByRole("textbox", { name }).fill(text);
  await page.keyboard.press("Enter");
}

test("individual counselling over self-help passes with a fixed effect, and fails with random effects", async ({ app, page }) => {
  const grid = await runGrid(app);
  await expect(page.locator(".findings")).toContainText(
    /Individual counselling over Self-help fails 0\.975 in the base case \(υ 0\.[78]\d\d\), but passes with a fixed effect/,
  );
  await page.getByRole("button", { name: "Show Individual counselling against Self-help" }).click();
  await expect(grid).toContainText("those of Individual counselling against Self-help");
  expect(await upsilon(grid, "Fixed effect")).toBeGreaterThan(0.975);
  expect(await upsilon(grid, "Base case")).toBeLessThan(0.9);
  await expect(grid.getByRole("rowheader", { name: /^Without \S+.* \d{4}/ })).toHaveCount(24);
  await app.expectAccessible();

  await grid.getByRole("button", { name: "Add scenario: Fixed effect" }).click();
  await page.getByRole("button", { name: "Compare scenarios" }).click();
  await expect(page.locator(".findings")).toContainText("but passes in “Fixed effect”");
  await page.getByRole("button", { name: "Show Fixed effect" }).click();
  expect((await app.results()).tau).toBeNull();
  await app.expectAccessible();
});

test("a removal that disconnects the network is reported as that", async ({ app, page }) => {
  const rows = ["AB", "BC", "CD"].flatMap((study) => [`${study},${study[0]},10,50`, `${study},${study[1]},20,50`]);
  await app.analyse(["study,treatment,events,n", ...rows].join("\n"), { effects: "fixed", reference: "A" });
  await app.done();
  const grid = await runGrid(app);
  await expect(page.locator(".findings")).toContainText("Without BC, the network is disconnected: nothing links C and D");
  await expect(cells(grid, "Without CD").nth(3)).toContainText("Leaves no study of D");
});

test("a grid can be stopped with its rows kept, and taken up again", async ({ app, page }) => {
  await app.analyse(example("depression"));
  await app.done();
  await app.go("Sensitivity");
  await page.getByRole("button", { name: "Run the grid" }).click();
  await expect(cells(app.card("Robustness grid"), "Fixed effect").first()).toContainText("(");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText(/^Stopped after [1-9]\d* of \d+ fits/)).toBeVisible();
  await expect(page.locator(".findings")).toContainText("so far");
  await page.getByRole("button", { name: "Go on" }).click();
  await expect(page.locator(".findings")).not.toContainText("so far", { timeout: 150_000 });
});

test("thresholds follow the direction of benefit", async ({ app, page }) => {
  await app.go("Sensitivity", "Thresholds");
  await expect(page.locator(".findings")).toContainText("Group counselling has the best mean effect");
  await expect(app.card("Thresholds by study")).toContainText("Individual");
  await app.expectAccessible();
  await page.getByRole("radio", { name: "Worse" }).check();
  await expect(page.locator(".findings")).toContainText("No contact has the best mean effect");
});

test("a scenario is edited alone, renamed, removed and put back", async ({ app, page }) => {
  await app.go("Sensitivity", "Scenarios");
  await page.getByRole("button", { name: "Add a scenario" }).click();
  await page.getByRole("radio", { name: "Fixed" }).check();
  await type(page, "Name of scenario 1", "Sceptic");
  await expect(cells(app.card("Scenarios compared"), "Sceptic").last()).toContainText("pass");
  await page.getByRole("button", { name: "Remove Sceptic" }).click();
  expect((await app.results()).model.effects).toBe("random");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("radio", { name: "Fixed" })).toBeChecked();
});

test("a second outcome fills the league table's other triangle", async ({ app, page }) => {
  const table = (name, events) => `study,treatment,events,n\n${name},A,2000,10000\n${name},B,${events},10000`;
  await app.analyse(table("T1", 4000), { effects: "fixed", better: "higher" });
  await app.go("Sensitivity", "Outcomes");
  await page.getByLabel("Add from a file").setInputFiles({ name: "Drop-out.csv", mimeType: "text/csv", buffer: Buffer.from(table("T1", 1000)) });
  await expect(page.getByRole("button", { name: "Show Drop-out" })).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("radio", { name: "Fixed" }).check();
  await page.getByRole("radio", { name: "Worse" }).check();
  const league = app.card("League table: Outcome (below) and Drop-out (above)");
  // The odds are 1/4 on A, and on B 2/3 and 1/9.
  await expect(cells(league, "B").first()).toContainText(/^0\.3[78]/);
  await expect(cells(league, "A").last()).toContainText(/^0\.44\d* \(0\.4/);
  await expect(cells(league, "A").last()).toHaveClass(/benefit/);
  await expect(app.card("Outcome and Drop-out, against A")).toContainText("Better on both: the bottom right");
  await app.expectAccessible();
});

test("a typed baseline gives absolute effects and joint draws, and is saved without a refit", async ({ app, page }) => {
  const before = await app.results();
  await app.go("Sensitivity", "Absolute effects");
  await expect(page.locator(".findings")).toContainText("model of the 19 No contact arms");
  await type(page, "Risk (%)", "150");
  await expect(page.getByRole("alert")).toContainText("below 100");
  await type(page, "Risk (%)", "10");
  await expect(page.locator(".findings")).toContainText("With No contact, the risk is 100 per 1,000.");
  await expect(app.card(/^1,000 people on Group counselling/)).toContainText("100 with the event either way");
  await app.expectAccessible();

  const [header, ...rows] = (await app.download("Download joint draws (CSV)")).toString().trim().split("\n").map((line) => line.split(","));
  expect(rows).toHaveLength(before.sampling.draws * before.model.chains);
  const [risk, effect] = ["risk[Self-help]", "d[Self-help]"].map((name) => Number(rows[7][header.indexOf(name)]));
  expect(risk / (1 - risk)).toBeCloseTo(Math.exp(effect) / 9, 9);
  expect((await app.results()).timing).toEqual(before.timing);

  await page.reload();
  await expect(page.getByRole("textbox", { name: "Risk (%)" })).toHaveValue("10");
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("Self-help");
  await app.done();
  await expect(page.locator(".findings")).toContainText("With No contact, the risk is 100 per 1,000.");
});
