import { effect, signal } from '@preact/signals';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Menu, type MenuItem } from '../ui/Menu.tsx';
import { SHORTCUT_KEY } from '../ui/words.ts';
import { openDialog } from './dialogs/open.tsx';
import { recall, remember } from './documents/storage.ts';
import { RecentMenu } from './RecentMenu.tsx';
import { longRunning, run, stop } from './state/running.ts';

const MANUAL = 'docs/';

const TOOLS: MenuItem[] = [
  { title: 'Examples', run: () => openDialog('examples') },
  { title: 'Reference', run: () => openDialog('reference') },
  { title: 'Pattern lab', run: () => openDialog('lab') },
];

/** Undefined follows the system. */
const theme = signal(recall('localStorage', 'theme', String));

effect(() => {
  document.documentElement.dataset.theme = theme.value ?? '';
});

function switchTheme(): void {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  theme.value = theme.value === opposite ? undefined : opposite;
  remember('localStorage', 'theme', theme.value);
}

const embedItem = { title: 'Embed', run: () => openDialog('embed') };
const themeItem = { title: 'Switch light and dark', run: switchTheme };

/** One button for both, so that the keyboard's focus stays on it. */
function RunButton() {
  const stops = longRunning.value;
  // The second click of a double one would undo the first.
  const onClick = ({ detail }: MouseEvent) => detail < 2 && (stops ? stop() : run());
  return (
    <Button
      look="primary run"
      icon={stops ? 'stop' : 'run'}
      title={stops ? 'Stop the script' : `Run the script (${SHORTCUT_KEY}+Enter)`}
      onPress={onClick}
    >
      {stops ? 'Stop' : 'Run'}
    </Button>
  );
}

export function Header() {
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" width="20" height="20" />
        <span>Datewright</span>
      </h1>
      <nav class="wide-only" aria-label="Help and tools">
        {TOOLS.map((tool) => (
          <Button key={tool.title} look="quiet" onClick={tool.run}>
            {tool.title}
          </Button>
        ))}
        <a class="button quiet" href={MANUAL} target="_blank" rel="noopener">
          Manual
        </a>
      </nav>
      <div class="actions">
        <RecentMenu />
        <Button look="quiet wide-only" icon="theme" title={themeItem.title} onClick={themeItem.run} />
        <Button look="wide-only" onClick={embedItem.run}>
          {embedItem.title}
        </Button>
        <Button look="share" icon="link" onClick={() => openDialog('share')}>
          Share
        </Button>
        <RunButton />
        <Menu
          label="More"
          look="quiet narrow-only"
          items={[...TOOLS, { title: 'Manual', run: () => open(MANUAL, '_blank') }, embedItem, themeItem]}
        >
          <Icon name="menu" />
        </Menu>
      </div>
    </header>
  );
}
