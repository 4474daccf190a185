// Screen readers, the keyboard and phones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const AMBIGUOUS = '01/02/2021\n03/04/2021';
const CLEAN = '2021-02-01\n2021-04-03';

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in ${colorScheme}`, async (t) => {
    const page = await on.visit(await newPage(t, { colorScheme }), site.url);
    await assertAccessible(page);
    const dialogs = {
      Examples: '.gallery',
      Reference: 'article',
      'Pattern lab': 'table',
      Share: '.tick',
      Code: '.code',
    };
    for (const [name, content] of Object.entries(dialogs)) {
      await on.button(page, name).click();
      await page.getByRole('dialog').locator(content).first().waitFor();
      await assertAccessible(page);
      await page.keyboard.press('Escape');
    }
    await on.click(page, 'Clear');
    await assertAccessible(page);
    await on.pasteInto(page, 'Data', `${AMBIGUOUS}\n31/31/2021\n\n2020-01-02`);
    await page.getByRole('gridcell').first().click();
    await page.locator('.reading').first().waitFor();
    await assertAccessible(page);
    await on.pasteInto(page, 'Script', '<data> | FromCVS');
    await assertAccessible(page);
    await page.getByRole('tab', { name: 'Problems' }).click();
    await assertAccessible(page);
  });
}

async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  assert.fail(`Tab never reaches ${target}`);
}

test('the first flow works by keyboard alone', async (t) => {
  const page = await on.visit(await newPage(t), site.url);
  await tabTo(page, on.editor(page, 'Data'));
  await on.paste(page, AMBIGUOUS);
  await page.getByRole('gridcell', { name: '01/02/2021' }).waitFor();
  await tabTo(page, on.button(page, 'Day first'));
  await page.keyboard.press('Enter');
  await on.settled(page);
  await tabTo(page, on.button(page, 'Copy'));
  assert.equal(await on.copied(page, () => page.keyboard.press('Enter')), CLEAN);

  await tabTo(page, on.grid(page));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await page.getByRole('region', { name: 'Cell', exact: true }).getByText('03/04/2021').waitFor();
});

test('the first flow works at 390 px, and nothing sticks out', async (t) => {
  const page = await newPage(t, { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  await on.visit(page, site.url);
  await page.evaluate((text) => navigator.clipboard.writeText(text), AMBIGUOUS);
  await on.button(page, 'Paste your own').tap();
  await page.getByRole('gridcell', { name: '01/02/2021' }).waitFor();
  await assertAccessible(page);
  await on.button(page, 'Day first').tap();
  await on.settled(page);
  assert.equal(await on.copied(page, () => on.button(page, 'Copy').tap()), CLEAN);
  for (const name of ['Data', 'Script', 'Result']) {
    await page.getByRole('tab', { name }).tap();
    await page.getByRole('region', { name: `${name} pane` }).waitFor();
    assert(await page.getByLabel('Zone').isVisible());
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});

const SCREENS = [
  { width: 1280, height: 800, hasTouch: false },
  { width: 360, height: 740, hasTouch: true },
  { width: 844, height: 340, hasTouch: true },
];

/** Whether all of the element is on the screen, with nothing over it. */
function isPlainToSee(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const corners = [left + 4, right - 4].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]));
  return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}

for (const { hasTouch, ...viewport } of SCREENS) {
  test(`at ${viewport.width}×${viewport.height}, a flagged cell and its readings are in view`, async (t) => {
    const page = await on.visit(await newPage(t, { viewport, hasTouch, isMobile: hasTouch }), site.url);
    await page.getByRole('gridcell', { name: '07/03/2024' }).click();
    const readings = page.locator('.reading button');
    await readings.first().waitFor();
    const wanted = [
      page.getByRole('gridcell', { selected: true }),
      on.button(page, 'Download'),
      on.button(page, 'Run'),
    ];
    for (const target of [...wanted, ...(await readings.all())])
      await eventually(async () => assert(await target.evaluate(isPlainToSee), String(target)));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    if (!hasTouch) return;
    for (const target of await page.locator('.button:visible').all()) assert((await target.boundingBox()).height >= 44);
    assert.equal(await page.getByLabel('Zone').evaluate((field) => getComputedStyle(field).fontSize), '16px');
  });
}

test('Clear leaves the focus where new data goes', async (t) => {
  const page = await on.visit(await newPage(t), site.url);
  await on.button(page, 'Clear').press('Enter');
  await page.locator('.data .cm-focused').waitFor();
});

test('the panes resize by mouse and by key, and the sizes and the theme are remembered', async (t) => {
  const page = await on.visit(await newPage(t), site.url);
  const width = async () => Math.round((await page.locator('.data').boundingBox()).width);
  const splitter = page.getByRole('separator', { name: /Width/ });
  await splitter.hover({ position: { x: 0, y: 20 } });
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  assert.equal(await width(), 400);
  await splitter.press('ArrowRight');
  await on.button(page, 'Switch light and dark').click();
  await on.visit(page, site.url);
  assert((await width()) > 400 && (await width()) < 500);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(22, 24, 29)');
});
