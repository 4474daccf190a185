import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { recall, remember } from './documents/storage.ts';

const [LEAST, MOST, KEY_STEP] = [15, 85, 4];

interface SplitterProps {
  label: string;
  orientation: 'horizontal' | 'vertical';
  /** The share of the pane before it, in per cent. */
  initial: number;
}

/** Sets `--split` on its parent. */
export function Splitter({ label, orientation, initial }: SplitterProps) {
  const key = `split.${orientation}`;
  const [share, setShare] = useState(() => recall('localStorage', key, Number) || initial);
  const bar = useRef<HTMLDivElement>(null);
  const parent = () => bar.current?.parentElement as HTMLElement;

  useLayoutEffect(() => parent().style.setProperty('--split', `${share}%`));

  function resize(wanted: number) {
    const next = Math.min(MOST, Math.max(LEAST, wanted));
    setShare(next);
    remember('localStorage', key, next);
  }

  function drag({ pointerId, clientX, clientY }: PointerEvent) {
    if (!bar.current?.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = parent().getBoundingClientRect();
    resize(100 * (orientation === 'vertical' ? (clientX - left) / width : (clientY - top) / height));
  }

  function onKeyDown({ key }: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (direction) resize(share + direction * KEY_STEP);
  }

  return (
    <div
      ref={bar}
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onDblClick={() => resize(initial)}
      onKeyDown={onKeyDown}
    />
  );
}
