import { useEffect, useState } from 'preact/hooks';
import { Icon } from '../ui/Icon.tsx';
import { openFiles } from './panes/importing.ts';

/** Takes files dropped anywhere on the page, before an editor can take them as text. */
export function DropZone() {
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    function on(type: 'dragenter' | 'dragleave' | 'dragover' | 'drop', handle: (transfer: DataTransfer) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event.dataTransfer);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    }
    on('dragenter', () => setDepth((last) => last + 1));
    on('dragleave', () => setDepth((last) => Math.max(0, last - 1)));
    on('dragover', (transfer) => {
      transfer.dropEffect = 'copy';
    });
    on('drop', (transfer) => {
      setDepth(0);
      openFiles([...transfer.files]);
    });
    return () => listening.abort();
  }, []);

  return depth === 0 ? null : (
    <div class="drop-zone">
      <Icon name="file" />
      <strong>Drop to open</strong>
      The file stays on this device.
    </div>
  );
}
