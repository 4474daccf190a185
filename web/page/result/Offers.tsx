// Other ways to read the data, what the script leaves out of it, and the files that it wrote.
import { Banner } from '../../ui/Banner.tsx';
import { Button } from '../../ui/Button.tsx';
import { count } from '../../ui/words.ts';
import { openDocument } from '../documents/document.ts';
import { chooseSuggestion, stackFiles } from '../state/editing.ts';
import { download } from '../state/exporting.ts';
import { outdated, result } from '../state/running.ts';
import { canStack, suggestions } from '../state/suggesting.ts';
import { work } from '../state/work.ts';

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

export function Offers() {
  return (
    <>
      <StackOffer />
      <Offer />
      <LeftOut />
      <WrittenFiles />
    </>
  );
}
