// Takes pictures of the built site.
import { chromium } from "@playwright/test";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { App } from "../tests/support/app.js";
import { launchOptions, serve } from "../tests/support/site.js";

const USAGE = `./run screenshot [--open FILE] [--example NAME] [--width PIXELS] [--dark] [--fold] [--out FOLDER] [ROUTE ...]
A route is the URL's fragment, such as checks/fit. --fold stops at the bottom of the window.`;

const { values: options, positionals: routes } = parseArgs({
  allowPositionals: true,
  options: {
    open: { type: "string" },
    example: { type: "string" },
    width: { type: "string", default: "1440" },
    dark: { type: "boolean" },
    fold: { type: "boolean" },
    out: { type: "string", default: "target/screenshots" },
    help: { type: "boolean" },
  },
});
if (options.help) {
  console.log(USAGE);
  process.exit();
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const viewport = { width: Number(options.width), height: 900 };
  const page = await browser.newPage({ viewport, colorScheme: options.dark ? "dark" : "light" });
  page.on("pageerror", (error) => console.error(error));
  page.on("console", (message) => console.error(message.text()));
  const app = new App(page, site.url);
  await page.goto(site.url);
  if (options.open) await app.open(path.basename(options.open), fs.readFileSync(options.open));
  if (options.example) {
    await page.getByText("Examples", { exact: true }).click();
    await page.getByRole("button", { name: options.example }).first().click();
  }
  for (const route of routes.length ? routes : ["overview"]) {
    await page.goto(`${site.url}#${route}`);
    await page.waitForTimeout(200);
    await page
      .waitForFunction(() => !document.querySelector("[aria-busy=true]"))
      .catch(() => console.error("The page is still busy."));
    const file = path.join(options.out, `${route.replace(/\W+/g, "-")}.png`);
    await page.screenshot({ path: file, fullPage: !options.fold, animations: "disabled" });
    console.log(file);
  }
} finally {
  await browser.close();
  site.close();
}
