// The page's main path, and an embed, in the engines that the other browser tests do not use.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../browser/server.mjs';
import { eventually, firefox, webkit } from './drivers.mjs';

const CONTROL = '\uE009';
const PASTED = 'id,when\n1,01/02/2021\n2,03/04/2021';
const AS_PASTED = PASTED.split('\n')
  .slice(1)
  .map((line) => line.split(','));
const SETTLED = [
  ['1', '2021-02-01'],
  ['2', '2021-04-03'],
];

/** Real keys and clicks, and what the page then shows. Selectors look inside an embed, if the page has one. */
function person({ send }) {
  const run = (script, ...args) =>
    send('ExecuteScript', {
      script: `const root = document.querySelector('date-wright')?.shadowRoot ?? document; ${script}`,
      args,
    });
  const act = (source) => send('PerformActions', { actions: [{ id: source.type, ...source }] });
  const FIND = `const found = [...root.querySelectorAll(arguments[0])].find((it) => it.offsetParent && it.textContent.trim().startsWith(arguments[1]));
    found.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + Math.min(height / 2, 10)) };`;
  return {
    run,
    visit: (url) => send('Navigate', { url }),
    async click(selector, text = '') {
      const place = await eventually(() => run(FIND, selector, text));
      const press = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      await act({ type: 'pointer', actions: [{ type: 'pointerMove', ...place }, ...press] });
    },
    async control(...letters) {
      const keys = letters.flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
      await act({
        type: 'key',
        actions: [{ type: 'keyDown', value: CONTROL }, ...keys, { type: 'keyUp', value: CONTROL }],
      });
    },
    sees: (rows) =>
      eventually(async () => {
        const cells = "[...row.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent)";
        assert.deepEqual(await run(`return [...root.querySelectorAll('.grid-row')].map((row) => ${cells})`), rows);
      }),
  };
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKitGTK: webkit })) {
  test(name, async (t) => {
    const site = await serve({ headers: { 'access-control-allow-origin': '*' } });
    const embed = `<script type="module" src="${site.url}embed.js"></script><date-wright>
      <pre data-script>&lt;data> | FromCSV | ParseDates 'when'</pre><pre data-input>${PASTED}</pre></date-wright>`;
    const files = {
      'from.html': `<textarea>${PASTED}</textarea>`,
      'to.html': '<textarea></textarea>',
      'embed.html': embed,
    };
    const other = await serve({ folder: import.meta.dirname, files });
    t.after(site.close);
    t.after(other.close);
    const browser = await launch(t);
    t.diagnostic(`${name} ${browser.version}`);
    await browser.send('SetWindowRect', { width: 1280, height: 850 });
    const me = person(browser);

    await t.test('pastes, and settles the order', async () => {
      await me.visit(`${other.url}from.html`);
      await me.click('textarea');
      await me.control('a', 'c');
      await me.visit(site.url);
      await eventually(async () => assert(await me.run("return root.querySelector('.grid-row') !== null")));
      await me.click('.data .cm-content');
      await me.control('a', 'v');
      await me.sees(AS_PASTED);
      await me.click('button', 'Day first');
      await me.sees(SETTLED);
    });

    await t.test('downloads', async () => {
      await me.click('button', 'Download');
      await me.click('[role=menuitem]', 'CSV');
      await eventually(() => {
        const saved = readdirSync(browser.home)
          .filter((file) => file.endsWith('.csv'))
          .map((file) => readFileSync(join(browser.home, file), 'utf8'));
        assert.deepEqual(saved, ['id,when\n1,2021-02-01\n2,2021-04-03\n']);
      });
    });

    await t.test('has the work after a reload', async () => {
      await browser.send('Refresh');
      await me.sees(SETTLED);
    });

    await t.test('copies', async () => {
      await me.click('button', 'Copy');
      await eventually(async () => assert.match(await me.run('return document.body.innerText'), /Copied/));
      await me.visit(`${other.url}to.html`);
      await me.click('textarea');
      await me.control('v');
      const pasted = () => me.run("return root.querySelector('textarea').value.trimEnd()");
      await eventually(async () => assert.equal(await pasted(), 'id\twhen\n1\t2021-02-01\n2\t2021-04-03'));
    });

    await t.test("runs an embed on another site's page", async () => {
      await me.visit(`${other.url}embed.html`);
      await me.click('button', 'Day first');
      await me.sees(SETTLED);
    });
  });
}
