// Above the table: what needs the person's attention, each with the click that settles it.
import { Findings } from '../../findings/Findings.tsx';
import { Banner } from '../../ui/Banner.tsx';
import { Button } from '../../ui/Button.tsx';
import { chooseFiles, pasteFromClipboard } from '../panes/importing.ts';
import { openingExample } from '../state/examples.ts';
import { resultTools } from '../state/late.ts';
import { found, previewed } from '../state/running.ts';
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

export function Advice({ tab }: { tab: ResultTab }) {
  const Offers = resultTools.value?.Offers;
  return (
    <div class="advice" inert={!!previewed.value}>
      <Welcome />
      {Offers && <Offers />}
      {tab !== 'problems' && <Findings view={table.value} found={found.value} onGoToRow={goToRow} />}
    </div>
  );
}
