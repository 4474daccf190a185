// The forms' controls. A list of options is `[value, label]` pairs, or names that are both.
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

type Options = readonly (string | readonly [string, ComponentChildren])[];

const pairs = (options: Options) => options.map((it) => (typeof it === 'string' ? ([it, it] as const) : it));

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function Select({ label, value, onChange, options }: FieldProps<string> & { options: Options }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {pairs(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

type InputProps = FieldProps<string> & { type?: 'date' | 'datetime-local' | 'number'; placeholder?: string };

export function Input({ label, value, onChange, type, placeholder }: InputProps) {
  const kind = { type: type ?? 'text', step: type && 1 } as JSX.IntrinsicElements['input'];
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...kind}
        value={value}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Radios({ label, value, onChange, options }: FieldProps<string> & { options: Options }) {
  const name = useId();
  return (
    <fieldset class="options">
      <legend>{label}</legend>
      {pairs(options).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function Ticks({ label, value, onChange, options }: FieldProps<string[]> & { options: string[] }) {
  const toggle = (option: string) => onChange(options.filter((each) => value.includes(each) !== (each === option)));
  if (!options.length) return null;
  return (
    <fieldset class="options">
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option}>
          <input type="checkbox" checked={value.includes(option)} onChange={() => toggle(option)} />
          {option}
        </label>
      ))}
    </fieldset>
  );
}

/** Units as a script names them, and in the plural. */
export const units = (...names: string[]): Options =>
  names.map((name) => [name, name === 'Workday' ? 'working days' : `${name.toLowerCase()}s`]);

export const CALENDAR_UNITS = ['Day', 'Week', 'Month', 'Quarter', 'Year'];
