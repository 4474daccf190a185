// embed.html, the iframe form: the example is in the fragment, as in a link, and `readonly`, `theme` and `tab` in the query.
import { decodeLink } from '../link/link.ts';
import { mount } from './mount.tsx';

const query = new URLSearchParams(location.search);
const theme = query.get('theme') ?? 'auto';

try {
  const example = {
    snapshot: await decodeLink(location.hash),
    readOnly: query.has('readonly'),
    theme,
    tab: query.get('tab') ?? undefined,
    playground: './',
  };
  mount(document.body.attachShadow({ mode: 'open' }), example, true);
} catch (error) {
  document.body.append(Object.assign(document.createElement('p'), { textContent: (error as Error).message }));
}

addEventListener('hashchange', () => location.reload());
