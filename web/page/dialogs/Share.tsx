import { useState } from 'preact/hooks';
import { toStored } from '../../link/input.ts';
import { encodeLink, LinkError, MAX_INFLATED_BYTES } from '../../link/link.ts';
import type { Snapshot } from '../../link/snapshot.ts';
import { Banner } from '../../ui/Banner.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { count, size } from '../../ui/words.ts';
import { type Work, work } from '../state/work.ts';
import { CopyButton, Dialog } from './Dialog.tsx';

/** Chat and mail programs start to cut links at about this length. */
const LONG_LINK = 4000;

export const dataBytes = ({ data, files }: Work) => files.reduce((sum, { file }) => sum + file.size, data.file.size);

/** Throws a LinkError if the data is too large for a link. */
export async function snapshotOf(current: Work, withData: boolean): Promise<Snapshot> {
  const { script, settings, data, files } = current;
  if (!withData) return { script, settings };
  if (dataBytes(current) > MAX_INFLATED_BYTES) throw new LinkError('The data is over the 8 MB that a link holds.');
  return { script, settings, data: await toStored(data), files: await Promise.all(files.map(toStored)) };
}

async function makeLink(withData: boolean): Promise<{ withData: boolean; url?: string; error?: string }> {
  try {
    const fragment = await encodeLink(await snapshotOf(work.value, withData));
    return { withData, url: location.origin + location.pathname + fragment };
  } catch (error) {
    return { withData, error: (error as Error).message };
  }
}

export default function Share() {
  const [withData, setWithData] = useState(false);
  const made = useAnswer(() => makeLink(withData), [withData, work.value]);
  // Never, even for a moment, a link with data once the tick is gone.
  const { url, error } = made?.withData === withData ? made : {};
  const bytes = dataBytes(work.value);
  return (
    <Dialog title="Share a link" size="small">
      <p>The link itself holds the script and the run settings. Nothing is sent to a server.</p>
      <label class="tick">
        <input type="checkbox" checked={withData} disabled={bytes === 0} onChange={() => setWithData(!withData)} />
        <span>
          Include the data ({size(bytes)})<span class="muted">Anyone who has the link can read it.</span>
        </span>
      </label>
      <div class="fields">
        <input readOnly aria-label="Link" value={url ?? ''} onFocus={(event) => event.currentTarget.select()} />
        <CopyButton look="primary" text={url}>
          Copy link
        </CopyButton>
      </div>
      <div role="status">
        {error && <Banner tone="error">{error}</Banner>}
        {url && url.length > LONG_LINK && (
          <Banner tone="warning">At {count(url.length, 'character')}, some chat and mail programs will cut it.</Banner>
        )}
      </div>
    </Dialog>
  );
}
