// Figures as Markdown.
const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** A number to three significant digits, or a dash where nothing was measured. */
export const shown = (number, unit = '') => (Number.isFinite(number) ? figure.format(number) + unit : '–');

/** A table under a heading. The first column holds names, the others figures. */
export function table(title, headings, rows) {
  const rule = headings.map((_, index) => (index ? '---:' : '---'));
  return `### ${title}\n\n${[headings, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')}`;
}
