// Past a limit comes a refusal that names it, and the next call works.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { before, test } from 'node:test';
import { init, parse, transform } from 'datewright';

before(init);

const MB = 2 ** 20;

function refused(script, options, message) {
  const { ok, diagnostics } = transform(script, options);
  assert.equal(ok, false);
  assert.match(diagnostics.at(-1).message, message);
  assert.equal(transform('1 + 1').output, '2\n');
}

test('data over 512 MB', () => {
  refused('<data>', { data: new Uint8Array(512 * MB + 1) }, /512 MB/);
  refused('<data>', { data: 'a', files: { more: new Uint8Array(512 * MB) } }, /512 MB/);
  assert.throws(() => parse(Array(513).fill('a'.repeat(MB))), /512 MB/);
});

test('a script over 1 MB', () => refused(`Print '${'a'.repeat(MB)}'`, {}, /1 MB/));

for (const [name, open, close] of [
  ['brackets', '(', ')'],
  ['arrays', '[', ']'],
  ['entities', '(a: ', ')'],
  ['calls', 'Not ', ''],
  ['lambdas', '(Map [1] ', ')'],
  ['interpolations', '$"{', '}"'],
]) {
  test(`${name} nest 190 deep, but not 10,000`, () => {
    const nested = (depth) => `${open.repeat(depth)}true${close.repeat(depth)}`;
    assert.deepEqual(transform(nested(190)).diagnostics, []);
    refused(nested(10_000), {}, /limit of 200/);
  });
}

test('JSON nested without end', () =>
  refused('FromJson <data>', { data: '['.repeat(MB) + ']'.repeat(MB) }, /deep|nest|recursion/));

test('an array that no memory would hold', () => refused('Clone 1 9000000000', {}, /limit/));

test('after memory runs out, the next call works', () => {
  const program = `
    import { format, init, transform } from 'datewright';
    await init();
    const before = format('2021-03-25', 'yyyy');
    const { diagnostics } = transform("- <text> = 'a'\\n- Repeat (<text> = <text> + <text>) 28");
    console.log(before, diagnostics[0].message, format('2022-03-25', 'yyyy'), transform('1 + 1').output);`;
  const args = ['--wasm-max-mem-pages=1000', '--input-type=module', '--eval', program];
  const output = execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: 'utf8' });
  assert.equal(output.trim(), '2021 Datewright ran out of memory 2022 2');
});
