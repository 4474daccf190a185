import { assist } from '../../engine/assist.ts';
import { useAnswer } from '../../ui/useAnswer.ts';

/** A script in the editor's colours. */
export function Code({ script }: { script: string }) {
  const coloured = useAnswer(() => assist('highlight', script).then((tokens) => ({ script, tokens })), [script]);
  const tokens = coloured?.script === script ? coloured.tokens : [];
  return (
    <pre class="code">
      {tokens.map(({ from, to, kind }, index) => [
        script.slice(tokens[index - 1]?.to ?? 0, from),
        <span key={from} class={`token-${kind}`}>
          {script.slice(from, to)}
        </span>,
      ])}
      {script.slice(tokens.at(-1)?.to ?? 0)}
    </pre>
  );
}
