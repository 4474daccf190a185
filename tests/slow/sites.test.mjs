// The Embed dialog's code, put through real MkDocs and VitePress builds that are set up as the manual says.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vitepress';
import { root } from '../../scripts/shell.mjs';
import { newPage } from '../browser/browser.mjs';
import { assertRows, documented, embedDialog, live } from '../browser/embeds.mjs';
import * as on from '../browser/playground.mjs';
import { serve } from '../browser/server.mjs';
import { python } from './programs.mjs';

// With all that a generator might take for its own: tabs, blank lines, fences, tags and template marks.
const SCRIPT = "# {{ a }} *b* </date-wright>\n\n<data> | FromCSV | ParseDates 'when'";
const DATA = 'note\twhen\n"{{ 1 }} &amp;\n\n```\n<b>"\t2 May 2020\n\t3 May 2020';
const ROWS = [
  ['{{ 1 }} &amp;\n\n```\n<b>', '2020-05-02'],
  ['', '2020-05-03'],
];

function folderWith(t, files) {
  const folder = mkdtempSync(join(tmpdir(), 'datewright-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, it]) => [`${folder}/${name}`, it]));

/** Each builds `pages`, with or without the manual's set-up, and gives the folder to serve. */
const GENERATORS = {
  MkDocs(t, pages, isSetUp) {
    const settings = 'site_name: Theirs\nuse_directory_urls: false\ntheme: { name: material, font: false }\n';
    const folder = folderWith(t, {
      'mkdocs.yml': settings + (isSetUp ? documented('yaml') : 'markdown_extensions: [pymdownx.superfences]'),
      ...within('docs', { ...pages, 'live.js': documented('js', 'import { upgrade') }),
    });
    execFileSync(python, ['-m', 'mkdocs', 'build', '--quiet'], { cwd: folder, stdio: 'pipe' });
    return join(folder, 'site');
  },
  async VitePress(t, pages, isSetUp) {
    const theme = { '.vitepress/theme/index.js': documented('js', 'vitepress/theme') };
    const folder = folderWith(t, { ...pages, ...(isSetUp && theme) });
    symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
    await build(folder);
    return join(folder, '.vitepress/dist');
  },
};

for (const [name, generate] of Object.entries(GENERATORS)) {
  for (const isSetUp of [false, true]) {
    const forms = isSetUp ? ['Element', 'Markdown'] : ['Element', 'Iframe'];
    test(`${name}, ${isSetUp ? 'set up for code blocks' : 'as it comes'}: ${forms.join(' and ')}`, async (t) => {
      const codeOf = await embedDialog(t, { script: SCRIPT, data: { name: 'notes.tsv', text: DATA } });
      const pages = { 'index.md': `# Home\n\n${forms.map((form) => `[Go to ${form}](${form}.md)`).join('\n\n')}` };
      for (const form of forms) pages[`${form}.md`] = `# ${form}\n\nBefore.\n\n${await codeOf(form)}\n\nAfter.\n`;
      const theirs = await serve({ folder: await generate(t, pages, isSetUp), base: '/' });
      t.after(theirs.close);

      const page = await newPage(t);
      for (const form of forms) {
        // VitePress draws a page in one way when it is opened, and in another when a link leads to it.
        for (const start of [`${form}.html`, 'index.html']) {
          await page.goto(theirs.url + start);
          if (start === 'index.html') await page.getByRole('link', { name: `Go to ${form}` }).click();
          const example = form === 'Iframe' ? page.frameLocator('iframe') : await live(page);
          await assertRows(example, ROWS);
          assert.equal(await on.textOf(example, 'Script'), SCRIPT);
          await page.getByText('After.').waitFor();
        }
      }
    });
  }
}
