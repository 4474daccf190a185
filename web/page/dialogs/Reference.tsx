import { useState } from 'preact/hooks';
import { assist } from '../../engine/assist.ts';
import type { StepDoc } from '../../engine/types.ts';
import { Button } from '../../ui/Button.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { sentence } from '../../ui/words.ts';
import { openExample } from '../documents/opening.ts';
import { closeDialog } from '../state/dialog.ts';
import { exampleWork } from '../state/examples.ts';
import { Code } from './Code.tsx';
import { Dialog } from './Dialog.tsx';
import { SearchBox, search } from './Search.tsx';

function Step({ step }: { step: StepDoc }) {
  function runExample() {
    closeDialog();
    openExample(step.name, exampleWork({ script: step.example }));
  }
  return (
    <article aria-label={step.name}>
      <h3>{step.name}</h3>
      {step.aliases.length > 0 && <p class="muted">Also written {step.aliases.join(', ')}</p>}
      <p>{step.help}</p>
      <Code script={step.example} />
      <Button icon="run" onClick={runExample}>
        Run this example
      </Button>
      {step.parameters.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Parameter</th>
              <th>Takes</th>
              <th>Meaning</th>
            </tr>
          </thead>
          <tbody>
            {step.parameters.map((parameter) => (
              <tr key={parameter.name}>
                <td>
                  <code class="token-parameter">{parameter.name}</code>
                </td>
                <td class="muted">{parameter.kind}</td>
                <td>
                  {parameter.help} {parameter.default && <span class="muted">Default: {parameter.default}</span>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </article>
  );
}

export default function Reference() {
  const steps = useAnswer(() => assist('reference'), []);
  const [query, setQuery] = useState('');
  const [chosen, choose] = useState('ParseDates');
  const found = search(steps ?? [], query, ({ name, aliases, keywords, topic, help, signature }) => [
    [name, ...aliases, ...keywords].join(' '),
    topic,
    help,
    signature,
  ]);
  const shown = found.find(({ name }) => name === chosen) ?? found[0];

  function onSearch(text: string) {
    setQuery(text);
    choose('');
  }

  return (
    <Dialog title="Reference" size="large" tools={<SearchBox label="Search the steps" onSearch={onSearch} />}>
      {shown ? (
        <div class="reference">
          <nav aria-label="Steps">
            {found.map(({ name, topic }, index) => [
              !query && topic !== found[index - 1]?.topic && <h3 key={`topic ${name}`}>{sentence(topic)}</h3>,
              <button key={name} type="button" aria-current={name === shown.name} onClick={() => choose(name)}>
                {name}
              </button>,
            ])}
          </nav>
          <Step key={shown.name} step={shown} />
        </div>
      ) : (
        steps && <p class="placeholder">No step has those words.</p>
      )}
    </Dialog>
  );
}
