import '../ui/theme.css';
import '../ui/controls.css';
import '../table/table.css';
import './page.css';
import './result/result.css';
import './phone.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './App.tsx';
import { openAddress } from './documents/opening.ts';
import { finishSaving, library } from './documents/saving.ts';
import { openFiles, pasteData } from './panes/importing.ts';
import { loadLateParts } from './state/late.ts';
import { keepForOffline } from './state/offline.ts';
import { busy, run, sniffed } from './state/running.ts';
import { redoScript, undoScript } from './state/undo.ts';

const FIRST_RUN_GRACE_MS = 500;

const inDialog = () => document.querySelector('dialog[open]') !== null;

function runOnShortcut(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || inDialog()) return;
  event.preventDefault();
  // A setting that is being typed takes the key too, and starts a run with its new value.
  if (!(event.target instanceof HTMLInputElement)) event.stopPropagation();
  run();
}

const inField = ({ target }: Event) => (target as Element).closest?.('input, textarea, .cm-editor');

function undoOnShortcut(event: KeyboardEvent): void {
  if (event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey) || inField(event) || inDialog()) return;
  event.preventDefault();
  if (event.shiftKey) redoScript();
  else undoScript();
}

/** A paste that is aimed at no field is new data. */
function pasteAnywhere(event: ClipboardEvent): void {
  if (event.defaultPrevented || inField(event) || inDialog() || !event.clipboardData) return;
  // Spreadsheets put a picture of the cells beside their text.
  const text = event.clipboardData.getData('text/plain');
  if (text) pasteData(text);
  else openFiles([...event.clipboardData.files]);
}

openAddress();
render(<App />, document.getElementById('app') as HTMLElement);

addEventListener('hashchange', openAddress);
addEventListener('keydown', runOnShortcut, { capture: true });
addEventListener('keydown', undoOnShortcut);
addEventListener('paste', pasteAnywhere);
addEventListener('pagehide', finishSaving);
document.addEventListener('visibilitychange', finishSaving);

function once(condition: () => unknown, action: () => void): void {
  const dispose = effect(() => {
    if (!condition()) return;
    dispose();
    action();
  });
}

// The editors, storage and the offline cache wait for the first result, so that they do not compete with what it needs.
once(
  () => !busy.value,
  () => {
    requestAnimationFrame(() => setTimeout(loadLateParts));
    // If it fails, the first save says so.
    library().catch(() => {});
    if (import.meta.env.PROD) keepForOffline();
  },
);

// Unless the first script is slow, or the person is quick.
once(
  () => sniffed.value,
  () => setTimeout(loadLateParts, FIRST_RUN_GRACE_MS),
);
for (const type of ['pointerdown', 'keydown']) addEventListener(type, loadLateParts, { once: true });
