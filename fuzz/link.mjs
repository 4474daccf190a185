// Fuzzes the share link's decoder. Whatever it is given, it must soon return a sound snapshot or throw a LinkError,
// and a damaged link must never open as something else. Usage: node fuzz/link.mjs [SECONDS] [SEED]
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { runnerImport } from 'vite';
import { seeded } from '../tests/bench/rows.mjs';

const { module } = await runnerImport(join(import.meta.dirname, '../web/link/link.ts'));
const { decodeLink, encodeLink, LinkError, MAX_INFLATED_BYTES } = module;

const [seconds = 60, seed = 1] = process.argv.slice(2).map(Number);
const MOST_CPU_MS = 1000;
const PIECES = [
  '<data>',
  "'",
  '"',
  '\\',
  '\n',
  '\r\n',
  '\0',
  'é',
  '😀',
  '\ud800',
  '\ufeff',
  '</script>',
  '%',
  '#',
  '01/02/20',
];
const KEYS = [
  'script',
  'settings',
  'data',
  'files',
  'choices',
  'wrote',
  'name',
  'text',
  'base64',
  'zone',
  'now',
  '__proto__',
  'map',
];

const below = seeded(seed);
const pick = (items) => items[below(items.length)];
const some = (most, make) => Array.from({ length: below(most + 1) }, make);
const text = () => some(pick([3, 30, 300]), () => pick(PIECES)).join('');
const bytes = (most) => Buffer.from(some(most, () => below(256)));
const file = () => (below(2) ? { name: text(), text: text() } : { name: text(), base64: bytes(99).toString('base64') });
const pack = (content) => `#v1.${deflateSync(content).toString('base64url')}`;

const snapshot = () => ({
  script: text(),
  settings: pick([{}, { zone: text() }, { locale: text(), now: text() }]),
  ...(below(2) && { data: file(), files: some(2, file) }),
  ...(below(2) && { choices: some(2, () => ({ wrote: text(), replaced: text() })) }),
});

function anyJson(depth = 3) {
  const leaves = [() => null, () => true, () => below(99), text, file];
  const inner = () => anyJson(depth - 1);
  const nested = [() => some(3, inner), () => Object.fromEntries(some(4, () => [pick(KEYS), inner()]))];
  return pick(depth ? [...leaves, ...nested] : leaves)();
}

function damage(link) {
  const at = below(link.length);
  const stray = pick([...PIECES, ...'Aa0-_=+/. ']);
  return link.slice(0, at) + pick(['', link.slice(at + 1), stray + link.slice(at), stray + link.slice(at + 1)]);
}

function assertSound({ script, settings, data, files = [], choices = [], ...unknown }) {
  assert.deepEqual(unknown, {});
  const inputs = [data ?? [], files].flat().flatMap((input) => [input.name, input.text ?? atob(input.base64)]);
  for (const value of [script, ...Object.values(settings), ...inputs, ...choices.flatMap(Object.values)])
    assert.equal(typeof value, 'string');
}

async function decode(link) {
  const before = process.cpuUsage();
  const opened = await decodeLink(link).catch((error) => assert(error instanceof LinkError, error));
  assert(process.cpuUsage(before).user / 1000 < MOST_CPU_MS, 'too slow');
  if (opened) assertSound(opened);
  return opened;
}

const TARGETS = {
  async whole() {
    const original = snapshot();
    assert.deepEqual(await decode(await encodeLink(original)), original);
  },
  async damaged() {
    const original = snapshot();
    assert.deepEqual((await decode(damage(pack(JSON.stringify(original))))) ?? original, original);
  },
  wrongTypes: () => decode(pack(JSON.stringify({ ...snapshot(), [pick(KEYS)]: anyJson() }))),
  anyJson: () => decode(pack(JSON.stringify(anyJson()))),
  notJson: () => decode(pack(pick([bytes(200), '['.repeat(below(100_000))]))),
  noise: () => decode(`#v${pick([0, 1, 1, 1, 2, ''])}.${bytes(200).toString('base64url')}`),
};

const bomb = pack(JSON.stringify({ script: ' '.repeat(8 * MAX_INFLATED_BYTES) }));
await assert.rejects(decodeLink(bomb), /too large/);

let cases = 0;
for (const end = Date.now() + seconds * 1000; Date.now() < end; cases++) {
  const [name, target] = cases % 1000 ? pick(Object.entries(TARGETS)) : ['bomb', () => decode(damage(bomb))];
  await target().catch((cause) => {
    throw new Error(`case ${cases} of seed ${seed} failed (${name})`, { cause });
  });
}
console.log(`${cases} cases, no failure`);
