// The parts of the page that the first result does not need. CodeMirror alone is most of the page's script.
import { signal } from '@preact/signals';
import { offerReload } from './offline.ts';

export const editors = signal<typeof import('../panes/editors.ts')>();
export const resultTools = signal<typeof import('../result/tools.ts')>();

export function loadLateParts(): void {
  const explain = () => offerReload('Part of the page could not be loaded.');
  import('../result/tools.ts').then((loaded) => (resultTools.value = loaded), explain);
  import('../panes/editors.ts').then((loaded) => (editors.value = loaded), explain);
}
