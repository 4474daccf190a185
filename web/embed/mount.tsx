// Draws an example into a shadow root, which keeps the page's styles and shortcuts away from it.
import { render } from 'preact';
import table from '../table/table.css?inline';
import controls from '../ui/controls.css?inline';
import theme from '../ui/theme.css?inline';
import { type Example, ExampleView } from './Example.tsx';
import embed from './embed.css?inline';

const styles = new CSSStyleSheet();
styles.replaceSync([theme, controls, table, embed].join('\n'));

/** From outside, an editor is just the element, so a site would take a typed `/` or `n` for one of its shortcuts. */
function keepKey(event: KeyboardEvent): void {
  if (!event.ctrlKey && !event.metaKey && event.key !== 'Tab' && event.key !== 'Escape') event.stopPropagation();
}

export function mount(root: ShadowRoot, example: Example, inView: boolean): void {
  if (!root.adoptedStyleSheets.includes(styles)) {
    root.adoptedStyleSheets.push(styles);
    root.replaceChildren();
  }
  const { script, data, files } = example.snapshot;
  render(
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps keys from the page
    <div class="reset" data-theme={example.theme} onKeyDown={keepKey} onKeyPress={keepKey} onKeyUp={keepKey}>
      <ExampleView key={JSON.stringify([script, data, files, example.dataUrl])} example={example} inView={inView} />
    </div>,
    root,
  );
}

/** Ends its worker too. */
export function unmount(root: ShadowRoot): void {
  render(<slot />, root);
}
