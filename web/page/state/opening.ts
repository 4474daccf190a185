// Which work is open: the saved one, or a visit to a link or an example, which leaves the saved one alone.
import { batch } from '@preact/signals';
import { decodeLink, isLink } from '../../link/link.ts';
import { exampleWork, isExampleData, openingExample } from './examples.ts';
import { notice, showToast, warnOf } from './notices.ts';
import { forgetResult, run, startAfresh } from './running.ts';
import { finishSaving, forgetVisit, type Saved, save, savedVisit, savedWork, type Visit, visit } from './saving.ts';
import { pane } from './view.ts';
import { type Work, work, workFrom } from './work.ts';

/** The person's work during a visit. It may hold more than storage does: a large file, or all of it if that is blocked. */
let setAside: Work | undefined;
let anyOpen = false;

function open({ work: next, omitted }: Saved, nextVisit?: Visit): void {
  finishSaving();
  if (!nextVisit) setAside = undefined;
  else if (anyOpen && !visit.value) setAside = work.value;
  anyOpen = true;
  const text = `Large or non-UTF-8 data is not kept between visits. Open ${omitted.join(' and ')} again.`;
  batch(() => {
    work.value = next;
    visit.value = nextVisit;
    notice.value = omitted.length ? { tone: 'info', text } : undefined;
    forgetResult();
    startAfresh();
    run();
  });
}

function dropFragment(): void {
  history.replaceState(null, '', location.pathname + location.search);
}

function ownWork(): Saved {
  if (setAside) return { work: setAside, omitted: [] };
  return savedWork() ?? { work: exampleWork(openingExample), omitted: [] };
}

export function hasOwnWork(): boolean {
  const { origin, data } = visit.value ? ownWork().work : work.value;
  return origin === 'own' || (data.file.size > 0 && !isExampleData(data.file));
}

async function openLink(fragment: string): Promise<void> {
  const snapshot = await decodeLink(fragment);
  if (fragment !== location.hash) return;
  open({ work: workFrom(snapshot, 'own'), omitted: [] }, { title: 'a shared link', fragment });
  if (snapshot.data) pane.value = 'result';
}

/** At the start, and whenever the address's fragment changes. */
export async function openAddress(): Promise<void> {
  finishSaving();
  const fragment = isLink(location.hash) ? location.hash : '';
  const resumed = savedVisit();
  if (resumed?.visit?.fragment === fragment) return open(resumed, resumed.visit);
  const openOwn = () => (visit.value || !anyOpen) && open(ownWork());
  if (!fragment) return void openOwn();
  await openLink(fragment).catch((error) => {
    openOwn();
    warnOf(error);
  });
}

export function openExample(title: string, example: Work): void {
  const apart = hasOwnWork();
  dropFragment();
  open({ work: example, omitted: [] }, apart ? { title: `the example “${title}”`, fragment: '' } : undefined);
  if (!apart) forgetVisit();
  save();
  pane.value = 'result';
}

export function leaveVisit(): void {
  open(ownWork());
  forgetVisit();
  dropFragment();
}

export function keepVisit(): void {
  setAside = undefined;
  visit.value = undefined;
  forgetVisit();
  dropFragment();
  save();
  showToast('This is now your saved work.');
}
