// The menu of a column, which loads when it is first opened.
import { signal } from '@preact/signals';
import { h, type VNode } from 'preact';
import type { TableView } from '../../engine/result.ts';
import type { Utf16Span } from '../../engine/types.ts';
import { offerReload } from '../state/offline.ts';
import { preview } from '../state/running.ts';

export interface MenuRequest {
  view: TableView;
  column: number;
  anchor: HTMLElement;
  /** From a drag along the timeline. */
  range?: { from: string; to: string };
}

export const columnMenu = signal<VNode<MenuRequest & { onClose(): void }>>();

const explain = () => offerReload('That part of the page could not be loaded.');

export function closeColumnMenu(): void {
  columnMenu.value = undefined;
  preview(undefined);
}

export function openColumnMenu(request: MenuRequest): void {
  import('../menu/ColumnMenu.tsx').then(({ default: Menu }) => {
    preview(undefined);
    columnMenu.value = h<MenuRequest & { onClose(): void }>(Menu, {
      ...request,
      key: request,
      onClose: closeColumnMenu,
    });
  }, explain);
}

export const removeStep = (script: string, step: Utf16Span) =>
  import('../menu/removeStep.ts').then(({ default: remove }) => remove(script, step), explain);
