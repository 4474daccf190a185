import { assist } from '../../engine/assist.ts';
import type { Utf16Span } from '../../engine/types.ts';
import { changeScript } from '../state/editing.ts';
import { warnOf } from '../state/notices.ts';
import { work } from '../state/work.ts';

export default async function removeStep(script: string, { from, to }: Utf16Span): Promise<void> {
  const change = await assist('removeStep', script, from, to).catch(warnOf);
  if (change && script === work.value.script) changeScript(change.script);
}
