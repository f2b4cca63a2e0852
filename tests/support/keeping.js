// Steps for the tests of storage, files and links.
import { expect } from "@playwright/test";
import { App } from "./app.js";

/** A small table that can be told from others by its drug. @param {string} drug */
export const trials = (drug) =>
  `study,treatment,events,n\nOak,Placebo,20,100\nOak,${drug},40,100\nElm,Placebo,25,100\nElm,${drug},38,100\n`;

/** @param {App} app @param {string} name */
export const press = (app, name) => app.page.getByRole("banner").getByRole("button", { name, exact: true }).click();

/** Another tab of the same browser. @param {App} app */
export async function newTab(app, url = app.url) {
  const tab = new App(await app.page.context().newPage(), app.url);
  await tab.page.goto(url);
  return tab;
}

/** @param {App} app @param {string} drug */
export async function expectShown(app, drug) {
  await expect(app.card("League table")).toContainText(drug);
  await app.done();
}

/** The text of the file that Save gives. @param {App} app */
export async function save(app) {
  const button = app.page.getByRole("banner").getByRole("button", { name: "Save", exact: true });
  return (await app.download(button)).toString();
}

/** Opens the list of recent analyses, and returns its rows. @param {App} app */
export async function recent(app) {
  await press(app, "Recent");
  const dialog = app.page.getByRole("dialog", { name: "Recent analyses" });
  await expect(dialog).toBeVisible();
  return dialog.getByRole("listitem");
}

/** The link that Share gives. @param {App} app */
export async function share(app) {
  await press(app, "Share");
  const link = await app.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await app.page.keyboard.press("Escape");
  return link;
}

/** Takes all that is left of the browser's real quota. @param {App} app */
export function fillStorage(app) {
  return app.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("ballast", (localStorage.getItem("ballast") ?? "") + "x".repeat(size));
      } catch {
        // Half as much may fit.
      }
    }
  });
}

/** Results without the time that they took. @param {App} app */
export const numbers = async (app) => ({ ...(await app.results()), timing: null });
