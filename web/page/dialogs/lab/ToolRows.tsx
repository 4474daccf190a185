// The pattern lab's table: how each other tool reads and writes the sample.
import type { ToolPattern, ToolTable } from '../../../engine/types.ts';
import { sentence } from '../../../ui/words.ts';
import { CopyButton } from '../Dialog.tsx';

function Way({ verb, way: { pattern, note } }: { verb: string; way: ToolPattern }) {
  return (
    <td>
      <div data-verb={verb}>
        <span>
          {pattern !== undefined && <code>{pattern}</code>}
          {note && <small>{pattern === undefined ? `Cannot: ${note}` : sentence(note)}</small>}
        </span>
        {pattern !== undefined && (
          <CopyButton look="quiet" text={pattern}>
            Copy
          </CopyButton>
        )}
      </div>
    </td>
  );
}

export function ToolRows({ table: { text, rows }, sample }: { table: ToolTable; sample: string }) {
  return (
    <table class="tools" aria-label="Patterns for other tools">
      {text !== sample.trim() && (
        <caption>
          These are not for the sample, but for what the pattern writes: <code>{text}</code>
        </caption>
      )}
      <thead>
        <tr>
          <th scope="col">Tool</th>
          <th scope="col">To read it</th>
          <th scope="col">To write it</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ tool, read, write }) => (
          <tr key={tool}>
            <th scope="row">{tool}</th>
            <Way verb="Read" way={read} />
            <Way verb="Write" way={write} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
