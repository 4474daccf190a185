// What a person does in the playground, and what they see there.
import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';

export const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
export const editor = (within, name) => within.getByRole('textbox', { name, exact: true });
export const grid = (within) => within.getByRole('grid');

/** Waits until no run is due or going. */
export const settled = (page) => page.locator('.result[aria-busy=false]').waitFor({ state: 'attached' });

export async function visit(page, url) {
  await page.goto(url);
  await settled(page);
  await page.locator('.script .cm-editor').waitFor({ state: 'attached' });
  return page;
}

/** A link to `snapshot`, made without the page's own code. */
export const linkTo = (url, snapshot) => `${url}#v1.${deflateSync(JSON.stringify(snapshot)).toString('base64url')}`;

/** Through the real clipboard, into whatever has the focus. */
export async function paste(page, text) {
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.keyboard.press('ControlOrMeta+V');
}

/** Pastes over all that the editor called `name` holds. */
export async function pasteInto(page, name, text) {
  await editor(page, name).focus();
  await page.keyboard.press('ControlOrMeta+A');
  await paste(page, text);
  await settled(page);
}

/** `sign` is what shows that the files were taken. */
export async function drop(page, files, sign = page.locator('.data').getByText(Object.keys(files)[0])) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.locator('.script').dispatchEvent('drop', { dataTransfer });
  await sign.waitFor();
  await settled(page);
}

export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** `file` is a path, or `{ name, mimeType, buffer }`. */
export async function openFile(page, file) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose(page, 'Open', 'Open a file')]);
  await chooser.setFiles(file);
  await page
    .locator('.data')
    .getByText(file.name ?? file.split('/').pop())
    .waitFor();
  await settled(page);
}

export async function click(page, name, within = page) {
  await button(within, name).click();
  await settled(page);
}

/** What `action` puts on the clipboard. */
export async function copied(page, action = () => button(page, 'Copy').click()) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await action();
  for (let tries = 0; tries < 600; tries++) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text) return text.trimEnd();
    await page.waitForTimeout(50);
  }
  throw new Error('nothing was copied');
}

/** The text of what an item of the Download menu, or a button, saves. */
export async function downloaded(page, item) {
  const clicked = typeof item === 'string' ? choose(page, 'Download', item) : item.click();
  const [download] = await Promise.all([page.waitForEvent('download'), clicked]);
  return readFile(await download.path(), 'utf8');
}

export async function textOf(within, name) {
  await editor(within, name).waitFor();
  const lines = await editor(within, name).locator('.cm-line:not(:has(.cm-placeholder))').allTextContents();
  return lines.join('\n');
}

export const headers = (within) => grid(within).locator('.grid-name').allTextContents();

/** The rows that are drawn, each a list of its cells' text. */
export const rows = (within) =>
  grid(within)
    .locator('.grid-row')
    .evaluateAll((drawn) =>
      drawn.map((row) => [...row.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent)),
    );

export const flagged = (within, state) => grid(within).getByRole('img', { name: state });
