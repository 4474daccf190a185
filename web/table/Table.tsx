// A grid over any number of rows and columns, of which it draws only those in view.
import type { ComponentChildren, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TableView } from '../engine/result.ts';
import { ignoreAbort } from '../engine/thread.ts';
import type { Filter, GridCell } from '../engine/types.ts';
import { copy } from '../ui/clipboard.ts';
import { Icon } from '../ui/Icon.tsx';
import { number } from '../ui/words.ts';
import { columnLayout, ROW_HEIGHT, rowLayout, rowNumberWidth, type Viewport } from './geometry.ts';
import { useRows } from './useRows.ts';

/** A cell's place: `position` counts the rows that pass the filter. */
export interface Cursor {
  position: number;
  column: number;
}

export interface TableProps {
  view: TableView;
  filter?: Filter;
  /** The selected cell, which is scrolled into view when it changes. */
  cursor?: Cursor;
  onCursor?: (cursor: Cursor | undefined) => void;
  /** Gives each header a button that calls this. */
  onColumnMenu?: (column: number, anchor: HTMLElement) => void;
  /** More for a column's header, below its name and type. */
  headerExtra?: (column: number) => ComponentChildren;
}

function useViewport(scroller: RefObject<HTMLElement | null>, header: RefObject<HTMLElement | null>) {
  const [viewport, setViewport] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const [outer, head] = [scroller.current, header.current] as HTMLElement[];
    const measure = () =>
      setViewport({
        top: outer.scrollTop,
        left: outer.scrollLeft,
        width: outer.clientWidth,
        height: Math.max(0, outer.clientHeight - head.offsetHeight),
      });
    const observer = new ResizeObserver(measure);
    observer.observe(outer);
    observer.observe(head);
    outer.addEventListener('scroll', measure);
    measure();
    return () => observer.disconnect();
  }, [scroller, header]);
  return viewport;
}

function moved({ position, column }: Cursor, event: KeyboardEvent, page: number): Cursor | undefined {
  const far = event.ctrlKey || event.metaKey;
  const stride = far ? Infinity : 1;
  const moves: Record<string, [number, number]> = {
    ArrowUp: [-stride, 0],
    ArrowDown: [stride, 0],
    ArrowLeft: [0, -stride],
    ArrowRight: [0, stride],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = moves[event.key];
  return move && { position: position + move[0], column: column + move[1] };
}

const clamp = (value: number, length: number) => Math.max(0, Math.min(value, length - 1));

function CellText({ cell }: { cell: GridCell }) {
  const flag = cell.state === 'ambiguous' || cell.state === 'invalid' ? cell.state : undefined;
  return (
    <>
      {flag && (
        <span class="grid-flag" role="img" aria-label={flag}>
          <Icon name={flag} />
        </span>
      )}
      {cell.text}
    </>
  );
}

export function Table({ view, filter, cursor, onCursor, onColumnMenu, headerExtra }: TableProps) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const header = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller, header);
  const { columns } = view.info;
  const rowCount = view.rowCount(filter);
  const down = rowLayout(rowCount, viewport);
  const { widths, rowAt } = useRows(view, filter, down, headerExtra !== undefined);
  const across = columnLayout(widths, viewport);
  const numberWidth = rowNumberWidth(view.info.rows);

  useLayoutEffect(() => {
    if (!cursor) return;
    const least = numberWidth + across.edges[cursor.column + 1] - viewport.width;
    const left = Math.min(Math.max(viewport.left, least), across.edges[cursor.column]);
    scroller.current?.scrollTo({ top: down.scrollTopFor(cursor.position), left });
  }, [cursor, viewport.height]);

  function copyCell() {
    const row = cursor && rowAt(cursor.position);
    if (!row || getSelection()?.toString()) return;
    // The grid has only the start of a long cell.
    const text = view.result.query('cellText', view.step, row.index, cursor.column);
    copy(text.then((whole) => new Blob([whole], { type: 'text/plain' }))).catch(ignoreAbort);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!onCursor || event.target !== scroller.current || rowCount === 0) return;
    if (event.key === 'Escape') return onCursor(undefined);
    if (event.key.toLowerCase() === 'c' && (event.ctrlKey || event.metaKey)) return copyCell();
    const asksForMenu = event.key === 'ContextMenu' || (event.altKey && event.key === 'ArrowDown');
    if (asksForMenu && onColumnMenu) {
      event.preventDefault();
      const column = cursor?.column ?? across.shown[0];
      return header.current?.querySelector<HTMLElement>(`[aria-colindex="${column + 2}"] .grid-menu`)?.click();
    }
    const first = { position: Math.min(down.firstInView, rowCount - 1), column: 0 };
    const target = moved(cursor ?? first, event, Math.floor(viewport.height / ROW_HEIGHT));
    if (!target && event.key !== 'Enter') return;
    event.preventDefault();
    const next = target && (cursor || !event.key.startsWith('Arrow')) ? target : (cursor ?? first);
    onCursor({ position: clamp(next.position, rowCount), column: clamp(next.column, columns.length) });
  }

  const place = (column: number) => ({ left: `${numberWidth + across.edges[column]}px`, width: `${widths[column]}px` });
  const rowWidth = `${numberWidth + across.width}px`;
  const positions = Array.from({ length: down.end - down.start }, (_, index) => down.start + index);
  const cursorDrawn = cursor && positions.includes(cursor.position) && across.shown.includes(cursor.column);

  function drawCell(position: number, column: number) {
    const cell = rowAt(position)?.cells[column];
    const selected = cursor?.position === position && cursor.column === column;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the grid takes the keys for all its cells
      <div
        key={column}
        id={selected ? id : undefined}
        role="gridcell"
        aria-colindex={column + 2}
        aria-selected={selected || undefined}
        data-state={cell?.state}
        data-kind={columns[column].kind}
        style={place(column)}
        onClick={() => onCursor?.({ position, column })}
      >
        {cell && <CellText cell={cell} />}
      </div>
    );
  }

  return (
    <div
      class="grid"
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label="Result table"
      aria-readonly
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={cursorDrawn ? id : undefined}
      style={{ '--row-height': `${ROW_HEIGHT}px`, '--number-width': `${numberWidth}px`, '--row-width': rowWidth }}
      onKeyDown={onKeyDown}
    >
      <div class="grid-header" ref={header} role="row" aria-rowindex={1}>
        <div class="grid-number" role="columnheader" aria-colindex={1}>
          <span class="visually-hidden">Row</span>
        </div>
        {across.shown.map((column) => (
          <div key={column} role="columnheader" aria-colindex={column + 2} style={place(column)}>
            <div class="grid-title">
              <span class="grid-name" title={columns[column].name}>
                {columns[column].name}
              </span>
              <span class="grid-kind">{columns[column].kind}</span>
              {onColumnMenu && (
                <button
                  type="button"
                  class="grid-menu"
                  aria-haspopup="dialog"
                  aria-label={`Actions for “${columns[column].name}”`}
                  onClick={(event) => onColumnMenu(column, event.currentTarget)}
                >
                  <Icon name="down" />
                </button>
              )}
            </div>
            {headerExtra?.(column)}
          </div>
        ))}
      </div>
      <div class="grid-body" role="rowgroup" style={{ height: `${down.height}px` }}>
        {positions.map((position, index) => {
          const row = rowAt(position);
          const top = `${down.offset + index * ROW_HEIGHT}px`;
          return (
            <div key={position} class="grid-row" role="row" aria-rowindex={position + 2} style={{ top }}>
              <div class="grid-number" role="rowheader" aria-colindex={1}>
                {row ? number(row.index + 1) : '…'}
              </div>
              {across.shown.map((column) => drawCell(position, column))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
