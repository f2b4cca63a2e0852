// The Data section: the grid, and the choices about studies and treatments.
import fs from "node:fs";
import { example, expect, test } from "./support/app.js";

const input = (name) => fs.readFileSync(`crates/import/tests/inputs/${name}`);
const entry = (page) => page.getByRole("combobox", { name: /^Cell / });

/** A cell by its name in a spreadsheet, such as B3. The columns' heads and the rows' numbers come first. */
const cell = (page, name) =>
  page.locator(`[aria-rowindex="${Number(name.slice(1)) + 1}"] [aria-colindex="${name.charCodeAt(0) - 63}"]`);

async function type(page, text) {
  for (const piece of text.split(/([\t\n])/)) {
    if (piece === "\t" || piece === "\n") await page.keyboard.press(piece === "\t" ? "Tab" : "Enter");
    else await page.keyboard.type(piece);
  }
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

const tableText = async (app) => (await app.download(app.card("Table").getByRole("button", { name: "CSV" }).first())).toString().slice(1);

async function edit(app, table, model = {}) {
  await app.analyse(table, model);
  await app.go("Data");
}

test("the three trials, typed into an empty grid, give the example's results", async ({ app, page }) => {
  await app.open("three.csv", example("three-trials"));
  const expected = await app.results();
  await page.getByRole("button", { name: "New table" }).click();
  await expect(entry(page)).toBeFocused();
  await app.expectAccessible();
  await type(page, example("three-trials").replaceAll(",", "\t"));
  await expect(cell(page, "D7")).toHaveText("100");
  const { effects, treatments } = await app.results();
  expect(treatments).toEqual(["A", "B", "C"]);
  expect(effects).toEqual(expected.effects);
  await app.expectAccessible();
});

test("a template gives the headers, and a treatment is completed only when it is chosen", async ({ app, page }) => {
  await page.getByRole("button", { name: "New table" }).click();
  await page.getByRole("button", { name: /^Continuous/ }).click();
  await type(page, "One\tPlacebo\t1\t2\t30\nOne\tDrug plus diet\t2\t2\t30\nTwo\tpla");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["Placebo"]);
  await press(page, "ArrowDown", "Tab");
  await type(page, "1\t2\t40\nTwo\tDrug\t3\t2\t40\n");
  const { treatments, model } = await app.results();
  expect([treatments, model.measure]).toEqual([["Placebo", "Drug", "Drug plus diet"], "mean_difference"]);
});

test("blocks, rows and columns are edited, and every step is undone and redone", async ({ app, page }) => {
  const start = example("three-trials");
  await edit(app, start);
  await cell(page, "A8").click();
  await paste(page, "Study 4\tA\t5\t50\r\nStudy 4\tD\t9\t50\r\n");
  expect((await app.results()).treatments).toEqual(["A", "B", "C", "D"]);

  await cell(page, "C2").click();
  await press(page, "Shift+ArrowRight", "Shift+ArrowDown", "ControlOrMeta+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("20\t100\n40\t100\n");
  await press(page, "ArrowDown", "ArrowDown", "ControlOrMeta+v");
  await expect(cell(page, "C5")).toHaveText("40");
  await press(page, "F2");
  await type(page, "7");
  await press(page, "Escape", "F2", "Backspace");
  await type(page, "1\n");

  await cell(page, "A6").click();
  await cell(page, "A7").click({ modifiers: ["Shift"] });
  await cell(page, "A7").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete row" }).click();
  await cell(page, "C1").click();
  await page.getByRole("button", { name: "Insert column" }).click();
  await type(page, "year\n2001\n");
  await press(page, "ControlOrMeta+d");
  const end =
    "study,treatment,year,events,n\nStudy 1,A,2001,20,100\nStudy 1,B,2001,40,100\nStudy 2,A,,21,100\nStudy 2,C,,40,100\nStudy 4,A,,5,50\nStudy 4,D,,9,50\n";
  expect(await tableText(app)).toBe(end);

  await app.go("Overview", "Data");
  await cell(page, "A1").click();
  await press(page, ...Array(8).fill("ControlOrMeta+z"));
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await expect(entry(page)).toHaveAccessibleName("Cell A8, study");
  expect(await tableText(app)).toBe(start);
  await cell(page, "A1").click();
  await press(page, ...Array(8).fill("ControlOrMeta+y"));
  expect(await tableText(app)).toBe(end);

  await cell(page, "A1").click();
  await press(page, "Escape", "Tab");
  await expect(entry(page)).not.toBeFocused();
});

test("a table pasted over a longer one leaves none of its rows or its direction of benefit", async ({ app, page }) => {
  await app.go("Data");
  await cell(page, "A1").click();
  await paste(page, example("three-trials").replaceAll(",", "\t"));
  await expect(cell(page, "A2")).toHaveText("Study 1");
  const { treatments, model } = await app.results();
  expect([treatments, model.better]).toEqual([["A", "B", "C"], null]);
});

test("every problem shows at its cell, and is mended there or by excluding its study", async ({ app, page }) => {
  await app.open("faulty.csv", example("three-trials").replace("40,100", "140,100").replace("30,100", "NR,100"));
  await expect(app.card("2 problems")).toBeVisible();
  await expect(page.locator("[role=gridcell][aria-invalid]")).toHaveText(["140", "NR"]);
  await app.expectAccessible();
  await page.getByRole("button", { name: /140 events among 100 people/ }).click();
  await expect(entry(page)).toHaveAccessibleName("Cell C3, events");
  await expect(entry(page)).toHaveAccessibleDescription(/swapped/);
  await type(page, "40\n");
  await press(page, "F8");
  await expect(entry(page)).toHaveAccessibleName("Cell C6, events");
  await app.card("1 problem").getByRole("button", { name: "Exclude Study 3" }).click();
  await page.getByLabel("Reason for excluding Study 3").fill("Events not reported");
  await press(page, "Enter");
  expect((await app.results()).model.exclusion_reasons).toEqual({ "Study 3": "Events not reported" });
});

test("unknown headers lead to their roles", async ({ app, page }) => {
  await app.open("odd.csv", example("three-trials").replace(/.*/, "paper,regimen,cured,enrolled"));
  await page.getByRole("button", { name: /No column was found/ }).click();
  await expect(page.getByLabel("Role of paper")).toBeFocused();
  for (const [name, label] of Object.entries({ paper: "Study", regimen: "Treatment", cured: "Events", enrolled: "People (n)" })) {
    await page.getByLabel(`Role of ${name}`).selectOption({ label });
  }
  expect((await app.results()).treatments).toEqual(["A", "B", "C"]);
});

test("conversions are listed, and a correlation is assumed only when it is chosen", async ({ app, page }) => {
  await edit(app, input("ratio-with-interval.csv").toString());
  await expect(page.getByRole("list", { name: "Conversions" })).toContainText("HR 0.78 with 95% interval 0.61 to 0.99 gives log ratio -0.2485");
  await app.open("contrasts.csv", input("contrast-no-baseline-se.csv"));
  await expect(app.status).toHaveText("Not fitted");
  await page.getByRole("textbox", { name: "Assumed correlation" }).fill("0.5");
  await press(page, "Enter");
  expect((await app.results()).warnings.join()).toContain("assumed to correlate at 0.5");
});

test("a workbook opens at its table, and offers its other sheets", async ({ app, page }) => {
  await app.open("workbook.xlsx", input("workbook.xlsx"));
  const { effects } = await app.results();
  await page.getByLabel("Sheet", { exact: true }).selectOption({ index: 0 });
  await expect(page.getByRole("grid")).toContainText("About this workbook");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByLabel("Sheet", { exact: true })).toHaveJSProperty("selectedIndex", 1);
  expect((await app.results()).effects).toEqual(effects);
});

test("a disconnected network shows its parts, and one can be analysed", async ({ app, page }) => {
  await app.open("parts.csv", `${example("three-trials")}Study 4,X,1,10\nStudy 4,Y,4,10\n`);
  await expect(app.card("The network is in 2 parts")).toBeVisible();
  await app.go("Network");
  await expect(app.card("Evidence network").locator("svg")).toContainText("X");
  await expect(page.getByText("4 links rest on one study")).toBeVisible();
  await app.expectAccessible();
  await page.getByRole("button", { name: "Analyse this part: A, B and C" }).click();
  const { treatments, model } = await app.results();
  expect([treatments, model.exclude]).toEqual([["A", "B", "C"], ["Study 4"]]);
});

test("studies are ticked, and treatments renamed, merged and ordered", async ({ app, page }) => {
  await app.go("Data", "Studies");
  await page.getByLabel("Include Reid 1974").uncheck();
  expect((await app.results()).model.exclude).toEqual(["Reid 1974"]);
  await app.expectAccessible();

  await app.go("Treatments");
  await page.getByLabel("Name of Self-help").fill("Booklet");
  await press(page, "Enter");
  await page.getByLabel("Select Group counselling").check();
  await page.getByLabel("Select Individual counselling").check();
  await page.getByRole("button", { name: "Merge the selected" }).click();
  await page.getByLabel("Name of Group counselling or").fill("Counselling");
  await press(page, "Enter");
  await page.getByRole("button", { name: "Move Counselling up" }).focus();
  await press(page, "Enter");
  await expect(page.getByRole("row").nth(2).getByRole("textbox")).toHaveValue("Counselling");
  await press(page, "Enter");
  await expect(page.getByRole("row").nth(1).getByRole("textbox")).toHaveValue("Counselling");
  const { treatments, model } = await app.results();
  expect(treatments).toEqual(["Counselling", "No contact", "Booklet"]);
  expect(model.merge).toEqual({ Counselling: ["Group counselling", "Individual counselling"] });
  await app.expectAccessible();
});

test("markup and formulas in names stay text", async ({ app, page }) => {
  const table = example("three-trials").replaceAll(",A,", ",<b>A & B</b>,").replaceAll(",B,", ",=1+1,").replaceAll("Study 1", "<img src=x>");
  await edit(app, table);
  await expect(cell(page, "B2")).toHaveText("<b>A & B</b>");
  for (const name of ["Studies", "Treatments", "Network", "Table"]) {
    await app.go(name);
    await expect(page.locator("main").locator("b, img")).toHaveCount(0);
  }
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await cell(page, "B3").click();
  await press(page, "ControlOrMeta+c", "ArrowRight", "ArrowRight", "ArrowRight", "ControlOrMeta+v");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("'=1+1");
  await expect(cell(page, "E3")).toHaveText("=1+1");
  const saved = await tableText(app);
  expect(saved).toContain(",'=1+1,");
  await app.open("again.csv", saved);
  expect((await app.results()).treatments.sort()).toEqual(["<b>A & B</b>", "=1+1", "C"]);
});

test("10,000 rows draw only what is in view, and one more study is refused", async ({ app, page }) => {
  const study = (index) => `Trial ${index},Placebo,${10 + (index % 37)},${100 + index}\nTrial ${index},Drug ${index % 9},${12 + (index % 41)},${100 + index}\n`;
  const rows = Array.from({ length: 4999 }, (_, index) => study(index)).join("");
  await app.open("large.csv", `study,treatment,events,n\n${rows}Last,Placebo,5,50\nLast,Drug 1,500,50\n`);
  await page.getByRole("button", { name: /Row 10001.*500 events/ }).click();
  await expect(cell(page, "C10001")).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(70);
  await page.getByLabel("Find in the table").fill("trial 2500");
  await press(page, "Enter");
  await expect(cell(page, "A5002")).toBeInViewport();
  await cell(page, "A5002").click();
  await press(page, "ControlOrMeta+End", "Home", "ArrowDown");
  await type(page, "Another\tPlacebo\t1\t9\n");
  await expect(app.card("1 problem")).toContainText("5001 studies, and the limit is 5000");
});

test("the mouse selects blocks and whole lines, and columns far to the right keep their places", async ({ app, page }) => {
  const notes = (row) => Array.from({ length: 40 }, (_, column) => `,note ${row}.${column}`).join("");
  const lines = example("three-trials").trimEnd().split("\n");
  await edit(app, lines.map((line, row) => line + notes(row)).join("\n"));
  await cell(page, "C2").hover();
  await page.mouse.down();
  await cell(page, "D4").hover();
  await page.mouse.up();
  await expect(page.getByRole("gridcell", { selected: true })).toHaveText(["20", "100", "40", "100", "20", "100"]);
  await page.getByRole("rowheader", { name: "7", exact: true }).click();
  await press(page, "ControlOrMeta+Delete");
  await expect(cell(page, "A7")).toBeEmpty();

  await cell(page, "A3").click();
  await press(page, "End");
  await page.getByRole("gridcell", { name: "note 4.38" }).dblclick();
  await type(page, "!\n");
  expect(await page.getByRole("columnheader").count()).toBeLessThan(20);
  expect(await tableText(app)).toContain(",note 4.37,note 4.38!,note 4.39\n");
});
