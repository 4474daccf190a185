import { Banner } from '../ui/Banner.tsx';
import { Button } from '../ui/Button.tsx';
import { notice, toast } from './state/notices.ts';

export function Notices() {
  const shown = notice.value;
  const actions = (
    <>
      {shown?.action && <Button onClick={shown.action.run}>{shown.action.title}</Button>}
      <Button look="quiet" icon="close" title="Dismiss" onClick={() => (notice.value = undefined)} />
    </>
  );
  return (
    <div role="alert">
      {shown && (
        <Banner tone={shown.tone} actions={actions}>
          {shown.text}
        </Banner>
      )}
    </div>
  );
}

export function Toast() {
  return <div role="status">{toast.value && <div class="toast">{toast.value}</div>}</div>;
}
