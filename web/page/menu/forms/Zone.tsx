import { useState } from 'preact/hooks';
import { ActionForm } from '../ActionForm.tsx';
import { Select } from '../fields.tsx';
import { useTarget } from '../target.ts';
import { ZonePicker } from '../ZonePicker.tsx';

const AT_CLOCK_CHANGES = [
  ['', 'Stop and say so'],
  ['earlier', 'Take the earlier'],
  ['later', 'Take the later'],
] as const;

export function Zone() {
  const { menu } = useTarget();
  const [from, setFrom] = useState(menu.fromZone);
  const [to, setTo] = useState(menu.toZone);
  const [choice, setChoice] = useState('');
  const lacksSource = menu.needsSourceZone && !from;
  return (
    <ActionForm
      action={to && !lacksSource ? { kind: 'zone', from, to, disambiguation: choice || undefined } : undefined}
      prompt={lacksSource ? 'These times have no offset. Where were they written?' : 'Choose the zone to show them in.'}
    >
      {menu.needsSourceZone && <ZonePicker label="From" zone={from} onChange={setFrom} />}
      <ZonePicker label="To" zone={to} onChange={setTo} />
      {menu.needsSourceZone && (
        <Select
          label="If a clock change skipped or repeated a time"
          value={choice}
          onChange={setChoice}
          options={AT_CLOCK_CHANGES}
        />
      )}
    </ActionForm>
  );
}
