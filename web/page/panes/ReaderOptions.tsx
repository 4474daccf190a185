// The sheet, or the delimiter and header, as they were detected. Choosing others writes them into the script.
import { setDelimiter, setHeader, setSheet } from '../state/editing.ts';
import { sniffed } from '../state/running.ts';

const DELIMITERS = new Map([
  [',', 'comma'],
  [';', 'semicolon'],
  ['\t', 'tab'],
  ['|', 'bar'],
  ['', 'none'],
]);

const HEADERS = new Map([
  [true, 'first row'],
  [false, 'none'],
]);

interface ChoiceProps<T> {
  label: string;
  names: Map<T, string>;
  value: T;
  /** Whether the script says so. */
  stated: boolean;
  onChoose: (value: T | undefined) => void;
}

function Choice<T>({ label, names, value, stated, onChoose }: ChoiceProps<T>) {
  const values = [...new Set([...names.keys(), value])];
  const nameOf = (option: T) => names.get(option) ?? `“${option}”`;
  return (
    <label class="setting">
      <span>{label}</span>
      <select
        value={stated ? values.indexOf(value) : -1}
        onChange={(event) => onChoose(values[Number(event.currentTarget.value)])}
      >
        <option value={-1}>{stated ? 'detect' : `${nameOf(value)} (detected)`}</option>
        {values.map((option, index) => (
          <option key={index} value={index}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

function SheetPicker({ sheets, sheet }: { sheets: string[]; sheet: string }) {
  return (
    <label class="setting">
      <span>Sheet</span>
      <select value={sheet} onChange={(event) => setSheet(event.currentTarget.value)}>
        {sheets.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ReaderOptions() {
  const { csv, sheets = [], sheet } = sniffed.value ?? {};
  if (sheet !== undefined) return <SheetPicker sheets={sheets} sheet={sheet} />;
  if (!csv) return null;
  return (
    <>
      <Choice
        label="Delimiter"
        names={DELIMITERS}
        value={csv.delimiter}
        stated={csv.delimiterStated}
        onChoose={setDelimiter}
      />
      <Choice label="Header" names={HEADERS} value={csv.header} stated={csv.headerStated} onChoose={setHeader} />
    </>
  );
}
