// Every page that the navigation leads to suits any reader and any window.
import { expect, test } from "./support/app.js";

const LEVELS = ["Areas", "Sections", "Simulations", "Pages in this section"];

for (const [colorScheme, width] of [["light", 1440], ["dark", 360]]) {
  test(`every page is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ app, page }) => {
    test.setTimeout(900_000);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const [visited, faults] = [[], []];
    await app.visitEveryPage(async () => {
      const { hash } = new URL(page.url());
      visited.push(hash);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
      const found = [...(await app.violations()), ...(overflow > 0 ? [`${overflow} pixels too wide`] : [])];
      faults.push(...found.map((fault) => `${hash} ${fault}`));
    }, LEVELS);
    expect(faults).toEqual([]);
    expect(visited).toEqual(expect.arrayContaining(["#data/table", "#overview", "#comparisons/pair", "#checks/fit"]));
  });
}
