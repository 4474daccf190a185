import { useState } from 'preact/hooks';
import { Icon } from '../ui/Icon.tsx';
import { Menu, type MenuItem } from '../ui/Menu.tsx';
import { timeOf } from '../ui/words.ts';
import { openDialog } from './dialogs/open.tsx';
import { openDocument } from './documents/document.ts';
import { openBlank, openSaved } from './documents/opening.ts';
import { finishSaving, library } from './documents/saving.ts';

const MOST_LISTED = 8;

async function recentItems(): Promise<MenuItem[]> {
  finishSaving();
  const records = await library().then(
    ({ list }) => list(),
    () => [],
  );
  return records.slice(0, MOST_LISTED).map(({ id, name, title, savedAt }) => {
    const isOpen = id === openDocument.value.id;
    return { title: name ?? title, note: isOpen ? 'open now' : timeOf(savedAt), run: () => isOpen || openSaved(id) };
  });
}

export function RecentMenu() {
  const [recent, setRecent] = useState<MenuItem[]>([]);
  const items = [
    ...recent,
    { title: 'New document', startsGroup: recent.length > 0, run: openBlank },
    { title: 'Rename or delete…', run: () => openDialog('documents') },
  ];
  return (
    <Menu label="Recent" look="quiet" items={items} prepare={() => recentItems().then(setRecent)}>
      <Icon name="clock" />
      <span class="wide-only">Recent</span>
    </Menu>
  );
}
