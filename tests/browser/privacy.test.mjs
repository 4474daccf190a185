// Text stays text, data stays here, and the page works offline.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';
import { serve } from './server.mjs';

const MARKUP = '<img src=x id=injected onerror=alert(1)>';

test('markup in cells, headers, scripts, file names and links shows as text', async (t) => {
  const script = `- Print '${MARKUP}'\n- <data> | FromCSV | ParseDates '${MARKUP}'`;
  const data = { name: MARKUP, text: `${MARKUP},b\n${MARKUP},<b id=injected>x</b>\n2020-01-02,y` };
  const page = await on.visit(await newPage(t), on.linkTo(site.url, { script, data }));
  const assertClean = async () => assert.equal(await page.locator('#injected').count(), 0);
  assert.deepEqual(await on.headers(page), [MARKUP, 'b']);
  assert.deepEqual((await on.rows(page))[0], [MARKUP, '<b id=injected>x</b>']);
  assert.equal(await on.textOf(page, 'Script'), script);
  await page.getByRole('gridcell').first().click();
  await page.getByRole('region', { name: 'Cell', exact: true }).getByText(MARKUP).first().waitFor();
  await page.locator('.cm-lintRange-error').first().hover();
  await page.locator('.cm-diagnostic').waitFor();
  await assertClean();
  for (const name of ['Output', 'Problems']) {
    await page.getByRole('tab', { name }).click();
    await page.getByRole('tabpanel').getByText(MARKUP).first().waitFor();
    await assertClean();
  }
  await on.visit(page, on.linkTo(site.url, { script: '1', settings: { zone: MARKUP } }));
  await page.getByRole('list', { name: 'Problems' }).getByText(MARKUP).first().waitFor();
  await assertClean();
});

test('odd column names survive into the suggested script and the snippets', async (t) => {
  const names = [`it's "due"`, '{start}', 'a.b', 'back\\slash $x'];
  const page = await on.visit(await newPage(t), site.url);
  const header = names.map((name) => `"${name.replaceAll('"', '""')}"`).join();
  await on.pasteInto(page, 'Data', `${header}\n01/02/2021,2 May 2020,3 May 2020,4 May 2020`);
  await on.click(page, 'Day first');
  assert.deepEqual(await on.headers(page), names);
  assert.deepEqual(await on.rows(page), [['2021-02-01', '2020-05-02', '2020-05-03', '2020-05-04']]);

  await on.button(page, 'Code').click();
  const quoted = {
    pandas: (name) => JSON.stringify(name),
    Polars: (name) => JSON.stringify(name),
    DuckDB: (name) => `"${name.replaceAll('"', '""')}"`,
    'Spark SQL': (name) => `\`${name}\``,
  };
  for (const [target, quote] of Object.entries(quoted)) {
    await page.getByRole('tab', { name: target }).click();
    const code = await page.getByRole('tabpanel', { name: target }).textContent();
    for (const name of names) assert(code.includes(quote(name)), `${target} lacks ${quote(name)}:\n${code}`);
  }
});

test('no request leaves the origin, and the policy refuses a script from elsewhere', async (t) => {
  const other = await serve({ files: { 'a.js': 'window.ran = true', 'd.csv': 'a' } });
  t.after(other.close);
  const page = await newPage(t, { serviceWorkers: 'allow' });
  await on.visit(page, on.linkTo(site.url, { script: `FileRead '${other.url}d.csv'`, url: `${other.url}d.csv` }));
  for (const name of ['Examples', 'Reference', 'Pattern lab', 'Share']) {
    await on.button(page, name).click();
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Escape');
  }
  const outside = page.requested.filter((url) => !url.startsWith(site.url));
  assert.deepEqual(outside, []);
  await assert.rejects(page.addScriptTag({ url: `${other.url}a.js` }));
  assert.deepEqual(other.served, []);
});

test('the page and the manual load offline, and a new release is picked up when online', async (t) => {
  const host = await serve();
  t.after(host.close);
  const page = await on.visit(await newPage(t, { serviceWorkers: 'allow' }), host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  host.down = true;
  await page.reload();
  await on.settled(page);
  await on.pasteInto(page, 'Data', 'when\n2 May 2020');
  assert.deepEqual(await on.rows(page), [['2020-05-02']]);
  await on.button(page, 'Reference').click();
  await page.getByRole('article', { name: 'ParseDates' }).waitFor();
  const manual = await page.context().newPage();
  await manual.goto(`${host.url}docs/`);
  await manual.getByRole('link', { name: 'The playground' }).first().click();
  await manual.getByRole('heading', { name: 'Documents' }).waitFor();
  await manual.close();

  // A release is a new page, and a service worker that lists its new revision.
  const built = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url), 'utf8');
  host.files['index.html'] = built('index.html').replace('<title>', '<title>Next ');
  host.files['sw.js'] = built('sw.js').replace(/(url:"index\.html",revision:")/, '$1next');
  host.down = false;
  await page.reload();
  await page.getByText('A new release of Datewright is ready').waitFor();
  await on.button(page, 'Reload').click();
  await eventually(async () => assert.equal(await page.title(), 'Next Datewright'));
  await on.settled(page);
  assert.deepEqual(await on.rows(page), [['2020-05-02']]);
});
