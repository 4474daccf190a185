import { useState } from 'preact/hooks';
import { encodeLink } from '../../link/link.ts';
import { Banner } from '../../ui/Banner.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { count, size } from '../../ui/words.ts';
import { dataBytes, snapshotOf } from '../state/sharing.ts';
import { work } from '../state/work.ts';
import { CopyButton, Dialog } from './Dialog.tsx';

/** Chat and mail programs start to cut links at about this length. */
const LONG_LINK = 4000;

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
