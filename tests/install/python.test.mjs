// Installs the Python package as its users would, into fresh environments outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/shell.mjs';

const SOURCES = {
  'a checkout': join(root, 'crate/python'),
  'a git URL': `git+${pathToFileURL(root).href}#subdirectory=crate/python`,
};
const USE = `
import datewright, importlib.resources as resources
assert all((resources.files('datewright') / name).is_file() for name in ('py.typed', '_native.pyi'))
print(*datewright.to_dates(['03/04/2024', '25/04/2024']))`;

for (const [name, source] of Object.entries(SOURCES)) {
  test(`pip installs from ${name}`, (t) => {
    const cwd = mkdtempSync(join(tmpdir(), 'datewright-'));
    t.after(() => rmSync(cwd, { recursive: true }));
    execFileSync(process.env.PYTHON ?? 'python3', ['-m', 'venv', 'fresh'], { cwd });
    const python = (...args) => execFileSync(join(cwd, 'fresh/bin/python'), args, { cwd, encoding: 'utf8' });
    python('-m', 'pip', 'install', '--quiet', source);
    assert.equal(python('-c', USE), '2024-04-03 2024-04-25\n');
  });
}
