import { useMemo } from 'preact/hooks';
import { Banner } from '../ui/Banner.tsx';
import { Button } from '../ui/Button.tsx';
import { notice, toast } from './state/notices.ts';
import { hasOwnWork, keepVisit, leaveVisit } from './state/opening.ts';
import { type Visit, visit } from './state/saving.ts';

function VisitBanner({ title }: Visit) {
  const hasWork = useMemo(hasOwnWork, []);
  const actions = (
    <>
      {hasWork && <Button onClick={leaveVisit}>Back to my work</Button>}
      <Button onClick={keepVisit}>{hasWork ? 'Replace my work with this' : 'Save as my work'}</Button>
    </>
  );
  return (
    <Banner tone="info" icon="link" actions={actions}>
      This is {title}. {hasWork && 'Your own work is untouched. '}Changes here last until this tab closes.
    </Banner>
  );
}

export function Notices() {
  const shown = notice.value;
  const actions = (
    <>
      {shown?.action && <Button onClick={shown.action.run}>{shown.action.title}</Button>}
      <Button look="quiet" icon="close" title="Dismiss" onClick={() => (notice.value = undefined)} />
    </>
  );
  return (
    <>
      {visit.value && <VisitBanner {...visit.value} />}
      <div role="alert">
        {shown && (
          <Banner tone={shown.tone} actions={actions}>
            {shown.text}
          </Banner>
        )}
      </div>
    </>
  );
}

export function Toast() {
  return <div role="status">{toast.value && <div class="toast">{toast.value}</div>}</div>;
}
