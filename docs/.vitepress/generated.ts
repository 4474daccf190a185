// The parts of the manual that are written from other sources, each in place of a comment such as `<!-- steps -->`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { initSync, reference, type StepDoc } from '../../web/package/wasm/datewright.js';

const root = join(import.meta.dirname, '../..');

const fence = (language: string, text: string) => `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;

/** Plain text, safe in a paragraph or a table's cell. */
const plain = (text: string) => text.replace(/[\\<>|*_`[\]{}&$]/g, '\\$&');

/** A script's first two lines are comments that name and describe it. */
function recipe(folder: string): string[] {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const [title, about, ...script] = read('script.scl').split('\n');
  const data = readdirSync(folder).filter((name) => name.startsWith('data.'));
  return [
    `#${title}`,
    plain(about.replace(/^#\s*/, '')),
    fence('scl', script.join('\n')),
    ...data.map((name) => fence('csv', read(name))),
    fence('text', read('output.txt')),
  ];
}

function recipes(): string[] {
  const examples = join(root, 'examples');
  const folders = readdirSync(examples, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) => recipe(join(examples, name)));
}

function step({ name, aliases, help, signature, parameters, example, output }: StepDoc): string[] {
  const rows = parameters.map(({ name, kind, help, default: value }) => {
    const fallback = value === undefined ? '' : ` Default: \`${value.replaceAll('|', '\\|')}\`.`;
    return `| \`${name}\` | ${plain(kind)} | ${plain(help)}${fallback} |`;
  });
  return [
    `### ${name}`,
    `\`${signature}\``,
    plain(help) + (aliases.length ? ` Also written ${aliases.join(', ')}.` : ''),
    rows.length ? ['| Parameter | Takes | Meaning |', '| --- | --- | --- |', ...rows].join('\n') : '',
    fence('scl', example),
    output && fence('text', output),
  ];
}

function steps(): string[] {
  initSync({ module: readFileSync(join(root, 'web/package/wasm/datewright_bg.wasm')) });
  const all = reference();
  return [...new Set(all.map(({ topic }) => topic))].flatMap((topic) => {
    const own = all.filter((each) => each.topic === topic);
    return [
      `## ${topic}`,
      own.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(' · '),
      ...own.flatMap(step),
    ];
  });
}

const PARTS = { recipes, steps };

export function withGeneratedParts(markdown: string): string {
  return markdown.replace(/^<!-- (recipes|steps) -->$/m, (_, part: keyof typeof PARTS) => PARTS[part]().join('\n\n'));
}
