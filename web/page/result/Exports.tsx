import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { openDialog } from '../dialogs/open.tsx';
import { resultTools } from '../state/late.ts';
import { result } from '../state/running.ts';
import type { ResultTab } from '../state/view.ts';

export function Exports({ tab, disabled }: { tab: ResultTab; disabled: boolean }) {
  const ran = disabled ? undefined : result.value;
  const copies = (ran && resultTools.value?.copyItems(ran, tab)) ?? [];
  const downloads = (ran && resultTools.value?.downloadItems(ran)) ?? [];
  return (
    <div class="actions exports">
      <div class="split-button">
        <Button icon="copy" title={copies[0]?.title} disabled={!copies.length} onClick={() => copies[0].run()}>
          Copy
        </Button>
        <Menu label="Other ways to copy" items={copies} disabled={!copies.length}>
          <Icon name="down" />
        </Menu>
      </div>
      <Menu label="Download" items={downloads} disabled={!downloads.length}>
        <Icon name="download" />
        <span class="optional">Download</span>
      </Menu>
      <Button
        look="code-button"
        icon="code"
        title="The same run as code"
        disabled={!ran}
        onClick={() => openDialog('snippets')}
      >
        <span class="optional">Code</span>
      </Button>
    </div>
  );
}
