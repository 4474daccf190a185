// A link's fragment: `#v1.`, then the snapshot as JSON, zlib-compressed (whose checksum catches damage), in base64url.
import { fromBase64, readSnapshot, type Snapshot, toBase64 } from './snapshot.ts';

export const MAX_INFLATED_BYTES = 8 * 2 ** 20;
/** Firefox opens no longer address than 1 MiB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;
/** Deflate expands at most a thousandfold, so a slice this small cannot overshoot the limit by much. */
const SLICE_BYTES = 1024;

/** Its message is written for the person who has the link. */
export class LinkError extends Error {}

export async function encodeLink(snapshot: Snapshot): Promise<string> {
  const json = new Blob([JSON.stringify(snapshot)]);
  if (json.size > MAX_INFLATED_BYTES) throw new LinkError('This is too large for a link, which holds 8 MB at most.');
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64url = toBase64(new Uint8Array(packed)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (base64url.length <= MAX_FRAGMENT_LENGTH) return `#v1.${base64url}`;
  throw new LinkError('This is too large for a link: browsers open no address of over a million characters.');
}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let at = 0;
  const slices = new ReadableStream({
    pull(controller) {
      if (at >= packed.length) return controller.close();
      controller.enqueue(packed.subarray(at, at + SLICE_BYTES));
      at += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, inflated] = ['', 0];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    inflated += read.value.length;
    if (inflated > MAX_INFLATED_BYTES) throw new LinkError('This link is too large: it holds more than 8 MB.');
    text += decoder.decode(read.value, { stream: true });
  }
  return text + decoder.decode();
}

/** Throws nothing but a LinkError. */
export async function decodeLink(fragment: string): Promise<Snapshot> {
  const [, version, payload = ''] = /^#v(\d+)\.(.*)$/s.exec(fragment) ?? [];
  if (Number(version) > 1) throw new LinkError('This link was made by a newer release. Reload the page while online.');
  try {
    return readSnapshot(JSON.parse(await inflate(fromBase64(payload.replaceAll('-', '+').replaceAll('_', '/')))));
  } catch (cause) {
    if (cause instanceof LinkError) throw cause;
    throw new LinkError('This link is cut short or damaged. Ask for it again, and copy all of it.', { cause });
  }
}
