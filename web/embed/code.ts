// The code for each form of an embed.
import { TYPED_DATA_NAME } from '../link/input.ts';
import type { Snapshot, StoredFile } from '../link/snapshot.ts';

export interface Look {
  readOnly: boolean;
  /** Empty for the default. */
  theme: string;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Site generators also expand tabs, and find code fences and template marks even inside HTML. */
const escapeText = (text: string) =>
  text.replace(/[&<>\t`~{]/g, (mark) => ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`);

function attributes(values: Record<string, string | boolean | undefined>): string {
  const write = ([name, value]: [string, unknown]) =>
    value === true ? ` ${name}` : ` ${name}="${String(value).replace(/[&<>"]/g, (mark) => ENTITIES[mark])}"`;
  return Object.entries(values)
    .filter(([, value]) => value)
    .map(write)
    .join('');
}

/** Markdown ends HTML at a blank line, so the line end that would make one is written as an entity. */
function pre(role: Record<string, string | true>, text: string): string {
  const lines = escapeText(text.replace(/\r\n?/g, '\n')).replace(/\n(?=[ \t]*\n)/g, '&#10;');
  // The parser drops the line end after the tag. One at the end keeps a last line of spaces from looking like a margin.
  return `<pre${attributes(role)}>\n${lines.replace(/\n[ \t]+$/, '$&\n')}</pre>`;
}

function textOf(file: StoredFile): string {
  if ('text' in file) return file.text;
  throw new Error(`“${file.name}” is not UTF-8 text. Use the iframe, or put the file on your site and set data-src.`);
}

/** `site` is the playground's folder. Throws a message for the person if a file cannot be written as text. */
export function elementCode(site: string, { script, settings, data, files = [] }: Snapshot, look: Look): string {
  const isNamed = data && data.name !== TYPED_DATA_NAME && script.includes(data.name);
  return [
    // Markdown leaves a <div> alone, where it would take an unknown tag for part of a paragraph. Vue does so for `v-pre`.
    '<div v-pre>',
    `<script type="module"${attributes({ src: `${site}embed.js` })}></script>`,
    // Vue drops the script from a page that it draws itself, as when a link in a VitePress site leads there.
    `<link rel="modulepreload"${attributes({ href: `${site}embed.js` })} onload="import(this.href)">`,
    `<date-wright${attributes({ ...settings, theme: look.theme, readonly: look.readOnly })}>`,
    pre({ 'data-script': true }, script),
    ...(data ? [pre({ 'data-input': isNamed ? data.name : true }, textOf(data))] : []),
    ...files.map((file) => pre({ 'data-file': file.name }, textOf(file))),
    '</date-wright>',
    '</div>',
  ].join('\n');
}

function fence(language: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marks = '`'.repeat(longest + 1);
  return `${marks}${language}\n${text.replace(/\r\n?/g, '\n').replace(/\n$/, '')}\n${marks}`;
}

/** For sites that call `upgradeCodeBlocks`. Throws a message for the person if fences cannot hold the example. */
export function fencedCode({ script, settings, data, files = [] }: Snapshot): string {
  const set = Object.entries(settings).find(([, value]) => value);
  if (set) throw new Error(`A code block cannot set “${set[0]}”. Use the element, or clear that setting.`);
  if (files.length > 0 || (data && data.name !== TYPED_DATA_NAME && script.includes(data.name)))
    throw new Error('A code block cannot hold a file for FileRead. Use the element, or read <data>.');
  const text = data && textOf(data);
  return [fence('scl', script), ...(text === undefined ? [] : [fence(text.includes('\t') ? 'tsv' : 'csv', text)])].join(
    '\n\n',
  );
}

export function iframeCode(site: string, fragment: string, { readOnly, theme }: Look): string {
  const query = [readOnly && 'readonly', theme && `theme=${theme}`].filter(Boolean).join('&');
  const src = `${site}embed.html${query && `?${query}`}${fragment}`;
  const frame = {
    src,
    title: 'Datewright example',
    width: '100%',
    height: '560',
    loading: 'lazy',
    style: 'border: 0; border-radius: 8px',
  };
  return `<iframe${attributes(frame)}></iframe>`;
}

export function linkCode(site: string, fragment: string): string {
  return `<a${attributes({ href: site + fragment, target: '_blank' })}>Try it in Datewright</a>`;
}
