// What is in view.
import { batch, signal } from '@preact/signals';
import type { TableView } from '../../engine/result.ts';
import type { Filter, Utf16Span } from '../../engine/types.ts';
import type { Cursor } from '../../table/Table.tsx';

export type Pane = 'data' | 'script' | 'result';
export type ResultTab = 'table' | 'output' | 'problems';

/** The one pane that a phone shows. */
export const pane = signal<Pane>('data');
/** Undefined until the person chooses. */
export const chosenTab = signal<ResultTab>();
export const table = signal<TableView>();
export const filter = signal<Filter>();
export const cursor = signal<Cursor>();
/** The date column whose report is open while no cell is selected. */
export const reportColumn = signal<number>();
/** Setting this takes the script editor's cursor there. */
export const revealed = signal<Utf16Span>();

const shape = (view?: TableView) => view && [view.info.rows, ...view.info.columns.map(({ name }) => name)].join('\n');

/** The selection outlives a run that gives the same rows and columns, so that a fix can be seen to work. */
export function showTable(next: TableView | undefined): void {
  batch(() => {
    if (shape(next) !== shape(table.value)) closeInspector();
    if (filter.value) filterBy(undefined);
    table.value = next;
  });
}

export function filterBy(next: Filter | undefined): void {
  batch(() => {
    filter.value = next;
    cursor.value = undefined;
  });
}

export function goToRow(row: number, column: number): void {
  batch(() => {
    filter.value = undefined;
    chosenTab.value = undefined;
    cursor.value = { position: row, column };
  });
}

export function select(cell: Cursor | undefined): void {
  if (cell) cursor.value = cell;
  else closeInspector();
}

export function openReport(column: number): void {
  batch(() => {
    cursor.value = undefined;
    reportColumn.value = column;
  });
}

export function closeInspector(): void {
  batch(() => {
    cursor.value = undefined;
    reportColumn.value = undefined;
  });
}

export function reveal(span: Utf16Span): void {
  pane.value = 'script';
  revealed.value = { ...span };
}
