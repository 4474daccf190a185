// Chromium for a file of tests, with a fresh profile for each.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../../scripts/browser.mjs';
import { serve } from './server.mjs';

const PATIENCE_MS = 20_000;

export const browser = await chromium.launch({ executablePath: chromiumPath() });
/** dist/, under a sub-path. */
export const site = await serve();

after(async () => {
  await browser.close();
  site.close();
});

/** A page in a fresh profile, closed after test `t`, which fails if the page threw. `page.requested` lists its URLs. */
export async function newPage(t, options = {}) {
  const context = await browser.newContext({
    permissions: ['clipboard-read', 'clipboard-write'],
    viewport: { width: 1280, height: 800 },
    serviceWorkers: 'block',
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = Object.assign(await context.newPage(), { requested: [] });
  const thrown = [];
  context.on('weberror', (error) => thrown.push(error.error().stack));
  context.on('request', (request) => page.requested.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(thrown, []);
  });
  return page;
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
    [],
  );
}
