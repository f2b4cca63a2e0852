// Times the editor on 10,000 rows in the built site: each figure runs from an input to the next frame drawn.
import { chromium } from "@playwright/test";
import { App } from "../tests/support/app.js";
import { launchOptions, serve } from "../tests/support/site.js";

const REPEATS = 21;

/** @param {number} index */
const study = (index) =>
  `Trial ${index},Placebo,${10 + (index % 37)},${100 + index}\nTrial ${index},Drug ${index % 9},${12 + (index % 41)},${100 + index}\n`;

/** Runs in the page. @param {{action: string, repeats: number}} task */
async function median({ action, repeats }) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector(".grid-entry"));
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  /** @param {string} key */
  const press = (key) => input.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const times = [];
  for (let turn = 0; turn < repeats; turn += 1) {
    await drawn();
    const start = performance.now();
    if (action === "enter a number") {
      input.value = String(turn + 1);
      input.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }
    if (action === "scroll a screen") document.querySelector(".grid-scroller")?.scrollBy(0, 600);
    else press(action === "move a cell" ? "ArrowDown" : "Enter");
    await drawn();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[repeats >> 1];
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const app = new App(page, site.url);
  await page.goto(`${site.url}#data`);
  await app.open("large.csv", `study,treatment,events,n\n${Array.from({ length: 5000 }, (_, index) => study(index)).join("")}`);
  await page.getByRole("gridcell", { name: "10", exact: true }).first().click();
  for (const action of ["enter a number", "move a cell", "scroll a screen"]) {
    console.log(`${action}: ${(await page.evaluate(median, { action, repeats: REPEATS })).toFixed(0)} ms`);
  }
} finally {
  await browser.close();
  site.close();
}
