// Installs the last commit as its users would, outside the checkout. Slow: it builds the package twice and the CLI once.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { onPath, root } from '../../scripts/shell.mjs';
import { eventually, newPage } from '../browser/browser.mjs';
import * as on from '../browser/playground.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'datewright-'));
after(() => rmSync(scratch, { recursive: true }));

const repository = pathToFileURL(root).href;
const example = (name) => join(root, 'examples/split-columns', name);
const [script, data, expected] = ['script.scl', 'data.csv', 'output.txt'].map((name) =>
  readFileSync(example(name), 'utf8'),
);
const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// What `npm run` sets would point the npm below back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|command)$/.test(name)),
);

function run(cwd, program, args, PATH = env.PATH) {
  return execFileSync(program, args, { cwd, env: { ...env, PATH }, encoding: 'utf8' }).trimEnd();
}

function folderWith(name, files) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

const APP = {
  'package.json': '{ "type": "module" }',
  'example.js': `import { init, transform } from 'datewright';
    await init();
    export const { output } = transform(${JSON.stringify(script)}, { data: ${JSON.stringify(data)} });`,
  'print.js': "console.log((await import('./example.js')).output);",
  'main.js': `import 'datewright/embed';
    import { output } from './example.js';
    document.querySelector('output').textContent = output;`,
  'index.html': `<!doctype html><script type="module" src="/main.js"></script><output></output>
    <date-wright><pre data-script>[(at: '2 May 2020')] | ParseDates</pre></date-wright>`,
  'typed.ts': `import { format, init, parse, parseColumn, transform, translate } from 'datewright';
    import { upgradeCodeBlocks } from 'datewright/embed';
    await init();
    const value: string | undefined = parse(['1/2/2020'], { order: 'DMY' }).cells[0].value;
    export const column: [Float64Array, string[]] = [parseColumn([value]).time, format([value], 'yyyy')];
    const line: number | undefined = transform('1', { data: new Uint8Array() }).diagnostics[0].line;
    upgradeCodeBlocks({ theme: 'dark' });
    // @ts-expect-error
    translate(format('', ''), 'dotnet', 'cobol');`,
};

async function assertWorksInVite(t, app) {
  const vite = await import(pathToFileURL(join(app, 'node_modules/vite/dist/node/index.js')));
  const config = { root: app, logLevel: 'error' };
  await vite.build(config);
  for (const start of [() => vite.preview(config), async () => (await vite.createServer(config)).listen()]) {
    const server = await start();
    t.after(() => server.close());
    const page = await newPage(t);
    await page.goto(server.resolvedUrls.local[0]);
    await eventually(async () =>
      assert.equal((await page.locator('output').textContent()).trimEnd(), expected.trimEnd()),
    );
    await eventually(async () => assert.deepEqual(await on.rows(page), [['2020-05-02']]));
  }
}

async function assertInstalls(t, source, PATH) {
  const app = folderWith(`app-${source.startsWith('git+') ? 'git' : 'tarball'}`, APP);
  run(app, 'npm', ['install', source], PATH);
  assert.equal(run(app, 'node', ['print.js'], PATH), expected.trimEnd());
  run(app, 'npm', [
    'install',
    '--save-dev',
    ...['vite', 'typescript'].map((name) => `${name}@${devDependencies[name]}`),
  ]);
  for (const module of ['nodenext', 'preserve']) {
    run(app, 'npx', ['tsc', '--strict', '--noEmit', '--target', 'es2022', '--module', module, 'typed.ts']);
  }
  await assertWorksInVite(t, app);
}

test('npm ci in a fresh clone builds nothing', () => {
  run(scratch, 'git', ['clone', '--quiet', repository, 'clone']);
  run(join(scratch, 'clone'), 'npm', ['ci']);
  assert(!existsSync(join(scratch, 'clone/pkg')));
});

test('the tarball holds only the package, and installs with no Rust', async (t) => {
  const [{ filename, files }] = JSON.parse(run(root, 'npm', ['pack', '--json', '--pack-destination', scratch]));
  const paths = files.map(({ path }) => path);
  const strays = paths.filter((path) => !/^(pkg\/.*\.(js|d\.ts|wasm)|package\.json|README\.md|LICENSE)$/.test(path));
  assert.deepEqual(strays, []);
  assert.equal(paths.filter((path) => path.endsWith('.wasm')).length, 1);

  const onlyNode = folderWith('bin', {});
  for (const program of ['node', 'npm', 'sh']) symlinkSync(onPath(program), join(onlyNode, program));
  await assertInstalls(t, join(scratch, filename), onlyNode);
});

test('the package installs from a git URL', (t) => {
  // The checkout's toolchain, if it has one, saves installing another.
  const tools = ['rust', 'bindgen'].map((tool) => join(root, '.toolchain', tool, 'bin'));
  return assertInstalls(t, `git+${repository}`, [...tools, env.PATH].join(delimiter));
});

test('the CLI installs from a git URL', () => {
  run(scratch, 'cargo', ['install', '--git', repository, '--root', scratch, 'datewright']);
  const cli = (...args) => run(scratch, join(scratch, 'bin/datewright'), args);
  assert.equal(cli('run', example('script.scl'), example('data.csv')), expected.trimEnd());
});
