// The column menu: whole jobs done without typing in the script.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { seeded } from '../bench/rows.mjs';
import { cli } from '../package/cli.mjs';
import { assertAccessible, eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const ORDERS = `order,ordered,shipped,time,shop,total
A-1,28/03/2024 23:30,02/04/2024,9:30,North,10.10
A-2,17/04/2024 08:00,19/04/2024,17:00,South,5.00
A-3,31/05/2024 16:45,04/06/2024,8:15,North,7.25
A-4,30/04/2024 18:10,03/05/2024,11:00,South,20.00
A-5,14/06/2024 12:00,17/06/2024,14:20,North,3.50
A-6,02/05/2024 09:05,06/05/2024,10:10,South,1.15
`;
const SCRIPT = "<data>\n| FromCSV # mine\n| ParseDates ['ordered', 'shipped']\n| ToCSV";
const SCREENS = {
  desktop: {},
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
};

const menu = (page) => page.getByRole('dialog');
const field = (page, label) => menu(page).getByLabel(label, { exact: typeof label === 'string' });
const previewed = (page) => menu(page).locator('form[aria-busy=false]').waitFor();
/** The editor holds the script even while a phone shows another pane. */
const scriptOf = async (page) => (await page.locator('.script .cm-line').allTextContents()).join('\n');

async function withOrders(t, options, text = ORDERS, script = SCRIPT) {
  const link = on.linkTo(site.url, { script, data: { name: 'orders.csv', text } });
  return on.visit(await newPage(t, options), link);
}

async function openMenu(page, column) {
  const button = on.button(page, `Actions for “${column}”`);
  // Only the columns in view are drawn.
  for (let left = 0; !(await button.count()) && left < 3000; left += 150) {
    await on.grid(page).evaluate((grid, left) => {
      grid.scrollTo({ left });
      return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }, left);
  }
  await button.click();
  await menu(page).getByRole('menu').waitFor();
}

async function start(page, column, action) {
  await openMenu(page, column);
  await page.getByRole('menuitem', { name: `${action}…` }).click();
}

async function apply(page) {
  await previewed(page);
  await on.button(menu(page), 'Apply').click();
  await menu(page).waitFor({ state: 'detached' });
  await on.settled(page);
}

async function pickZone(page, label, query, zone) {
  await field(page, label).fill(query);
  await menu(page).getByRole('option', { name: zone }).click();
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`on a ${screen}, orders become monthly totals by clicks, and the CLI agrees`, async (t) => {
    const page = await on.visit(await newPage(t, options), site.url);
    await on.drop(page, { 'orders.csv': ORDERS }, on.grid(page).getByText('A-1', { exact: true }));

    await start(page, 'ordered', 'Write as');
    await field(page, /^Type how 2024/).fill('28 March 2024');
    await field(page, /d MMMM yyyy$/)
      .first()
      .check();
    const unchanged = await scriptOf(page);
    await on.grid(page).getByText('17 April 2024').waitFor();
    assert.equal(await scriptOf(page), unchanged);
    await apply(page);

    await start(page, 'ordered', 'Convert zone');
    await pickZone(page, 'From', 'germany', 'Europe/Berlin');
    await pickZone(page, 'To', 'JST', 'Asia/Tokyo');
    await apply(page);

    await start(page, 'ordered', 'Add a column');
    await field(page, 'The time until another column').check();
    await apply(page);

    await start(page, 'ordered', 'Keep a range');
    await field(page, 'First day').fill('2024-04-01');
    await field(page, 'Last day').fill('2024-05-31');
    await apply(page);

    await start(page, 'ordered', 'Sort');
    await field(page, 'Latest first').check();
    await apply(page);
    const sorted = (await on.downloaded(page, 'CSV')).trim().split(/\r?\n/);
    assert.deepEqual(
      sorted.map((line) => line.split(',')).map((cells) => `${cells[1]}: ${cells.at(-1)}`),
      ['ordered: days_to_shipped', '31 May 2024: 4', '2 May 2024: 4', '1 May 2024: 2', '17 April 2024: 2'],
    );

    await start(page, 'ordered', 'Group by');
    await field(page, 'total').check();
    await menu(page).getByRole('img', { name: 'Chart of total by ordered, in 2 bars' }).locator('canvas').waitFor();
    await apply(page);
    const totals = 'ordered,rows,total\n1 April 2024,1,5\n1 May 2024,3,28.4';
    assert.equal((await on.rows(page)).map((cells) => cells.join()).join('\n'), totals.replace(/.*\n/, ''));

    const folder = mkdtempSync(join(tmpdir(), 'datewright-'));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'orders.scl'), await scriptOf(page));
    assert.equal(
      execFileSync(cli, ['run', join(folder, 'orders.scl'), '-'], { input: ORDERS, encoding: 'utf8' }).trim(),
      totals,
    );
  });
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in any menu, in ${colorScheme}`, async (t) => {
    const page = await withOrders(t, { colorScheme });
    const seen = new Set();
    for (const column of ['ordered', 'shipped', 'time']) {
      await openMenu(page, column);
      await assertAccessible(page);
      const titles = await page.getByRole('menuitem', { disabled: false }).allTextContents();
      for (const name of titles.filter((title) => !seen.has(title))) {
        seen.add(name);
        await page.getByRole('menuitem', { name, exact: true }).click();
        await previewed(page);
        await assertAccessible(page);
        await on.button(page, 'Back to the actions').click();
      }
      await page.keyboard.press('Escape');
    }
    assert.equal(seen.size, 15);
  });
}

test('the keyboard alone sorts, and Escape changes nothing', async (t) => {
  const page = await withOrders(t);
  const button = on.button(page, 'Actions for “ordered”');
  for (const last of ['Escape', 'Enter']) {
    assert.equal(await scriptOf(page), SCRIPT);
    await button.press('Enter');
    await eventually(async () => assert.equal(await page.locator(':focus').textContent(), 'Write as…'));
    for (const key of ['s', 'Enter']) await page.keyboard.press(key);
    await field(page, 'Earliest first').and(page.locator(':focus')).waitFor();
    for (const key of ['ArrowDown', last]) await page.keyboard.press(key);
    await button.and(page.locator(':focus')).waitFor();
  }
  await eventually(async () => assert.match(await scriptOf(page), /\n\| Sort <>.ordered Descending: true\n/));
});

test('a drag along the timeline keeps a range, and its step can be removed', async (t) => {
  const page = await withOrders(t);
  const { x, y, width, height } = await on.grid(page).locator('.timeline[data-drags]').first().boundingBox();
  await page.mouse.move(x + width * 0.36, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.9, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await apply(page);
  assert.deepEqual(
    (await on.rows(page)).map(([order]) => order),
    ['A-3', 'A-4', 'A-6'],
  );
  await on.button(page, /^ArrayFilter/).click();
  await on.button(page, 'Remove ArrayFilter').click();
  await eventually(async () => assert.equal(await scriptOf(page), SCRIPT));
});

test('columns are looked up in a file that is opened from the menu', async (t) => {
  const page = await withOrders(t);
  await start(page, 'shop', 'Look up in another file');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), on.button(menu(page), 'Open a file').click()]);
  const buffer = Buffer.from('manager;Shop\nM-1;North\nM-2;East\n');
  await chooser.setFiles({ name: 'shops.csv', mimeType: 'text/csv', buffer });
  await menu(page).getByText('No match in Other for 3 of 6 rows').waitFor();
  await apply(page);
  assert.match(await on.downloaded(page, 'CSV'), /,North,10.10,M-1\r?\n.*,South,5.00,\r?\n/);
});

test('an action that cannot apply says why', async (t) => {
  const page = await withOrders(t);
  await openMenu(page, 'shipped');
  await page.getByRole('menuitem', { name: /^Convert zone.*the same in every zone/, disabled: true }).waitFor();
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await field(page, 'New name').fill('Total');
  await menu(page).getByText("There is already a column named 'total'.").waitFor();
  assert.ok(await on.button(menu(page), 'Apply').isDisabled());
});

test('Undo takes back random actions on awkward names, one at a time', async (t) => {
  const text = ORDERS.replace(/.*/, `"a | Take 0","it's <>","say ""hi"" # 😀",null,a.b,\\`);
  const page = await withOrders(t, { viewport: { width: 2400, height: 800 } }, text, SCRIPT.replace(/ \[.*/, ''));
  const random = seeded(7);
  const scripts = [await scriptOf(page)];
  while (scripts.length < 8) {
    const columns = await on.headers(page);
    await openMenu(page, columns[random(columns.length)]);
    const items = page.getByRole('menuitem', { name: /^(?!Chart|Group)/, disabled: false });
    await items.nth(random(await items.count())).click();
    const radios = menu(page).getByRole('radio');
    if (await radios.count()) await radios.nth(random(await radios.count())).check();
    if (await field(page, 'New name').count()) await field(page, 'New name').fill(`{x} "${scripts.length}'`);
    await previewed(page);
    const isChange = await menu(page).locator('ins:visible').count();
    if (!isChange || (await menu(page).locator('.refusal').count())) await page.keyboard.press('Escape');
    else {
      await apply(page);
      scripts.push(await scriptOf(page));
    }
  }
  assert.equal(new Set(scripts).size, scripts.length);
  for (const earlier of scripts.reverse().slice(1)) {
    await on.button(page, 'Undo').click();
    await eventually(async () => assert.equal(await scriptOf(page), earlier));
  }
});
