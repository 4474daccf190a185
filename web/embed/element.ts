// <date-wright>: shows its children until it comes into view, and then the live example that they describe.
import type { Example } from './Example.tsx';
import { textOf } from './text.ts';

const SETTINGS = ['zone', 'locale', 'now'];

/** Only the site's copy of embed.js has a playground beside it. */
const PLAYGROUND = import.meta.env.MODE === 'site' ? import.meta.url.replace(/[^/]*$/, '') : undefined;

const outside = new CSSStyleSheet();
// The page may place the element, size it and hide it, but not paint on it.
outside.replaceSync(`
  :host { display: block; margin-block: 16px; padding: 0 !important; border: 0 !important; background: none !important }
  :host([hidden]), :host::before, :host::after { display: none !important }
`);

const onScreen = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) (target as DateWright).setInView(isIntersecting);
});

class DateWright extends HTMLElement {
  static observedAttributes = [...SETTINGS, 'readonly', 'theme', 'tab', 'playground', 'data-src'];

  #root = this.attachShadow({ mode: 'open' });
  #children = new MutationObserver(() => this.#update());
  #inView = false;
  #live?: typeof import('./mount.tsx');

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [outside];
    this.#root.append(document.createElement('slot'));
  }

  connectedCallback(): void {
    onScreen.observe(this);
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
  }

  disconnectedCallback(): void {
    onScreen.unobserve(this);
    this.#children.disconnect();
    this.#inView = false;
    this.#live?.unmount(this.#root);
    this.#live = undefined;
  }

  attributeChangedCallback(): void {
    this.#update();
  }

  async setInView(inView: boolean): Promise<void> {
    this.#inView = inView;
    if (inView) this.#live = await import('./mount.tsx');
    this.#update();
  }

  #update(): void {
    if (this.isConnected) this.#live?.mount(this.#root, this.#example(), this.#inView);
  }

  #example(): Example {
    const attribute = (name: string) => this.getAttribute(name) || undefined;
    const [script, input] = [this.querySelector('[data-script]'), this.querySelector('[data-input]')];
    const files = [...this.querySelectorAll<HTMLElement>('[data-file]')];
    return {
      snapshot: {
        script: script ? textOf(script, { variables: true }) : '',
        settings: Object.fromEntries(SETTINGS.filter(attribute).map((name) => [name, attribute(name)])),
        data: input ? { name: input.getAttribute('data-input') || 'data.csv', text: textOf(input) } : undefined,
        files: files.map((file) => ({ name: file.dataset.file ?? '', text: textOf(file) })),
      },
      dataUrl: attribute('data-src'),
      readOnly: this.hasAttribute('readonly'),
      theme: attribute('theme'),
      tab: attribute('tab'),
      playground: attribute('playground') ?? PLAYGROUND,
    };
  }
}

if (!customElements.get('date-wright')) customElements.define('date-wright', DateWright);
