// The code that the Embed dialog gives, and embeds whose data is missing, late or flagged.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, eventually, newPage } from './browser.mjs';
import { assertRows, embed, embedDialog, hostPage, LOADER, live, provider, replaceText } from './embeds.mjs';
import * as on from './playground.mjs';

test("each of the Embed dialog's forms has a preview, and works on another site", async (t) => {
  const text = 'note,when\n"</pre><b id=injected>&amp;\n\n""",2 May 2020';
  const rows = [['</pre><b id=injected>&amp;\n\n"', '2020-05-02']];
  const snapshot = {
    script: "# </date-wright>\n\n<data> | FromCSV | ParseDates 'when'",
    data: { name: 'a.csv', text },
  };
  const page = await on.visit(await newPage(t), on.linkTo(provider.url, snapshot));
  await on.button(page, 'Embed').click();
  const dialog = page.getByRole('dialog');
  const copyCode = () => on.copied(page, () => on.button(dialog, /^Cop/).click());
  assert.doesNotMatch(await copyCode(), /May/, 'data is left out unless ticked');
  await dialog.getByLabel('Include the data').check();

  const element = await copyCode();
  await assertRows(dialog, rows);
  await assertAccessible(page);
  assert.doesNotMatch(element, /\n\s*\n/, 'a blank line would end the HTML in Markdown');
  const host = await hostPage(t, element);
  await assertRows(await live(host), rows);
  assert.equal(await on.textOf(host, 'Script'), snapshot.script);

  await dialog.getByRole('tab', { name: 'Iframe' }).click();
  await dialog.getByLabel('Read-only').check();
  await assertRows(dialog.frameLocator('iframe'), rows);
  const frame = (await hostPage(t, await copyCode())).frameLocator('iframe');
  await assertRows(frame, rows);
  assert.equal(await on.editor(frame, 'Script').getAttribute('aria-readonly'), 'true');

  await dialog.getByRole('tab', { name: 'Link' }).click();
  await page.goto(await dialog.getByRole('link', { name: 'Try it' }).getAttribute('href'));
  await assertRows(page.getByRole('main'), rows);
});

test('a script that opens its data with FileRead works in the element and the frame', async (t) => {
  const script = "FileRead 'trips.csv' | FromCSV | ParseDates";
  const codeOf = await embedDialog(t, { script, data: { name: 'trips.csv', text: 'when\n2 May 2020' } });
  await assertRows(await live(await hostPage(t, await codeOf('Element'))), [['2020-05-02']]);
  await assertRows((await hostPage(t, await codeOf('Iframe'))).frameLocator('iframe'), [['2020-05-02']]);
});

test('an embed with no data asks for some', async (t) => {
  const page = await hostPage(t, LOADER + embed({ data: '' }));
  const element = await live(page);
  await element.getByText('There is no data yet').waitFor();
  await replaceText(page, element, 'Data', 'when\n3 May 2020');
  await assertRows(element, [['2020-05-03']]);
});

test('data that never comes is given up on, and can be tried again', async (t) => {
  const page = await hostPage(t, '', { files: { 'd.csv': 'when\n2 May 2020' } });
  await page.clock.install();
  await page.route('**/d.csv', () => {}, { times: 1 });
  const asked = page.waitForRequest('**/d.csv');
  await page.setContent(LOADER + embed({ attributes: 'data-src="d.csv"' }));
  await asked;
  await page.clock.fastForward(16_000);
  await page.getByText('did not arrive').waitFor();
  await on.button(page, 'Try again').click();
  await assertRows(page, [['2020-05-02']]);
});

test('a reading that was clicked does not hold for data pasted over the old', async (t) => {
  const page = await hostPage(t, LOADER + embed({ data: 'when\n01/02/2021' }));
  const element = await live(page);
  await on.button(element, 'Day first').click();
  await assertRows(element, [['2021-02-01']]);
  await replaceText(page, element, 'Data', 'when\n03/04/2022');
  await on.flagged(element, 'ambiguous').waitFor();
});

test("in a frame, a flag's banner leaves the typed line in view and leads to its row", async (t) => {
  const text = `when\n${Array.from({ length: 200 }, (_, index) => `13 May ${1900 + index}`).join('\n')}`;
  const snapshot = { script: '<data>\n| FromCSV\n| ParseDates\n| ToCSV', data: { name: 'data.csv', text } };
  const page = await newPage(t, { viewport: { width: 600, height: 560 } });
  await page.goto(on.linkTo(`${provider.url}embed.html`, snapshot));
  await on.grid(page).waitFor();
  await on.editor(page, 'Data').focus();
  await page.keyboard.press('ControlOrMeta+End');
  await on.editor(page, 'Data').getByText('13 May 2099').waitFor();
  await page.keyboard.type('\n31 Feb 2020');
  const banner = page.getByRole('group', { name: 'Flagged cells in when' });
  await banner.getByText('31 Feb 2020').waitFor();
  const line = await on.editor(page, 'Data').getByText('31 Feb 2020').boundingBox();
  const editor = await page.locator('.editor').last().boundingBox();
  assert(line.y >= editor.y && line.y + line.height <= editor.y + editor.height + 1);
  await on.button(banner, 'row 201').click();
  await eventually(async () => assert.match(await page.getByRole('region', { name: 'Cell' }).textContent(), /Row 201/));
});
