import { Actions, type ScriptActions } from '../findings/actions.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { DropZone } from './DropZone.tsx';
import { OpenDialog } from './dialogs/open.tsx';
import { Header } from './Header.tsx';
import { Notices, Toast } from './Notices.tsx';
import { DataPane } from './panes/DataPane.tsx';
import { ScriptPane } from './panes/ScriptPane.tsx';
import { columnMenu } from './result/menu.ts';
import { ResultPane } from './result/ResultPane.tsx';
import { SettingsBar } from './SettingsBar.tsx';
import { Splitter } from './Splitter.tsx';
import { fixScript, settleDoubt } from './state/editing.ts';
import { type Pane, pane, reveal } from './state/view.ts';

const PANES: { id: Pane; title: string }[] = [
  { id: 'data', title: 'Data' },
  { id: 'script', title: 'Script' },
  { id: 'result', title: 'Result' },
];

/** The button that was pressed is about to go, and the keyboard's place with it. */
const keepingFocus =
  (apply: ScriptActions['fix']): ScriptActions['fix'] =>
  (script, edits) => {
    apply(script, edits);
    document.querySelector<HTMLElement>('.result [role=tab][aria-selected=true]')?.focus();
  };

const ACTIONS: ScriptActions = { reveal, fix: keepingFocus(fixScript), settle: keepingFocus(settleDoubt) };

const ColumnMenu = () => columnMenu.value ?? null;

export function App() {
  return (
    <Actions.Provider value={ACTIONS}>
      <Header />
      <main>
        <Notices />
        <div class="pane-tabs">
          <Tabs label="Panes" tabs={PANES} selected={pane.value} onSelect={(id) => (pane.value = id)} />
        </div>
        <div class="panes" data-pane={pane.value}>
          <div class="inputs">
            <DataPane />
            <Splitter label="Height of the data pane" orientation="horizontal" initial={42} />
            <ScriptPane />
          </div>
          <Splitter label="Width of the data and script panes" orientation="vertical" initial={44} />
          <ResultPane />
        </div>
        <ColumnMenu />
        <Toast />
      </main>
      <SettingsBar />
      <DropZone />
      <OpenDialog />
    </Actions.Provider>
  );
}
