// The upgrade of fenced code blocks, set up as docs/embedding.md says.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vitepress';
import { root } from '../../scripts/shell.mjs';
import { newPage } from './browser.mjs';
import { documented, hostPage, live } from './embeds.mjs';
import * as on from './playground.mjs';
import { serve } from './server.mjs';

const MARKUP = {
  CommonMark: (language, text) => `<pre><code class="language-${language}">${text}\n</code></pre>`,
  MkDocs: (language, text) => `<pre class="language-${language}"><button>Copy</button><code>${text}</code></pre>`,
  Hugo: (language, text) => `<div class="highlight"><pre><code class="language-${language}">${text}</code></pre></div>`,
  Sphinx: (language, text) =>
    `<div class="highlight-${language}"><div class="highlight"><pre>${text}</pre></div></div>`,
  Docusaurus: (language, text) =>
    `<div class="language-${language}"><div><pre class="language-${language}"><code>${text.replace(/(.+)\n?/g, '<span>$1<br></span>')}</code></pre></div></div>`,
};

test('blocks are found in the markup of several generators, and others are left alone', async (t) => {
  const examples = Object.entries(MARKUP).map(
    ([name, block]) =>
      block('scl', '&lt;data>\n| FromCSV') + block('csv', `by\n${name}`) + block('text', 'old') + block('csv', 'kept'),
  );
  const page = await hostPage(
    t,
    `<script type="module">${documented('js', 'import { upgrade')}</script>${examples.join('')}`,
  );
  for (const [index, name] of Object.keys(MARKUP).entries())
    assert.deepEqual(await on.rows(await live(page, index)), [[name]]);
  assert.equal(await page.locator('date-wright').count(), examples.length);
  assert.equal(await page.getByText('old').locator('visible=true').count(), 0);
  assert.equal(await page.getByText('kept').locator('visible=true').count(), examples.length);
});

test('a VitePress site on another origin has live examples, also after it navigates', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'datewright-'));
  t.after(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  mkdirSync(join(folder, '.vitepress/theme'), { recursive: true });
  writeFileSync(join(folder, '.vitepress/theme/index.js'), documented('js', 'vitepress/theme'));
  writeFileSync(join(folder, 'index.md'), `# One\n\n${documented('md')}\n\n[Onward](two.md)`);
  writeFileSync(join(folder, 'two.md'), `# Two\n\n${documented('md').replace('2 May', '3 May')}`);
  await build(folder);
  const theirs = await serve({ folder: join(folder, '.vitepress/dist'), base: '/' });
  t.after(theirs.close);

  const page = await newPage(t);
  await page.goto(theirs.url);
  async function assertOneExample(heading, date) {
    await page.getByRole('heading', { name: heading }).waitFor();
    assert.deepEqual(await on.rows(await live(page)), [[date]]);
    assert.equal(await page.locator('date-wright').count(), 1);
  }
  await assertOneExample('One', '2020-05-02');
  await page.getByRole('link', { name: 'Onward' }).click();
  await assertOneExample('Two', '2020-05-03');
  await page.goBack();
  await assertOneExample('One', '2020-05-02');
  assert.equal(theirs.served.filter(({ path }) => path.endsWith('.html')).length, 1, 'no page was loaded afresh');
});
