// Where rows and columns are, for a table too large to lay out.
import type { ColumnInfo, Row } from '../engine/types.ts';

export const ROW_HEIGHT = 26;

/** Browsers cap an element's height, some near 11 million pixels. Past this, a pixel of scrolling covers several. */
const MAX_HEIGHT = 8_000_000;
const EXTRA_ROWS = 8;
const EXTRA_WIDTH = 600;
const CHARACTER_WIDTH = 7.6;
const CELL_PADDING = 24;
const WIDEST_TEXT = 48;
const DATE_COLUMN_WIDTH = 220;
/** A name is bold, and may be all capitals. */
const BOLD_WIDTH = 1.25;
const MENU_WIDTH = 24;

export interface Viewport {
  top: number;
  left: number;
  width: number;
  /** Of the part below the header. */
  height: number;
}

export interface Range {
  start: number;
  end: number;
}

export function rowLayout(rows: number, viewport: Viewport) {
  const fullHeight = rows * ROW_HEIGHT;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  const travel = Math.max(0, height - viewport.height);
  const scale = fullHeight > MAX_HEIGHT ? (fullHeight - viewport.height) / travel : 1;
  const scrolled = Math.min(viewport.top, travel);
  const top = scrolled * scale;
  const start = Math.max(0, Math.floor(top / ROW_HEIGHT) - EXTRA_ROWS);
  const end = Math.min(rows, Math.ceil((top + viewport.height) / ROW_HEIGHT) + EXTRA_ROWS);
  return {
    height,
    start,
    end,
    firstInView: Math.ceil(top / ROW_HEIGHT),
    /** Where row `start` is drawn. */
    offset: scrolled + start * ROW_HEIGHT - top,
    /** The nearest scroll position that has `row` wholly in view. */
    scrollTopFor(row: number): number {
      const least = Math.ceil(((row + 1) * ROW_HEIGHT - viewport.height) / scale);
      return Math.min(Math.max(scrolled, least), Math.floor((row * ROW_HEIGHT) / scale));
    },
  };
}

/** East Asian characters and emoji are about two columns wide. */
const textLength = (text: string) => text.length + (text.match(/[\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0);

const textWidth = (length: number) => Math.ceil(Math.min(length, WIDEST_TEXT) * CHARACTER_WIDTH) + CELL_PADDING;

export const rowNumberWidth = (rows: number): number => textWidth(Math.max(2, String(rows).length * 1.2));

/** `summarised`: headers have more than a name and a type. */
export function headerWidths(columns: ColumnInfo[], summarised: boolean): number[] {
  return columns.map(({ name, kind, counts }) =>
    Math.max(
      textWidth(textLength(name) * BOLD_WIDTH + kind.length + 1) + (summarised ? MENU_WIDTH : 0),
      counts && summarised ? DATE_COLUMN_WIDTH : 0,
    ),
  );
}

/** Columns only ever widen as more rows are seen, so that scrolling does not make them jump about. */
export function widen(widths: number[], rows: Row[]): void {
  for (const { cells } of rows) {
    cells.forEach(({ text, state }, column) => {
      widths[column] = Math.max(widths[column], textWidth(textLength(text) + (state ? 3 : 0)));
    });
  }
}

export function columnLayout(widths: number[], viewport: Viewport) {
  const edges = [0];
  for (const width of widths) edges.push(edges[edges.length - 1] + width);
  const shown = [...widths.keys()].filter(
    (column) =>
      edges[column + 1] > viewport.left - EXTRA_WIDTH && edges[column] < viewport.left + viewport.width + EXTRA_WIDTH,
  );
  return { edges, shown, width: edges[widths.length] };
}
