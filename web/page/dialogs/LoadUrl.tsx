import { useEffect, useMemo, useState } from 'preact/hooks';
import { TYPED_DATA_NAME } from '../../link/input.ts';
import { Banner } from '../../ui/Banner.tsx';
import { MAX_BYTES, openFiles, tooLarge } from '../panes/importing.ts';
import { closeDialog } from '../state/dialog.ts';
import { Dialog } from './Dialog.tsx';

/** Throws a message for the person. */
async function loadUrl(url: URL, signal: AbortSignal): Promise<void> {
  const name = url.pathname.split('/').pop() || TYPED_DATA_NAME;
  const response = await fetch(url, { credentials: 'omit', signal }).catch(() => {
    throw new Error(`${url.host} could not be reached, or does not let other sites read this address (CORS).`);
  });
  if (!response.ok || !response.body) throw new Error(`${url.host} answered with status ${response.status}.`);
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.length;
    if (Math.max(bytes, Number(response.headers.get('content-length'))) > MAX_BYTES) {
      reader.cancel();
      throw tooLarge(name);
    }
    chunks.push(new Blob([chunk.value]));
  }
  await openFiles([new File(chunks, name)]);
}

export default function LoadUrl() {
  const [address, setAddress] = useState('');
  const [state, setState] = useState<{ loading?: boolean; error?: string }>({});
  const untilClosed = useMemo(() => new AbortController(), []);
  useEffect(() => () => untilClosed.abort(), [untilClosed]);

  function onSubmit(event: Event) {
    event.preventDefault();
    setState({ loading: true });
    loadUrl(new URL(address), untilClosed.signal).then(closeDialog, (error) => setState({ error: error.message }));
  }

  return (
    <Dialog title="Load a URL" size="small">
      <p>Your browser fetches the address once, without cookies. Links and saved work never hold it.</p>
      <form class="fields" onSubmit={onSubmit}>
        <input
          type="url"
          required
          autofocus
          pattern="https?://.+"
          aria-label="Address"
          placeholder="https://example.com/dates.csv"
          value={address}
          onInput={(event) => setAddress(event.currentTarget.value)}
        />
        <button type="submit" class="button primary" disabled={state.loading}>
          {state.loading ? 'Loading…' : 'Load'}
        </button>
      </form>
      <div role="alert">{state.error && <Banner tone="error">{state.error}</Banner>}</div>
    </Dialog>
  );
}
