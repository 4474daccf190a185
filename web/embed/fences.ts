// Turns the fenced code blocks that site generators write into <date-wright> elements.

/** The attributes that each embed gets. */
export interface EmbedOptions {
  zone?: string;
  locale?: string;
  /** Pins the clock to an ISO 8601 instant. */
  now?: string;
  readonly?: boolean;
  /** The default is the page's `color-scheme`; `auto` is the reader's system. */
  theme?: 'light' | 'dark' | 'auto';
  /** What shows first when a script gives both. */
  tab?: 'table' | 'output';
  /** Where "Open in playground" leads. */
  playground?: string;
}

/** An attribute, so that it survives in the copies that some routers keep of a page. */
const UPGRADED = 'data-upgraded';

const inLanguage = (...names: string[]) =>
  names.map((name) => `.language-${name}, .highlight-${name}, [data-language="${name}"]`).join();

const [SCRIPT, DATA, OUTPUT] = [inLanguage('scl'), inLanguage('csv', 'tsv'), inLanguage('text')];

/** The element that stands for the whole fence, whichever of its layers names the language. */
function blockOf(named: Element): Element {
  const pre = named.closest('pre') ?? named;
  return pre.parentElement?.closest(SCRIPT) ?? (pre.parentElement?.matches('.highlight') ? pre.parentElement : pre);
}

function blockAfter(block: Element, language: string): Element | undefined {
  const next = block.nextElementSibling;
  const named = next?.matches(language) || (next?.matches('pre, .highlight') === true && next.querySelector(language));
  return next && named ? next : undefined;
}

/** Hides the blocks rather than move them, because the site's framework expects them where it put them. */
function upgrade(script: Element, options: EmbedOptions): void {
  const embed = document.createElement('date-wright');
  for (const [name, value] of Object.entries(options)) if (value) embed.setAttribute(name, value === true ? '' : value);
  const input = blockAfter(script, DATA);
  const output = blockAfter(input ?? script, OUTPUT);
  for (const [role, block] of Object.entries({ script, input, output })) {
    if (!block) continue;
    block.setAttribute(UPGRADED, '');
    embed.appendChild(block.cloneNode(true) as Element).setAttribute(`data-${role}`, '');
    (block as HTMLElement).style.setProperty('display', 'none', 'important');
  }
  script.before(embed);
}

let watcher: MutationObserver | undefined;

/**
 * Makes every `scl` code block live, now and as the site adds more. A `csv` or `tsv` block straight after one is its
 * data, and a `text` block after that is the output that the live result replaces.
 */
export function upgradeCodeBlocks(options: EmbedOptions | ((block: Element) => EmbedOptions) = {}): void {
  function scan() {
    for (const named of document.querySelectorAll(SCRIPT)) {
      const block = blockOf(named);
      if (block.closest(`date-wright, [${UPGRADED}]`) || !(block.matches('pre') || block.querySelector('pre')))
        continue;
      upgrade(block, typeof options === 'function' ? options(block) : options);
    }
  }
  watcher?.disconnect();
  watcher = new MutationObserver(scan);
  watcher.observe(document.documentElement, { childList: true, subtree: true });
  scan();
}
