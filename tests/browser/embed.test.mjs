// <date-wright> and the iframe form, on a page of another origin.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { assertAccessible, eventually, newPage } from './browser.mjs';
import { assertRows, documented, embed, hostPage, LOADER, live, provider, replaceText } from './embeds.mjs';
import * as on from './playground.mjs';

test('the loader is under 5 KB gzip', () => {
  assert(gzipSync(readFileSync(new URL('../../dist/embed.js', import.meta.url))).length < 5000);
});

test('twenty embeds load the engine once, when one comes into view, and keep no worker once out of it', async (t) => {
  const embeds = Array.from({ length: 20 }, (_, index) => embed({ data: `when\n${index + 1} May 2020` }));
  provider.served.length = 0;
  const page = await hostPage(t, `${LOADER}<p style="height: 200vh">Top</p>${embeds.join('')}`);
  const served = (pattern) => provider.served.map(({ path }) => path).filter((path) => pattern.test(path));
  await page.waitForTimeout(500);
  assert.deepEqual(served(/./), ['embed.js']);

  for (const index of embeds.keys()) {
    await assertRows(await live(page, index), [[`2020-05-${String(index + 1).padStart(2, '0')}`]]);
  }
  assert.equal(served(/\.wasm$/).length, 1);
  assert.deepEqual(served(/./), [...new Set(served(/./))], 'nothing is fetched twice');
  await page.getByText('Top', { exact: true }).evaluate((node) => node.scrollIntoView());
  await eventually(() => assert.equal(page.workers().length, 1, "only the editors' helper is left"));
});

test("the page's CSS changes nothing inside, and the embed's nothing outside", async (t) => {
  const frame =
    '<style>date-wright { position: absolute !important; inset: 0 auto auto 0; width: 600px; margin: 0 }</style>';
  const page = await hostPage(t, `${LOADER}${frame}<button class="button icon">Mine</button>${embed()}`);
  const element = await live(page);
  await element.locator('.token-step').first().waitFor();
  const looks = () =>
    element.locator('.embed, .embed *').evaluateAll((nodes) =>
      nodes.map((node) => {
        const style = getComputedStyle(node);
        return Object.fromEntries([...style].map((name) => [name, style.getPropertyValue(name)]));
      }),
    );
  const before = await looks();
  await page.addStyleTag({
    content: `*, ::before { font: italic 900 40px/3 serif !important; color: red !important; background: lime !important;
      padding: 30px !important; border: 9px dotted !important; letter-spacing: 5px !important; direction: rtl !important;
      text-transform: uppercase !important; text-align: center !important; white-space: nowrap !important;
      text-shadow: 2px 2px blue !important; cursor: wait !important; content: "x"; --surface: pink !important }
      div, pre, .grid, .cm-editor { display: none !important }`,
  });
  assert.deepEqual(await looks(), before);
  assert.equal(await page.getByText('Mine').evaluate((node) => getComputedStyle(node).borderRadius), '0px');
});

test('an endless script is stopped, while the others work', async (t) => {
  const page = await hostPage(t, LOADER + embed({ script: 'While true (DoNothing)', data: '' }) + embed());
  const [endless, other] = [page.locator('date-wright').first(), await live(page, 1)];
  await replaceText(page, other, 'Data', 'when\n3 May 2020');
  await assertRows(other, [['2020-05-03']]);
  await endless.getByText('stopped after 10 seconds').waitFor();

  await on.button(endless, 'Run').click();
  await on.button(endless, 'Stop').click();
  await endless.getByText('The script was stopped', { exact: true }).waitFor();
  await replaceText(page, endless, 'Script', '6 * 7');
  await endless.getByText('42').waitFor();
});

test('the documented element can be read without JavaScript, and runs under the documented policy', async (t) => {
  const plain = await hostPage(t, documented('html'), { javaScriptEnabled: false });
  assert.match(await plain.locator('body').innerText(), /<data> \| FromCSV[\s\S]*1,2024-03-30T23:30:00Z/);

  const headers = { 'content-security-policy': `default-src 'none'; ${documented('ini')}` };
  const element = await live(await hostPage(t, documented('html'), { headers }));
  await assertRows(element, [['1', '2024-03-31T00:30:00+01:00']]);
  assert.equal(await on.textOf(element, 'Data'), 'id,at\n1,2024-03-30T23:30:00Z');
});

test('a reader settles flagged cells, opens that in the playground, and resets', async (t) => {
  const page = await hostPage(t, LOADER + embed({ data: 'when\n01/02/2021', attributes: 'zone="Asia/Tokyo"' }));
  const element = await live(page);
  await element.getByRole('gridcell').click();
  await element.getByRole('region', { name: 'Cell' }).getByText('2021-01-02').waitFor();
  await assertAccessible(page);
  await on.button(element, 'Day first').first().click();
  await assertRows(element, [['2021-02-01']]);

  const [playground] = await Promise.all([page.context().waitForEvent('page'), element.getByRole('link').click()]);
  await assertRows(playground, [['2021-02-01']]);
  assert.equal(await playground.getByLabel('Zone').inputValue(), 'Asia/Tokyo');
  await on.pasteInto(playground, 'Data', 'when\n03/04/2022');
  await on.flagged(playground, 'ambiguous').waitFor();

  await on.button(element, 'Reset').click();
  await on.flagged(element, 'ambiguous').waitFor();
});

test('attributes set the run, the data, the look and who may edit, also when they change', async (t) => {
  const script = "<data> | FromCSV | ParseDates | AddColumn 'today' (Today)";
  const attributes = 'data-src="d.csv" locale="en-GB" now="2024-01-01T00:00:00Z" readonly theme="dark"';
  const others = embed({ attributes: 'data-src="gone.csv"' }) + embed({ attributes: 'zone="Mars/Base"' });
  const page = await hostPage(t, LOADER + embed({ script, attributes }) + others, {
    files: { 'd.csv': 'a\n01/02/2021' },
  });
  const element = await live(page);
  await assertRows(element, [['2021-02-01', '2024-01-01']]);
  await replaceText(page, element, 'Script', '1');
  assert.equal(await on.textOf(element, 'Script'), script);

  const background = () => element.locator('.embed').evaluate((node) => getComputedStyle(node).backgroundColor);
  assert.equal(await background(), 'rgb(22, 24, 29)');
  await element.evaluate((node) => {
    node.setAttribute('locale', 'en-US');
    node.removeAttribute('theme');
  });
  await assertRows(element, [['2021-01-02', '2024-01-01']]);
  assert.equal(await background(), 'rgb(255, 255, 255)');

  await (await live(page, 1)).getByText('gone.csv could not be loaded (status 404)').waitFor();
  await (await live(page, 2)).locator('.banner').getByText('Mars/Base').waitFor();
});

test("typing reaches none of the page's shortcuts, and an unescaped <data> is understood", async (t) => {
  const markup = '<date-wright><pre data-script><data> | StringLength</pre><pre data-input>abc</pre></date-wright>';
  const page = await hostPage(t, `${LOADER}<script>onkeydown = (event) => event.preventDefault()</script>${markup}`);
  const element = await live(page);
  await on.editor(element, 'Data').pressSequentially('/n');
  await eventually(async () => assert.equal(await element.locator('.output').textContent(), '5\n'));
});

test('a long table still scrolls after its embed was out of view, or moved', async (t) => {
  const data = `n\n${Array.from({ length: 500 }, (_, index) => `row ${index}`).join('\n')}`;
  const page = await hostPage(t, `${LOADER}${embed({ script: '<data> | FromCSV', data })}<p style="height: 300vh">`);
  const element = await live(page);
  await page.evaluate(() => scrollTo(0, 1e6));
  await eventually(() => assert.equal(page.workers().length, 1));
  await live(page);
  await on.grid(element).evaluate((grid) => grid.scrollTo(0, 1e6));
  await on.grid(element).getByText('row 499').waitFor();

  await element.evaluate((node) => document.body.append(node));
  await on
    .grid(await live(page))
    .getByText('row 0')
    .waitFor();
});

test('a frame with a damaged link says so', async (t) => {
  const page = await newPage(t);
  await page.goto(on.linkTo(`${provider.url}embed.html`, { script: '1' }).slice(0, -4));
  await page.getByText('cut short or damaged').waitFor();
});
