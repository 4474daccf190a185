// The package and the CLI give each example's output, whatever the machine's zone and language.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/shell.mjs';
import { cli } from './cli.mjs';

const NOW = '2027-01-01T00:00:00Z';
const MACHINES = [
  { TZ: 'UTC', LANG: 'C' },
  { TZ: 'Pacific/Kiritimati', LANG: 'tr_TR.UTF-8' },
  { TZ: 'America/St_Johns', LANG: 'de_DE.UTF-8' },
];
const THROUGH_THE_PACKAGE = `
  import { readFileSync } from 'node:fs';
  import { init, transform } from 'datewright';
  await init();
  const run = ([script, data]) => transform(readFileSync(script, 'utf8'), { data: data && readFileSync(data), now: '${NOW}' });
  console.log(JSON.stringify(JSON.parse(process.argv[1]).map((files) => run(files).output)));`;

const examples = readdirSync(join(root, 'examples'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const folder = join(root, 'examples', name);
    const data = readdirSync(folder).filter((file) => file.startsWith('data.'));
    const files = ['script.scl', ...data].map((file) => join(folder, file));
    return { name, files, expected: readFileSync(join(folder, 'output.txt'), 'utf8') };
  });

const outputOf = (program, args, machine) =>
  execFileSync(program, args, { cwd: root, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...machine } });

for (const { TZ, LANG } of MACHINES) {
  test(`examples under ${TZ} and ${LANG}`, () => {
    const machine = { TZ, LANG, LC_ALL: LANG };
    const args = [
      '--input-type=module',
      '--eval',
      THROUGH_THE_PACKAGE,
      JSON.stringify(examples.map(({ files }) => files)),
    ];
    const outputs = JSON.parse(outputOf(process.execPath, args, machine));
    assert.ok(outputs.length > 0);
    for (const [index, { name, files, expected }] of examples.entries()) {
      assert.equal(outputs[index], expected, `${name} through the package`);
      assert.equal(outputOf(cli, ['run', ...files, '--now', NOW], machine), expected, `${name} through the CLI`);
    }
  });
}
