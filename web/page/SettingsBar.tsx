// The run's zone, locale and clock.
import { useState } from 'preact/hooks';
import { assist } from '../engine/assist.ts';
import type { Settings } from '../engine/types.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { unsaved } from './documents/saving.ts';
import { changeSettings } from './state/editing.ts';
import { work } from './state/work.ts';

interface SettingProps {
  name: keyof Settings;
  label: string;
  unset: string;
  help: string;
  choices?: 'zones' | 'locales';
}

function Setting({ name, label, unset, help, choices }: SettingProps) {
  const [options, setOptions] = useState<string[]>([]);
  // Held here until it is committed, so that a run that ends meanwhile does not wipe it.
  const [draft, setDraft] = useState<string>();
  function commit(field: HTMLInputElement) {
    const value = field.value.trim() || undefined;
    if (value !== work.value.settings[name]) changeSettings({ [name]: value });
    setDraft(undefined);
  }
  return (
    <label class={`setting ${name}`} title={help}>
      <span>{label}</span>
      <input
        value={draft ?? work.value.settings[name] ?? ''}
        placeholder={unset}
        list={choices}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onFocus={() => choices && !options.length && assist(choices).then(setOptions)}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget)}
        onKeyDown={(event) => event.key === 'Enter' && commit(event.currentTarget)}
      />
      {choices && (
        <datalist id={choices}>
          {options.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
    </label>
  );
}

function ClockPin() {
  const pinned = work.value.settings.now !== undefined;
  const toggle = () => changeSettings({ now: pinned ? undefined : new Date().toISOString().replace(/\.\d+/, '') });
  return (
    <Button
      look="quiet"
      icon={pinned ? 'close' : 'pin'}
      title={`${pinned ? 'Unpin' : 'Pin'} the clock`}
      onClick={toggle}
    />
  );
}

const UNSAVED = {
  data: 'The script is saved, but the data is too large for storage',
  everything: 'Storage is blocked or full: this work is not saved',
};

export function SettingsBar() {
  return (
    <footer class="settings">
      <Setting name="zone" label="Zone" unset="as written" help="The zone that instants are shown in" choices="zones" />
      <Setting
        name="locale"
        label="Locale"
        unset="none"
        help="Settles the order of day and month where the data does not, and the language of names"
        choices="locales"
      />
      <Setting name="now" label="Clock" unset="live" help="The time that Now gives, such as 2027-01-01T00:00:00Z" />
      <ClockPin />
      {unsaved.value ? (
        <span class="assurance unsaved" role="status">
          <Icon name="warning" />
          {UNSAVED[unsaved.value]}
        </span>
      ) : (
        <span class="assurance wide-only">
          <Icon name="lock" />
          Runs in your browser. Nothing is uploaded.
        </span>
      )}
    </footer>
  );
}
