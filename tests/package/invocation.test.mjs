// The command and the call that the page offers do what the page did, whatever the script and the file are called.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { init } from 'datewright';
import { Session } from '../../pkg/wasm/datewright.js';
import { root } from '../../scripts/shell.mjs';
import { cli } from './cli.mjs';

// biome-ignore lint/suspicious/noTemplateCurlyInString: it must not become a placeholder in the snippet either
const SCRIPT = '- Print """`a` ${b} $(c) \\n é\nSCRIPT\n"""\n- Print (Now)\n- <data> | FromCSV | ParseDates | ToCSV';
const DATA = 'when\n01/02/2021 10:00Z\n';

for (const name of ['data.csv', "-it's a `$file`.csv"]) {
  test(`snippets for ${name}`, async (context) => {
    await init();
    const session = new Session();
    session.setData(new TextEncoder().encode(DATA));
    const { ok, output } = session.run(
      SCRIPT,
      { now: '2024-01-01T00:00:00Z', zone: '-05:00', locale: 'de' },
      true,
      () => {},
    );
    assert.ok(ok);
    const [command, call] = session.snippets(name, new Uint8Array());

    const cwd = mkdtempSync(join(tmpdir(), 'datewright-'));
    context.after(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, name), DATA);
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(root, join(cwd, 'node_modules/datewright'));
    const options = { cwd, encoding: 'utf8', env: { PATH: dirname(cli) + delimiter + process.env.PATH } };
    assert.equal(execFileSync('bash', ['-c', command.code], options), output);
    assert.equal(execFileSync(process.execPath, ['--input-type=module', '--eval', call.code], options), output);
  });
}
