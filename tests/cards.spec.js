// What every card and term offers.
import { expect, test } from "./support/app.js";

test("a figure comes as SVG, as PNG at 300 dpi and as numbers", async ({ app }) => {
  const card = app.card("Against No contact");
  const download = (name) => app.download(card.getByRole("button", { name }));
  const svg = (await download("SVG")).toString();
  expect(svg).toContain("Stopped smoking");

  const png = await download("PNG");
  const width = Number(svg.match(/width="(\d+)"/)[1]);
  expect(png.readUInt32BE(16)).toBe(Math.round((width * 300) / 96));
  expect(png.readUInt32BE(png.indexOf("pHYs") + 4) * 0.0254).toBeCloseTo(300, 1);

  expect((await download("CSV")).toString().trim().split("\n")).toHaveLength(4);
  await card.getByRole("button", { name: "Numbers" }).click();
  await expect(card.getByRole("rowheader")).toHaveCount(3);
});

test("a table is copied as a table", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  await app.card("League table").getByRole("button", { name: "Copy" }).click();
  const html = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return (await item.getType("text/html")).text();
  });
  expect(html.match(/<tr>/g)).toHaveLength(5);
});

test("a term is explained on focus", async ({ app }) => {
  await app.go("Ranking");
  await app.page.getByRole("button", { name: "SUCRA", exact: true }).focus();
  await expect(app.page.getByRole("tooltip")).toContainText("cumulative ranking curve");
  await app.page.keyboard.press("Escape");
  await expect(app.page.getByRole("tooltip")).toHaveCount(0);
});
