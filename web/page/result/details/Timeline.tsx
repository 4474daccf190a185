import { useRef, useState } from 'preact/hooks';
import type { ColumnReport } from '../../../engine/types.ts';

type Bins = ColumnReport['timeline'];

/** One row among a million must still show. */
const LEAST_PERCENT = 10;

/** A shorter drag is a click. */
const DRAG_PIXELS = 6;

interface TimelineProps {
  bins: Bins;
  /** Called after a drag, with the first and the last moment that it covered. */
  onRange?: (range: { from: string; to: string }, anchor: HTMLElement) => void;
}

function binAt(timeline: HTMLElement, x: number): number {
  const distances = [...timeline.children].map((bar) => {
    const { left, right } = bar.getBoundingClientRect();
    return Math.abs((left + right) / 2 - x);
  });
  return distances.indexOf(Math.min(...distances));
}

/** How a column's dates are spread. An outlier is a dot on a stalk, so that it stands out without its colour. */
export function Timeline({ bins, onRange }: TimelineProps) {
  const most = Math.max(...bins.map((bin) => bin.count));
  const drag = useRef<{ startX: number; covered?: number[] }>(null);
  const [covered, cover] = useState<number[]>();

  function onPointerDown(event: PointerEvent) {
    drag.current = { startX: event.clientX };
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
  }

  function onPointerMove({ currentTarget, clientX, buttons }: PointerEvent) {
    const held = drag.current;
    if (!buttons || !held || (!held.covered && Math.abs(clientX - held.startX) < DRAG_PIXELS)) return;
    held.covered = [held.startX, clientX].map((x) => binAt(currentTarget as HTMLElement, x)).sort((a, b) => a - b);
    cover(held.covered);
  }

  function onPointerUp({ currentTarget }: PointerEvent) {
    const [first, last] = drag.current?.covered ?? [];
    const timeline = currentTarget as HTMLElement;
    cover(undefined);
    if (first !== undefined)
      onRange?.({ from: bins[first].from, to: bins[last].to }, timeline.closest('button') ?? timeline);
  }

  // The click that ends a drag is not meant for the button around the timeline.
  const onClick = (event: MouseEvent) => drag.current?.covered && event.stopPropagation();
  const dragging = onRange &&
    bins.length > 0 && { onPointerDown, onPointerMove, onPointerUp, onClick, 'data-drags': true };
  return (
    <span class="timeline" aria-hidden="true" {...dragging} onPointerCancel={() => cover(undefined)}>
      {bins.map(({ count, outlier }, index) => (
        <span
          key={index}
          data-outlier={outlier}
          data-outside={covered && (index < covered[0] || index > covered[1])}
          style={outlier ? undefined : { height: `${count && Math.max(LEAST_PERCENT, (100 * count) / most)}%` }}
        />
      ))}
    </span>
  );
}
