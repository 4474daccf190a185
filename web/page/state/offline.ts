// The service worker keeps the whole site for offline use, and fetches a new release when there is one.
import { notice } from './notices.ts';

export function keepForOffline(): void {
  // Browsers have no service workers on plain HTTP, and refuse them when storage is blocked. The page works without.
  try {
    const hadRelease = navigator.serviceWorker.controller !== null;
    navigator.serviceWorker.addEventListener('controllerchange', () => hadRelease && offerReload());
    navigator.serviceWorker.register('sw.js').catch(() => {});
  } catch {}
}

export function offerReload(text = 'A new release of Datewright is ready.'): void {
  notice.value = { tone: 'info', text, action: { title: 'Reload', run: () => location.reload() } };
}
