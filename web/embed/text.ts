// The script and data that an element holds as markup.

/** Generators wrap code in `<code>`, beside copy buttons and labels. */
const codeIn = (block: Element): Element => block.querySelector('pre code') ?? block.querySelector('pre') ?? block;

/** The parser takes an unescaped `<data>` for a tag, and with `variables` it is put back. */
function textIn(node: Node, variables: boolean): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  if (node.localName === 'br') return '\n';
  const isVariable = variables && !node.hasAttributes() && !['pre', 'code', 'span'].includes(node.localName);
  const inner = [...node.childNodes].map((child) => textIn(child, variables)).join('');
  return isVariable ? `<${node.localName}>${inner}` : inner;
}

/** An indented closing tag shows that the margin is the page's, and not the text's own. */
function withoutMargin(text: string): string {
  const lines = text.split('\n');
  if (lines.length < 2 || !/^[ \t]+$/.test(lines.pop() ?? '')) return text;
  const filled = lines.filter((line) => line.trim());
  const margin = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return lines.map((line) => line.slice(margin)).join('\n');
}

export function textOf(block: Element, { variables = false } = {}): string {
  // A last line end is dropped, unless it ends a blank line: in one column, that is an empty cell.
  return withoutMargin(textIn(codeIn(block), variables)).replace(/(?<!\n)\n$/, '');
}
