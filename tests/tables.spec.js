// The ways in for a table, and what happens when it is faulty.
import { example, expect, test } from "./support/app.js";

const FAULTS = [
  ["a missing column", "study,treatment,events\nOak,A,1\nOak,B,2", /\bn\b/],
  ["events above n", "study,treatment,events,n\nOak,A,10,30\nOak,B,31,30", /Row 3.*31.*30/],
  ["a disconnected network", "study,treatment,events,n\nOak,A,1,9\nOak,B,2,9\nElm,C,1,9\nElm,D,2,9", /disconnected.*C and D/],
];

test("a faulty table is named, and the old results are dimmed", async ({ app, page }) => {
  for (const [fault, table, message] of FAULTS) {
    await test.step(fault, async () => {
      await app.open("faulty.csv", table);
      await expect(page).toHaveURL(/#data/);
      await expect(app.status).toHaveText("Not fitted");
      await app.go("Overview");
      await expect(page.getByRole("alert")).toContainText(message);
      await expect(page.locator(".stale").getByRole("region", { name: "League table" })).toBeVisible();
      await expect(page.getByRole("button", { name: "Download results (JSON)" })).toHaveCount(0);
    });
  }
});

test("a damaged analysis changes nothing", async ({ app, page }) => {
  await app.open("damaged.json", '{"format": 1, "outcomes": [');
  await expect(page.getByRole("alert")).toContainText("the file ends too soon");
  expect((await app.results()).treatments).toContain("Self-help");
});

test("a table can be dropped", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "trials.csv"));
    return data;
  }, example("warfarin"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(app.card("League table")).toContainText("Warfarin");
});

test("a pasted table inherits nothing from the last", async ({ app, page }) => {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, example("copd"));
  const { model, treatments } = await app.results();
  expect(treatments).toContain("Placebo");
  expect(model.better).toBeNull();
});

test("a name stays text in every view", async ({ app, page }) => {
  const name = "<b id=planted>A & B</b>";
  await app.analyse(`study,treatment,events,n\n1,${name},20,99\n1,=1+1,40,99\n2,${name},25,99\n2,=1+1,35,99`);
  await expect(app.card("Evidence network").locator("svg")).toContainText("A & B");
  const csv = await app.download(app.card("League table").getByRole("button", { name: "CSV" }));
  expect(csv.toString()).not.toMatch(/(^|,)=1\+1/m);
  await app.visitEveryPage(() => expect(page.locator("#planted")).toHaveCount(0));
});

test("a number that cannot be used is refused at its box", async ({ app, page }) => {
  await page.getByRole("textbox", { name: "Margin for υ" }).fill("-2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("A ratio is above 0.");
  expect((await app.results()).model.margin).toBe(0);
});
