// The fenced blocks of the project's Markdown.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/shell.mjs';

/** Each has its `language`, the `flags` after that, its `text` and `line`, and `next` if a fence follows at once. */
export function fencesOf(file) {
  const markdown = readFileSync(join(root, file), 'utf8');
  const matches = [...markdown.matchAll(/^(`{3,})(.*)\n([\s\S]*?)\n?^\1$\s*/gm)];
  const fences = matches.map(({ 2: info, 3: text, index }) => {
    const [language, ...flags] = info.split(' ');
    return { language, flags, text, line: markdown.slice(0, index).split('\n').length };
  });
  matches.forEach((match, at) => {
    if (matches[at + 1]?.index === match.index + match[0].length) fences[at].next = fences[at + 1];
  });
  return fences;
}

/** The text of the first fence in `language` that has `sign` in it. */
export const exampleIn = (file, language, sign = '') =>
  fencesOf(file).find((fence) => fence.language === language && fence.text.includes(sign)).text;
