export { DataEditor } from './DataEditor.tsx';
export { WorkEditor } from './WorkEditor.tsx';
