// The manual as it is built, under a sub-path.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible, newPage, site } from './browser.mjs';
import { live } from './embeds.mjs';
import * as on from './playground.mjs';

const manual = `${site.url}docs/`;
const listed = (folder) => readdirSync(new URL(`../../${folder}`, import.meta.url));

test('examples are live, search works, and no request leaves the site', async (t) => {
  const page = await newPage(t);
  await page.goto(manual);
  assert.deepEqual((await on.rows(await live(page)))[0], ['A-1', '2024-04-03']);
  await assertAccessible(page);

  await on.button(page, /Search/).click();
  await page.getByRole('searchbox').fill('AddWorkdays');
  await page.locator('.results a[href$="steps.html#addworkdays"]').click();
  await page.locator('#addworkdays ~ date-wright').first().locator('.output').waitFor();

  await page.getByRole('link', { name: 'Playground', exact: true }).click();
  await on.settled(page);
  const outside = page.requested.filter((url) => !url.startsWith(site.url));
  assert.deepEqual(outside, []);
});

test('without JavaScript, every page is in the sidebar, every recipe is there, and every link leads somewhere', async (t) => {
  const page = await newPage(t, { javaScriptEnabled: false });
  const files = listed('docs').filter((name) => name.endsWith('.md'));
  const pages = files.map((name) => manual + name.replace(/md$/, 'html'));
  const [places, links] = [new Set([site.url, `${site.url}index.html`, manual, ...pages]), new Set()];
  for (const url of pages) {
    await page.goto(url);
    const ids = await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id));
    for (const id of ids) places.add(`${url}#${id}`);
    for (const link of await page.locator('a[href]').evaluateAll((all) => all.map(({ href }) => href))) links.add(link);
  }
  const broken = [...links].filter((link) => link.startsWith(site.origin) && !places.has(link));
  assert.deepEqual(broken, []);
  assert.equal(await page.locator('.VPSidebar nav a').count(), pages.length);

  await page.goto(`${manual}recipes.html`);
  assert.equal(await page.locator('.language-scl').count(), listed('examples').length);
});
