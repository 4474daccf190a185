// Somebody else's site, and the embeds on it.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { exampleIn } from '../package/fences.mjs';
import { eventually, newPage } from './browser.mjs';
import * as on from './playground.mjs';
import { serve } from './server.mjs';

/** dist/, served as docs/hosting.md asks. */
export const provider = await serve({ headers: { 'access-control-allow-origin': '*' } });
after(provider.close);

export const LOADER = `<script type="module" src="${provider.url}embed.js"></script>`;

/** An example from docs/embedding.md, pointed at the provider. */
export const documented = (language, sign) =>
  exampleIn('docs/embedding.md', language, sign)
    .replaceAll('https://example.org/datewright/', provider.url)
    .replaceAll('https://example.org', provider.origin);

export function embed({
  script = '<data> | FromCSV | ParseDates | ToCSV',
  data = 'when\n2 May 2020',
  attributes = '',
} = {}) {
  const input = data ? `<pre data-input>${data.replaceAll('<', '&lt;')}</pre>` : '';
  return `<date-wright ${attributes}><pre data-script>${script.replaceAll('<', '&lt;')}</pre>${input}</date-wright>`;
}

/** Opens a page with `body`, on an origin of its own. `options` are the browser's. */
export async function hostPage(t, body, { files, headers, ...options } = {}) {
  const html = `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="data:,">${body}`;
  const host = await serve({
    base: '/',
    folder: import.meta.dirname,
    files: { 'index.html': html, ...files },
    headers,
  });
  t.after(host.close);
  const page = await newPage(t, options);
  await page.goto(host.url);
  return page;
}

/** Brings an embed into view, and waits for its result. */
export async function live(within, index = 0) {
  const element = within.locator('date-wright').nth(index);
  await element.evaluate((node) => node.scrollIntoView());
  await element.locator('[aria-busy=false]').waitFor();
  return element;
}

export const assertRows = (within, rows) => eventually(async () => assert.deepEqual(await on.rows(within), rows));

export async function replaceText(page, within, name, text) {
  await on.editor(within, name).focus();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(text);
}

/** Opens the Embed dialog on `snapshot`, with its data included. The result copies the code of a form. */
export async function embedDialog(t, snapshot) {
  const page = await on.visit(await newPage(t), on.linkTo(provider.url, snapshot));
  await on.button(page, 'Embed').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Include the data').check();
  return async (name) => {
    await dialog.getByRole('tab', { name }).click();
    return on.copied(page, () => on.button(dialog, /^Cop/).click());
  };
}
