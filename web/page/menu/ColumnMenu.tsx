// A column's menu: a list of actions, and then the form of the one that is chosen.
import './menu.css';
import './forms/forms.css';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TableView } from '../../engine/result.ts';
import { Button } from '../../ui/Button.tsx';
import type { MenuRequest } from '../result/menu.ts';
import { preview, result } from '../state/running.ts';
import { work } from '../state/work.ts';
import { ActionList } from './ActionList.tsx';
import { ENTRIES, type EntryName } from './entries.ts';
import { TargetContext } from './target.ts';
import { useReply } from './useReply.ts';

const MARGIN = 8;

/** The table that the menu is for, while there is one. Opening another file runs the same script again. */
function currentView(opened: TableView): TableView | undefined {
  const { script, data } = opened.result.job;
  const latest = result.value;
  if (work.value.script !== script || work.value.data.file !== data) return undefined;
  if (!latest || latest === opened.result) return opened;
  return latest.table?.step === opened.step ? latest.table : undefined;
}

/** The list hangs from its button. A form stands beside the table, if there is room, so as not to hide the preview. */
function place(panel: HTMLElement, anchor: HTMLElement, isForm: boolean): void {
  const [button, pane] = [anchor, document.querySelector('.result') ?? anchor].map((it) => it.getBoundingClientRect());
  const isBeside = isForm && pane.left >= panel.offsetWidth + 2 * MARGIN;
  const left = isBeside ? pane.left - panel.offsetWidth - MARGIN : button.left;
  const top = isBeside ? pane.top + MARGIN : button.bottom + 2;
  const within = (start: number, size: number, room: number) => Math.max(MARGIN, Math.min(start, room - size - MARGIN));
  panel.style.setProperty('--left', `${within(left, panel.offsetWidth, innerWidth)}px`);
  panel.style.setProperty('--top', `${within(top, panel.offsetHeight, innerHeight)}px`);
}

export default function ColumnMenu({
  view: opened,
  column,
  anchor,
  range,
  onClose,
}: MenuRequest & { onClose(): void }) {
  const panel = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<EntryName | undefined>(range && 'range');
  const view = currentView(opened);
  const { value: menu, refusal } = useReply(() => view?.result.query('columnMenu', view.step, column), '', view);
  const { name } = opened.info.columns[column];

  function close() {
    onClose();
    // The button may have gone with its column.
    (anchor.isConnected ? anchor : document.querySelector<HTMLElement>('.result .grid'))?.focus({
      preventScroll: true,
    });
  }

  function goBack() {
    preview(undefined);
    choose(undefined);
  }

  useEffect(() => {
    if (!view) onClose();
  }, [view]);

  useLayoutEffect(() => {
    const element = panel.current as HTMLElement;
    const observer = new ResizeObserver(() => place(element, anchor, chosen !== undefined));
    for (const watched of [element, document.body]) observer.observe(watched);
    const first = element.querySelector<HTMLElement>('[role=menuitem], form input:checked, form :is(input, select)');
    // On a touch screen, a focused field would bring up the keyboard over the preview.
    const isTouched = matchMedia('(pointer: coarse)').matches && chosen;
    ((!isTouched && first) || element).focus();
    return () => observer.disconnect();
  }, [chosen, menu === undefined]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => event.key === 'Escape' && !event.defaultPrevented && close();
    // A form stays open while its preview is scrolled.
    const stays = `.column-menu${chosen ? ', .table-area' : ''}`;
    const onPress = (event: Event) => (event.target as Element).closest(stays) || onClose();
    document.addEventListener('keydown', onKey);
    document.addEventListener('pointerdown', onPress);
    return () => {
      document.removeEventListener('keydown', onKey);
      document.removeEventListener('pointerdown', onPress);
    };
  }, [chosen]);

  const entry = chosen && ENTRIES[chosen];
  return (
    <div
      ref={panel}
      class="column-menu"
      role="dialog"
      aria-label={`Column “${name}”`}
      data-form={!!entry}
      tabIndex={-1}
    >
      <div class="column-menu-head">
        {entry && <Button look="quiet back" icon="down" title="Back to the actions" onClick={goBack} />}
        <h2>
          {entry && `${entry.title} `}
          <span class={entry ? 'muted' : undefined}>{name}</span>
        </h2>
        <Button look="quiet" icon="close" title="Close" onClick={close} />
      </div>
      {view && menu ? (
        <TargetContext.Provider value={{ view, column, menu, range, close }}>
          {entry ? <entry.Form /> : <ActionList onChoose={choose} />}
        </TargetContext.Provider>
      ) : (
        <p class="column-menu-note" role="status">
          {refusal ?? 'Loading…'}
        </p>
      )}
    </div>
  );
}
