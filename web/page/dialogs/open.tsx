// Dialogs load when they are first opened.
import { signal } from '@preact/signals';
import { type ComponentType, h, type VNode } from 'preact';
import { offerReload } from '../offline.ts';

const DIALOGS = {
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

const shown = signal<VNode<object>>();

export async function openDialog<N extends Name>(name: N, props?: PropsOf<N>): Promise<void> {
  try {
    shown.value = h((await DIALOGS[name]()).default as ComponentType<object>, props ?? {});
  } catch {
    offerReload('That part of the page could not be loaded. The connection may be down, or there is a new release.');
  }
}

export function closeDialog(): void {
  // Closing it, and not only removing it, gives the focus back to what opened it.
  document.querySelector('dialog')?.close();
  shown.value = undefined;
}

export const OpenDialog = () => shown.value ?? null;
