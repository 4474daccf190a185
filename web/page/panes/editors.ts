export { DataEditor } from './DataEditor.tsx';
export { ReaderOptions } from './ReaderOptions.tsx';
export { WorkEditor } from './WorkEditor.tsx';
