// Times how soon each lesson's picture answers a move of its first slider, in the built site.
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../tests/support/site.js";

/** Runs in the page. @returns {Promise<{blocked: number[], answered: number[]}>} in milliseconds */
async function moveSlider() {
  const turn = () => new Promise((resolve) => setTimeout(resolve));
  const settled = async () => {
    while (document.querySelector(".stage[aria-busy=true]")) await turn();
  };
  await settled();
  /** @type {HTMLInputElement | null} */
  const slider = document.querySelector(".step input[type=range]");
  const [blocked, answered] = /** @type {number[][]} */ ([[], []]);
  for (let move = 0; slider && move < 9; move++) {
    const start = performance.now();
    slider.stepUp();
    slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
    await turn();
    blocked.push(performance.now() - start);
    await settled();
    answered.push(performance.now() - start);
  }
  return { blocked, answered };
}

/** @param {number[]} times */
const median = (times) => (times.sort((a, b) => a - b)[times.length >> 1] ?? NaN).toFixed(0).padStart(8);

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`${site.url}#learn`);
  await page.locator(".lessons a").first().click();
  console.log("  redraw  answer  (median milliseconds)");
  while (page.url().includes("#learn/")) {
    const { hash } = new URL(page.url());
    await page.locator(`.dots [aria-current][href="${hash}"]`).waitFor();
    const { blocked, answered } = await page.evaluate(moveSlider);
    if (blocked.length) console.log(`${median(blocked)}${median(answered)}  ${hash}`);
    await page.locator(".pager .primary").click();
    await page.waitForURL((url) => url.hash.split("?")[0] !== hash);
  }
} finally {
  await browser.close();
  site.close();
}
