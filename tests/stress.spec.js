// Hard use: no stale result shows as Done, no work is lost, and memory levels off.
import { example, expect, test } from "./support/app.js";
import { expectShown, fillStorage, newTab, numbers, save, trials } from "./support/keeping.js";

/** Far longer than any test. */
const ENDLESS = { draws: 500_000, thin: 200 };

/**
 * Makes edits, cancels and changes of view from within the page, as fast as it takes them, in a seeded order.
 * Returns how often it could check the results under a Done against the controls, and where they disagreed.
 */
function hammer({ edits, seed }) {
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const pick = (list) => list[random(list.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (selector, name) => all(selector).find((one) => one.textContent.trim() === name);
  const radio = (name) => named(".sidebar label", name).querySelector("input");
  const select = (option) => named(".sidebar option", option).closest("select");
  const change = (select, options) => {
    select.selectedIndex = random(options);
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const isDone = () => document.querySelector("[role=status]").textContent.includes("Done");
  const steps = [
    () => radio(radio("Fixed").checked ? "Random" : "Fixed").click(),
    () => radio(radio("Better").checked ? "Worse" : "Better").click(),
    () => change(select("Odds ratio"), 3),
    () => change(select("Self-help"), 4),
  ];
  const seen = { checked: 0, stale: [] };
  const check = () => {
    const forest = all("main h2").find((title) => title.textContent.includes(" against "))?.closest("section");
    if (!forest || !isDone()) return;
    const [measure, reference] = ["Odds ratio", "Self-help"].map((option) => select(option).selectedOptions[0].text);
    const text = forest.textContent.toLowerCase();
    const hasTau = all("main .chip").some((chip) => /τ \d/.test(chip.textContent));
    const agrees = [measure, `Against ${reference}`].every((part) => text.includes(part.toLowerCase()));
    seen.checked += 1;
    if (!agrees || hasTau !== radio("Random").checked) seen.stale.push(`${measure}, ${reference}: ${text.slice(0, 60)}`);
  };
  return (async () => {
    for (let edit = 1; edit <= edits; edit++) {
      pick(steps)();
      await pause(random(20));
      if (edit % 25 === 0) {
        location.hash = "overview";
        do await pause(20);
        while (!isDone() && !named("button", "Fit again"));
        check();
      } else if (random(5) === 0) {
        named(".status-bar button", "Cancel")?.click();
      } else if (random(4) === 0) {
        pick(all("main nav a")).click();
      }
    }
    return seen;
  })();
}

test("500 rapid edits end in the right results, and memory levels off", async ({ app, page }) => {
  test.setTimeout(900_000);
  await page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...given) => (window.started = await instantiateStreaming(...given));
  });
  await page.reload();
  const devtools = await page.context().newCDPSession(page);
  const memory = async () => {
    await app.go("Overview");
    await devtools.send("HeapProfiler.collectGarbage");
    const wasm = await page.evaluate(() => window.started.instance.exports.memory.buffer.byteLength);
    return { bytes: wasm + (await devtools.send("Runtime.getHeapUsage")).usedSize, ...(await devtools.send("Memory.getDOMCounters")) };
  };
  await app.done();
  const halves = [];
  for (const seed of [1, 2]) {
    const { checked, stale } = await page.evaluate(hammer, { edits: 250, seed });
    expect(stale).toEqual([]);
    expect(checked).toBeGreaterThan(5);
    halves.push(await memory());
  }
  console.log(JSON.stringify(halves));
  expect(halves[1].bytes).toBeLessThan(1.3 * halves[0].bytes);
  expect(halves[1].nodes).toBeLessThan(2 * halves[0].nodes);

  // A new tab has only what was stored, and fits it with nothing behind it.
  await page.getByRole("radio", { name: "Fixed", exact: true }).check();
  await page.getByRole("radio", { name: "Random", exact: true }).check();
  expect(await numbers(await newTab(app))).toEqual(await numbers(app));
});

test("a worker killed in the middle of a fit loses nothing", async ({ app, page }) => {
  const [worker] = page.workers();
  await app.analyse(example("copd"), ENDLESS);
  await expect(app.status).toContainText("Provisional");
  const work = await save(app);
  await worker.evaluate(() => void setTimeout(() => new ArrayBuffer(2 ** 53))).catch(() => {});
  await expect(app.status).toHaveText("Stopped");
  app.errors = app.errors.filter((error) => !/array ?buffer/i.test(error));
  expect(await save(app)).toBe(work);
  await app.analyse(trials("Alpha"));
  await expectShown(app, "Alpha");
});

test("a reload in the middle of a fit takes it up again, even with storage full", async ({ app, page }) => {
  await fillStorage(app);
  page.on("dialog", (dialog) => dialog.accept());
  await app.analyse(example("copd"), ENDLESS);
  await expect(app.status).toContainText("Provisional");
  await page.reload();
  await expect(app.status).toContainText("Provisional");
  expect(JSON.parse(await save(app)).outcomes).toMatchObject([{ table: example("copd"), model: ENDLESS }]);
});
