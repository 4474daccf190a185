// What is copied or downloaded is what the table shows, written as the script says.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const READ = '<data> | FromCSV | ParseDates';
const CLEAN = 'when,note\n25/03/2021,=é\n';
const FLAGGED = `${CLEAN}31/02/2021,b\n`;

async function open(t, script, text, prepare) {
  const page = await newPage(t);
  if (prepare) await page.addInitScript(prepare);
  return on.visit(page, on.linkTo(site.url, { script, data: { name: 'd.csv', text } }));
}

async function downloadCsv(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), on.choose(page, 'Download', 'CSV')]);
  return [download.suggestedFilename(), await readFile(await download.path(), 'utf8')];
}

test("Download and Copy follow the script's writer, also while a cell is flagged", async (t) => {
  const writer = "ToCSV Delimiter: ';' Header: false EscapeFormulas: false Encoding: 'UTF8BOM'";
  const page = await open(t, `${READ} | FormatDates 'd.M.yyyy' | ${writer}`, FLAGGED);
  assert.deepEqual((await on.rows(page))[0], ['25.3.2021', '=é']);
  assert.deepEqual(await downloadCsv(page), ['d-flagged.csv', '\ufeff25.3.2021;=é\n31/02/2021;b\n']);
  assert.equal(await on.copied(page), '25.3.2021\t=é\n31/02/2021\tb');
});

test('an apostrophe is told of, though the run stopped before its writer', async (t) => {
  const page = await open(t, `${READ} | ToCSV`, FLAGGED);
  assert.match(await on.copied(page), /\t'=é/);
  await page.getByRole('alert').getByText('apostrophe').waitFor();
});

test("the table after an earlier step is not passed off as the script's result", async (t) => {
  const page = await open(t, `${READ} | ToCSV`, 'when\n25/03/2021\n');
  assert.deepEqual(await downloadCsv(page), ['d-result.csv', 'when\n2021-03-25\n']);
  await on.button(page.getByRole('list', { name: 'Steps' }), /^FromCSV/).click();
  await page.getByRole('gridcell', { name: '25/03/2021' }).waitFor();
  assert.deepEqual(await downloadCsv(page), ['d-after-FromCSV.csv', 'when\n25/03/2021\n']);
  await page.getByText("not the script's result").waitFor();
});

test('a spreadsheet gets a date and time that it can read, also from a browser without ClipboardItem', async (t) => {
  const page = await open(t, READ, 'when\n14 Mar 2024 09:15\n', () => delete window.ClipboardItem);
  assert.equal(await on.copied(page), 'when\n2024-03-14 09:15:00');
});

test('blanking one column leaves the others, and Copy says what became of each flag', async (t) => {
  const page = await on.visit(await newPage(t), site.url);
  await on.pasteInto(page, 'Data', 'id,ordered,paid\n1,13/04/2024,03/04/2024\n2,31/02/2024,05/06/2024');
  await on.click(page, 'Leave bad cells blank', page.getByRole('group', { name: 'Flagged cells in ordered' }));
  assert.equal(await on.copied(page), 'id\tordered\tpaid\n1\t2024-04-13\t03/04/2024\n2\t\t05/06/2024');
  await page.getByText('2 flagged cells left as written and 1 flagged cell left blank').waitFor();
  await on.button(page, 'Leave 2 ambiguous dates blank').waitFor();
});

test('Ctrl+C copies all of the selected cell, and Esc closes its details from inside them', async (t) => {
  const long = 'long '.repeat(100).trim();
  const page = await open(t, READ, `when,note\n25/03/2021,${long}\n`);
  await page.getByRole('gridcell', { name: 'long' }).click();
  assert.equal(await on.copied(page, () => page.keyboard.press('ControlOrMeta+C')), long);
  await on.button(page, 'Close the details').press('Escape');
  await page.getByRole('group', { name: 'Details' }).waitFor({ state: 'detached' });
  assert(await on.grid(page).evaluate((grid) => grid === document.activeElement));
});

test('times that the zone cannot move say so, and a click says where they are', async (t) => {
  const page = await open(t, READ, 'when\n2024-03-14 09:15\n');
  await page.getByLabel('Zone').fill('Asia/Tokyo');
  await page.keyboard.press('Enter');
  await on.button(page, 'They are in UTC').click();
  await eventually(async () => assert.deepEqual(await on.rows(page), [['2024-03-14T18:15:00+09:00']]));
});
