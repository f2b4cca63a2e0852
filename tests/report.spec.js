// Handing in: the exports of each card, and the Report section's files.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { strFromU8, unzipSync } from "fflate";
import { example, expect, test } from "./support/app.js";

const AWKWARD = `study,treatment,events,n
S1,Placebo,5,50
S1,=1+1,12,50
S2,Placebo,6,60
S2,<img src=x onerror=alert(1)>,15,60
`;

/** The width in pixels and the dots per inch. */
function measure(png) {
  const bytes = Buffer.from(png);
  return [bytes.readUInt32BE(16), Math.round(bytes.readUInt32BE(bytes.indexOf("pHYs") + 4) * 0.0254)];
}

test("a card's figure stands alone, and its table keeps names as text", async ({ app, page, context }) => {
  await app.analyse(AWKWARD, { better: "higher", effects: "fixed" });
  await app.done();
  const forest = app.card(/against Placebo/);
  const press = (card, name) => app.download(card.getByRole("button", { name, exact: true }));
  const svg = (await press(forest, "SVG")).toString();
  const printed = await page.evaluate((text) => {
    const labels = new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("text");
    return [...labels].map((label) => label.textContent.trim()).join(" ");
  }, svg);
  for (const words of ["Outcome: Outcome", "Odds ratio", "fixed-effect", "Higher is better", "95% credible", "<img src=x"]) {
    expect(printed).toContain(words);
  }
  expect(measure(await press(forest, "PNG"))).toEqual([2350, 300]);
  expect((await press(forest, "CSV")).toString()).toMatch(/^'=1\+1,Placebo,\d/m);

  await context.grantPermissions(["clipboard-read"]);
  await app.card(/League table/).getByRole("button", { name: "Copy" }).click();
  const [html, text] = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return Promise.all(["text/html", "text/plain"].map(async (type) => (await item.getType(type)).text()));
  });
  expect(html).toMatch(/<table.*>'=1\+1<\/td>.*Column against row/s);
  expect(html).not.toContain("<img");
  expect(text.split(/[\t\n]/).filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
});

test("the archive holds the numbers on screen, and a report that opens by itself", async ({ app, page, context }, info) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  const outcome = {
    name: "Quit",
    table: example("smoking"),
    model: { better: "higher", draws: 500 },
    scenarios: [{ name: "One true effect", model: { effects: "fixed" } }],
  };
  await app.open("analysis.json", JSON.stringify({ format: 1, outcomes: [outcome] }));
  await app.go("Report");
  const shown = await app.results();
  await expect(app.card("Methods")).toContainText("4 chains of 500 draws");
  await app.expectAccessible();
  expect(asked.filter((url) => url.includes("documents_bg"))).toEqual([]);

  const files = unzipSync(await app.download("Archive (zip)"));
  await expect(app.card("Hand in")).toContainText("Downloaded quit-archive.zip");
  expect(JSON.parse(strFromU8(files["results.json"])).effects).toEqual(shown.effects);
  expect(measure(files["figures/figure-01-evidence-network.png"])).toEqual([2350, 300]);
  expect(measure(unzipSync(files["report.docx"])["word/media/image1.png"])).toEqual([2350, 300]);
  expect(strFromU8(unzipSync(files["tables.xlsx"])["xl/workbook.xml"])).toContain("League table");
  expect(strFromU8(files["scripts/jags/model.txt"])).toContain("dbin");

  const path = info.outputPath("report.html");
  fs.writeFileSync(path, files["report.html"]);
  const report = await context.newPage();
  const loaded = [];
  report.on("request", (request) => loaded.push(request.url()));
  await report.goto(pathToFileURL(path).href);
  for (const name of ["Data", "Network", "Methods", "Results", "Consistency", "Scenarios", "PRISMA-NMA items", "References"]) {
    await expect(report.getByRole("heading", { name: new RegExp(`^[\\d.]+ ${name}$`) })).toBeVisible();
  }
  await expect(report.getByRole("main")).toContainText("One true effect");
  expect(loaded).toHaveLength(1);
  await report.setViewportSize({ width: 360, height: 700 });
  expect(await report.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page: report }).exclude("svg").analyze()).violations.map(({ id }) => id)).toEqual([]);
});

test("the scripts follow the model on screen, and say when Stan is not offered", async ({ app }) => {
  await app.go("Report");
  expect(Object.keys(unzipSync(await app.download("JAGS and Stan scripts")))).toContain("stan/nma.stan");
  await app.analyse(example("smoking"), { consistency: "ume", draws: 200 });
  await app.done();
  await app.go("Report");
  await expect(app.card("Scripts for an assessor")).toContainText("Stan");
  const files = Object.keys(unzipSync(await app.download("JAGS script")));
  expect(files).toContain("jags/model.txt");
  expect(files.filter((path) => path.startsWith("stan"))).toEqual([]);
});

test("a report can be cancelled, and says which outcome stops it", async ({ app, page }) => {
  await app.go("Report");
  const card = app.card("Hand in");
  const samplers = page.workers()[0].url();
  const writers = () => page.workers().filter((worker) => worker.url() !== samplers).length;
  await card.getByRole("button", { name: "Word report" }).click();
  await expect(card).toContainText("Stopped smoking: ");
  expect(writers()).toBe(1);
  await card.getByRole("button", { name: "Cancel" }).click();
  await expect(card.getByRole("progressbar")).toBeHidden();
  await expect.poll(writers).toBe(0);

  const outcomes = [
    { name: "Good", table: example("copd") },
    { name: "Bad", table: "study,treatment,events,n\nA,X,5,4\nA,Y,1,4" },
  ];
  await app.open("analysis.json", JSON.stringify({ format: 1, outcomes }));
  await app.go("Report");
  await card.getByRole("button", { name: "HTML report" }).click();
  await expect(card.getByRole("alert")).toContainText("“Bad” cannot be fitted");
});
