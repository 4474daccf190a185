import { Actions, type ScriptActions } from '../findings/actions.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { DropZone } from './DropZone.tsx';
import { OpenDialog } from './dialogs/open.tsx';
import { Header } from './Header.tsx';
import { Notices, Toast } from './Notices.tsx';
import { DataPane } from './panes/DataPane.tsx';
import { ScriptPane } from './panes/ScriptPane.tsx';
import { ResultPane } from './result/ResultPane.tsx';
import { SettingsBar } from './SettingsBar.tsx';
import { Splitter } from './Splitter.tsx';
import { fixScript } from './state/editing.ts';
import { type Pane, pane, reveal } from './state/view.ts';

const PANES: { id: Pane; title: string }[] = [
  { id: 'data', title: 'Data' },
  { id: 'script', title: 'Script' },
  { id: 'result', title: 'Result' },
];

const ACTIONS: ScriptActions = {
  reveal,
  fix(script, edits) {
    fixScript(script, edits);
    // The button is about to go, and the keyboard's place with it.
    document.querySelector<HTMLElement>('.result [role=tab][aria-selected=true]')?.focus();
  },
};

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
        <Toast />
      </main>
      <SettingsBar />
      <DropZone />
      <OpenDialog />
    </Actions.Provider>
  );
}
