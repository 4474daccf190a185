import { useEffect, useMemo, useState } from 'preact/hooks';
import { Banner } from '../../ui/Banner.tsx';
import { loadUrl } from '../panes/importing.ts';
import { closeDialog } from '../state/dialog.ts';
import { Dialog } from './Dialog.tsx';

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
