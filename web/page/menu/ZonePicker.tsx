import { useId, useState } from 'preact/hooks';
import { assist } from '../../engine/assist.ts';
import type { FoundZone } from '../../engine/types.ts';
import { useReply } from './useReply.ts';

const USUAL: FoundZone[] = [
  { zone: 'UTC', about: '' },
  { zone: Intl.DateTimeFormat().resolvedOptions().timeZone, about: 'this device' },
].filter(({ zone }, index) => !index || zone !== 'UTC');

interface ZonePickerProps {
  label: string;
  zone: string | undefined;
  onChange(zone: string | undefined): void;
}

/** A search box. Typing forgets the zone, so that only one that was picked from the list is ever used. */
export function ZonePicker({ label, zone, onChange }: ZonePickerProps) {
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const { value, stale } = useReply(() => (query.trim() ? assist('findZones', query) : undefined), query);
  const found = zone ? [] : (value ?? USUAL);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || !found.length) return;
    event.preventDefault();
    const next = (active + step + found.length) % found.length;
    setActive(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    if (!step && !stale) onChange(found[next].zone);
  }

  function onInput(text: string) {
    setQuery(text);
    setActive(0);
    onChange(undefined);
  }

  return (
    <div class="field">
      <label for={`${id}-box`}>{label}</label>
      <input
        id={`${id}-box`}
        type="text"
        role="combobox"
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found.length ? `${id}-${active}` : undefined}
        aria-autocomplete="list"
        autocomplete="off"
        spellcheck={false}
        placeholder="City, country or abbreviation"
        value={zone ?? query}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div id={id} class="zone-list" role="listbox" aria-label={`${label}: zones found`} hidden={!found.length}>
        {found.map((each, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the search box takes the keys for all its options
          <div
            key={each.zone}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => onChange(each.zone)}
          >
            {each.zone} <span class="muted">{each.about}</span>
          </div>
        ))}
      </div>
      {!zone && !found.length && <p class="muted">No zone has that name. Try a large city nearby, or the country.</p>}
    </div>
  );
}
