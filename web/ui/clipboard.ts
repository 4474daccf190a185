/** Whether it was copied. Fails only as `text` does. */
export async function copy(text: string | Promise<Blob>): Promise<boolean> {
  try {
    // Safari only lets a click start a copy, so text that is still to come is handed over as a promise.
    // Firefox has no ClipboardItem before 127, but lets a copy come a few seconds after its click.
    if (typeof text === 'string') await navigator.clipboard.writeText(text);
    else if (typeof ClipboardItem === 'undefined') await navigator.clipboard.writeText(await (await text).text());
    else await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    return true;
  } catch {
    await text;
    return false;
  }
}
