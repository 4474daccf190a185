// Each job's input and expected output, generated once and kept on disk.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { JOBS } from './jobs.mjs';
import { seeded } from './rows.mjs';

export const workFolder = join(root, 'target/bench');
const generator = readFileSync(new URL('rows.mjs', import.meta.url));
const BATCH = 100_000;

function generateWhole({ make }, count, paths) {
  for (const [name, content] of Object.entries(make(seeded(1), count))) writeFileSync(paths[name], content);
}

function generateByRow({ row, headers, finish }, count, { input, expected }) {
  const append = (file, lines) => lines.length && appendFileSync(file, `${lines.join('\n')}\n`);
  const random = seeded(1);
  const held = [];
  writeFileSync(input, headers ? `${headers[0]}\n` : '');
  writeFileSync(expected, headers ? `${headers[1]}\n` : '');
  for (let start = 0; start < count; start += BATCH) {
    const batch = Array.from({ length: Math.min(BATCH, count - start) }, (_, index) => row(random, start + index));
    const outputs = batch.flatMap(([, output]) => output ?? []);
    append(
      input,
      batch.map(([line]) => line),
    );
    if (finish) held.push(outputs);
    else append(expected, outputs);
  }
  if (finish) append(expected, finish(held.flat()));
}

/** The paths of a job's input, its second input if it has one, and its expected output at `count` rows. */
export function inputsFor(name, count) {
  const job = JOBS[name];
  const recipe = job.source ? readFileSync(job.source) : `${job.headers}`;
  const version = createHash('sha256').update(generator).update(recipe).digest('hex').slice(0, 8);
  const [input, other, expected, partial] = ['input', 'other', 'expected', 'partial'].map((ending) =>
    join(workFolder, `${name}-${count}-${version}.${ending}`),
  );
  if (!existsSync(expected)) {
    mkdirSync(workFolder, { recursive: true });
    (job.make ? generateWhole : generateByRow)(job, count, { input, other, expected: partial });
    renameSync(partial, expected);
  }
  return { input, other: existsSync(other) ? other : undefined, expected };
}

/** Throws, naming the first line that differs, unless the text or bytes `output` are those of the file `expected`. */
export function checkOutput(output, expected) {
  const bytes = readFileSync(expected);
  // The largest outputs are too long for a string.
  if (Buffer.isBuffer(output) && bytes.equals(output)) return;
  const [got, wanted] = [output, bytes].map((text) => text.toString().trimEnd());
  if (got === wanted) return;
  const [gotLines, wantedLines] = [got, wanted].map((text) => text.split('\n'));
  const differing = wantedLines.findIndex((line, index) => line !== gotLines[index]);
  const at = differing < 0 ? wantedLines.length : differing;
  throw new Error(`line ${at + 1} is ${JSON.stringify(gotLines[at])}, not ${JSON.stringify(wantedLines[at])}`);
}
