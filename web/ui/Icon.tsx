const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5';

const PATHS = {
  ok: 'M3 8.5l3.2 3.2L13 4.5',
  empty: 'M4 8h8',
  ambiguous: `${RING}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.3-.9.6-.9 1.1M8 11.3v.1`,
  invalid: `${RING}M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4`,
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.1',
  info: `${RING}M8 7.5v3.5M8 5v.1`,
  clock: `${RING}M8 4.5V8l2.5 1.5`,
  undo: 'M5.5 3L2.5 6l3 3M2.5 6h7a3.75 3.75 0 0 1 0 7.5H6',
  run: 'M4.5 2.8v10.4L13 8z',
  stop: 'M3.5 3.5h9v9h-9z',
  close: 'M4 4l8 8M12 4l-8 8',
  down: 'M4 6.5l4 4l4-4',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  download: 'M8 2v8M4.5 7L8 10.5L11.5 7M2.5 13.5h11',
  code: 'M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5',
  link: 'M6.5 9.5l3-3M7.5 4.5l1.2-1.2a2.8 2.8 0 0 1 4 4l-1.2 1.2M8.5 11.5l-1.2 1.2a2.8 2.8 0 0 1-4-4l1.2-1.2',
  theme: 'M13.5 9.5a5.8 5.8 0 1 1-7-7a5 5 0 0 0 7 7z',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  pin: 'M5 2h6M6 2v4.5L3.5 10h9L10 6.5V2M8 10v4.5',
  file: 'M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5',
  spark: 'M8 1.5l1.6 4.9L14.5 8l-4.9 1.6L8 14.5l-1.6-4.9L1.5 8l4.9-1.6z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
