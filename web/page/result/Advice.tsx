// Above the table: what needs the person's attention, each with the click that settles it.
import { Findings } from '../../findings/Findings.tsx';
import { Banner } from '../../ui/Banner.tsx';
import { Button } from '../../ui/Button.tsx';
import { count } from '../../ui/words.ts';
import { openDocument } from '../documents/document.ts';
import { chooseFiles, pasteFromClipboard } from '../panes/importing.ts';
import { chooseSuggestion, stackFiles } from '../state/editing.ts';
import { openingExample } from '../state/examples.ts';
import { download } from '../state/exporting.ts';
import { found, outdated, previewed, result } from '../state/running.ts';
import { canStack, suggestions } from '../state/suggesting.ts';
import { goToRow, type ResultTab, table } from '../state/view.ts';
import { work } from '../state/work.ts';

function Welcome() {
  if (work.value.data.text !== openingExample.data.text) return null;
  const actions = (
    <>
      <Button look="primary" onClick={pasteFromClipboard}>
        Paste your own
      </Button>
      <Button onClick={() => chooseFiles('data')}>Open a file</Button>
    </>
  );
  return (
    <Banner tone="info" icon="file" actions={actions}>
      <b>This is a sample.</b> Paste or drop your own dates anywhere. Each is read right, or flagged.
    </Banner>
  );
}

function Offer() {
  const { script, origin, data } = work.value;
  const others = suggestions.value.filter((suggestion) => suggestion.script !== script);
  if (!data.file.size && script.includes('<data>') && !openDocument.value.missing.length)
    return <Banner tone="info">There is no data yet. Paste some, or drop a file: the script stays as it is.</Banner>;
  if (!others.length) return null;
  const actions = (
    <>
      {others.map((suggestion, index) => (
        <Button key={suggestion.title} onClick={() => chooseSuggestion(suggestion)}>
          {origin === 'own' && index === 0 ? 'Use the suggested script' : suggestion.title}
        </Button>
      ))}
      <Button look="quiet" icon="close" title="Dismiss" onClick={() => (suggestions.value = [])} />
    </>
  );
  return (
    <Banner tone="info" icon="spark" actions={actions}>
      {origin === 'own' ? 'The data is new, and your script was kept.' : 'This data can also be read another way.'}
    </Banner>
  );
}

/** A suggested script says in comments which rows and sheets it leaves out. On a phone, the script is out of sight. */
function LeftOut() {
  const { script, origin } = work.value;
  const comments = origin === 'own' ? [] : [...script.matchAll(/^# (.* (?:leaves out|sheets,) .*)$/gm)];
  if (!comments.length) return null;
  return (
    <Banner tone="info">
      {comments.map(([line, text]) => (
        <div key={line}>{text}</div>
      ))}
    </Banner>
  );
}

function StackOffer() {
  const { data, files } = work.value;
  if (!canStack.value || !files.length) return null;
  const actions = (
    <>
      <Button onClick={stackFiles}>Stack all {count(files.length + 1, 'file')}</Button>
      <Button look="quiet" icon="close" title="Dismiss" onClick={() => (canStack.value = false)} />
    </>
  );
  return (
    <Banner tone="info" icon="file" actions={actions}>
      This is {data.file.name} alone. The files can be read as one table.
    </Banner>
  );
}

function WrittenFiles() {
  const ran = result.value;
  if (!ran?.run.files.length || outdated.value) return null;
  const actions = ran.run.files.map((name) => (
    <Button key={name} icon="download" onClick={() => download(name, ran.blob('writtenFile', name))}>
      {name}
    </Button>
  ));
  return (
    <Banner tone="info" icon="file" actions={actions}>
      The script wrote {count(actions.length, 'file')}.
    </Banner>
  );
}

export function Advice({ tab }: { tab: ResultTab }) {
  return (
    <div class="advice" inert={!!previewed.value}>
      <Welcome />
      <StackOffer />
      <Offer />
      <LeftOut />
      <WrittenFiles />
      {tab !== 'problems' && <Findings view={table.value} found={found.value} onGoToRow={goToRow} />}
    </div>
  );
}
