// Dialogs load when they are first opened.
import { type ComponentType, h } from 'preact';
import { dialog } from '../state/dialog.ts';
import { offerReload } from '../state/offline.ts';

const DIALOGS = {
  documents: () => import('./Documents.tsx'),
  examples: () => import('./Examples.tsx'),
  reference: () => import('./Reference.tsx'),
  lab: () => import('./PatternLab.tsx'),
  share: () => import('./Share.tsx'),
  embed: () => import('./Embed.tsx'),
  snippets: () => import('./Snippets.tsx'),
  url: () => import('./LoadUrl.tsx'),
};

type Name = keyof typeof DIALOGS;
type PropsOf<N extends Name> = Parameters<Awaited<ReturnType<(typeof DIALOGS)[N]>>['default']>[0];

export async function openDialog<N extends Name>(name: N, props?: PropsOf<N>): Promise<void> {
  try {
    dialog.value = h((await DIALOGS[name]()).default as ComponentType<object>, props ?? {});
  } catch {
    offerReload('That part of the page could not be loaded. The connection may be down, or there is a new release.');
  }
}

export const OpenDialog = () => dialog.value ?? null;
