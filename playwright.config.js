import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/site.js";

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Storing the site for offline use takes time, so only the tests of that allow it.
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1440, height: 900 }, screenshot: "only-on-failure" },
});
