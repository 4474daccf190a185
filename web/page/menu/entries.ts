import type { ComponentType } from 'preact';
import type { ActionKind } from '../../engine/types.ts';
import { Add } from './forms/Add.tsx';
import { LookUp, Remove, Rename } from './forms/columns.tsx';
import { Group, GroupChart } from './forms/Group.tsx';
import { Combine, ReadDates, ReadDurations, ReadNumbers } from './forms/reading.tsx';
import { Distinct, Fill, Range, Sort } from './forms/rows.tsx';
import { Write } from './forms/Write.tsx';
import { Zone } from './forms/Zone.tsx';

export type EntryName = ActionKind | 'chart';

/** Entries of one `group` stand together in the list. */
export const ENTRIES: Record<EntryName, { title: string; group: string; Form: ComponentType }> = {
  write: { title: 'Write as', group: 'cells', Form: Write },
  zone: { title: 'Convert zone', group: 'cells', Form: Zone },
  readDates: { title: 'Read as dates', group: 'cells', Form: ReadDates },
  readNumbers: { title: 'Read as numbers', group: 'cells', Form: ReadNumbers },
  readDurations: { title: 'Read as durations', group: 'cells', Form: ReadDurations },
  combine: { title: 'Combine with a time', group: 'cells', Form: Combine },
  add: { title: 'Add a column', group: 'cells', Form: Add },
  range: { title: 'Keep a range', group: 'rows', Form: Range },
  sort: { title: 'Sort', group: 'rows', Form: Sort },
  distinct: { title: 'Remove repeats', group: 'rows', Form: Distinct },
  fill: { title: 'Fill in missing dates', group: 'rows', Form: Fill },
  group: { title: 'Group by', group: 'rows', Form: Group },
  chart: { title: 'Chart', group: 'rows', Form: GroupChart },
  rename: { title: 'Rename', group: 'column', Form: Rename },
  remove: { title: 'Remove', group: 'column', Form: Remove },
  lookUp: { title: 'Look up in another file', group: 'column', Form: LookUp },
};
