import '../../embed/element.ts';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { elementCode, fencedCode, iframeCode, type Look, linkCode } from '../../embed/code.ts';
import { EDITABLE_BYTES, TYPED_DATA_NAME } from '../../link/input.ts';
import { encodeLink } from '../../link/link.ts';
import { Banner } from '../../ui/Banner.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { size } from '../../ui/words.ts';
import { isExampleData } from '../state/examples.ts';
import { dataBytes, snapshotOf } from '../state/sharing.ts';
import { work } from '../state/work.ts';
import { CopyButton, Dialog } from './Dialog.tsx';

type Form = 'element' | 'markdown' | 'iframe' | 'link';

const FORMS: { id: Form; title: string }[] = [
  { id: 'element', title: 'Element' },
  { id: 'markdown', title: 'Markdown' },
  { id: 'iframe', title: 'Iframe' },
  { id: 'link', title: 'Link' },
];

const SITE = new URL('./', location.href).href;

/** The `preview` is HTML that shows what the code will. */
async function codeFor(form: Form, withData: boolean, look: Look): Promise<{ code: string; preview?: string }> {
  if (['element', 'markdown'].includes(form) && withData && dataBytes(work.value) > EDITABLE_BYTES)
    throw new Error(`Data over ${size(EDITABLE_BYTES)} is too large for a page. Put it on your site and set data-src.`);
  const snapshot = await snapshotOf(work.value, withData);
  const { file } = work.value.data;
  // An empty editor, for the reader's own data. Its name is told only if the script tells it anyway.
  if (!withData && form !== 'link' && file.size)
    snapshot.data = { name: snapshot.script.includes(file.name) ? file.name : TYPED_DATA_NAME, text: '' };
  if (form === 'element') return { code: elementCode(SITE, snapshot, look) };
  if (form === 'markdown')
    return { code: fencedCode(snapshot), preview: elementCode(SITE, snapshot, { readOnly: false, theme: '' }) };
  const fragment = await encodeLink(snapshot);
  return { code: form === 'iframe' ? iframeCode(SITE, fragment, look) : linkCode(SITE, fragment) };
}

/** The code itself, so that what is seen is what is copied. It loads nothing; this page has the element. */
function Preview({ code }: { code: string }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const preview = box.current as HTMLElement;
    preview.innerHTML = code.replace(/^<link .*\n/m, '');
    preview.querySelector('date-wright')?.setAttribute('playground', SITE);
  }, [code]);
  return <div class="embed-preview" role="group" aria-label="Preview" ref={box} />;
}

export default function Embed() {
  const { data, files } = work.value;
  const [form, setForm] = useState<Form>('element');
  const [withData, setWithData] = useState(isExampleData(data.file) && files.length === 0);
  const [look, setLook] = useState<Look>({ readOnly: false, theme: '' });
  const asked = JSON.stringify([form, withData, look]);
  const made = useAnswer<{ asked: string; code?: string; preview?: string; error?: string }>(
    () =>
      codeFor(form, withData, look).then(
        (codes) => ({ asked, ...codes }),
        (error) => ({ asked, error: error.message }),
      ),
    [asked, work.value],
  );
  // Never, even for a moment, code with the data once the tick is gone.
  const { code, preview, error } = made?.asked === asked ? made : {};
  const bytes = dataBytes(work.value);
  return (
    <Dialog title="Embed in a page" size="large">
      <div class="snippets">
        <Tabs label="Form" tabs={FORMS} selected={form} onSelect={setForm} />
        <div class="embed-options">
          <label class="tick">
            <input type="checkbox" checked={withData} disabled={bytes === 0} onChange={() => setWithData(!withData)} />
            Include the data ({size(bytes)}), for anyone to read
          </label>
          {(form === 'element' || form === 'iframe') && (
            <>
              <label class="tick">
                <input
                  type="checkbox"
                  checked={look.readOnly}
                  onChange={() => setLook({ ...look, readOnly: !look.readOnly })}
                />
                Read-only
              </label>
              <select
                aria-label="Theme"
                value={look.theme}
                onChange={(event) => setLook({ ...look, theme: event.currentTarget.value })}
              >
                <option value="">Automatic theme</option>
                <option value="light">Light</option>
                <option value="dark">Dark</option>
              </select>
            </>
          )}
          <CopyButton look="primary" text={code}>
            Copy the code
          </CopyButton>
        </div>
        {error && <Banner tone="error">{error}</Banner>}
        {code && form === 'markdown' && (
          <Banner tone="info">
            These blocks come alive once your site is{' '}
            <a href={`${SITE}docs/embedding.html#fenced-code-blocks`} target="_blank" rel="noopener">
              set up for them
            </a>
            .
          </Banner>
        )}
        {code && (
          <div class="embed-forms" role="tabpanel" aria-label={form}>
            <pre class="code" role="region" aria-label="Code" tabIndex={0}>
              {code}
            </pre>
            <Preview code={preview ?? code} />
          </div>
        )}
      </div>
    </Dialog>
  );
}
