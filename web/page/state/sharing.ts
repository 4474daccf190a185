// The work as a link or an embed holds it.
import { toStored } from '../../link/input.ts';
import { LinkError, MAX_INFLATED_BYTES } from '../../link/link.ts';
import type { Snapshot } from '../../link/snapshot.ts';
import type { Work } from './work.ts';

export const dataBytes = ({ data, files }: Work): number =>
  files.reduce((sum, { file }) => sum + file.size, data.file.size);

/** Throws a LinkError if the data is too large for a link. */
export async function snapshotOf(current: Work, withData: boolean): Promise<Snapshot> {
  const { script, settings, data, files, choices } = current;
  const bare = { script, settings, ...(choices.length > 0 && { choices }) };
  if (!withData) return bare;
  if (dataBytes(current) > MAX_INFLATED_BYTES) throw new LinkError('The data is over the 8 MB that a link holds.');
  return { ...bare, data: await toStored(data), files: await Promise.all(files.map(toStored)) };
}
