import { outputOf } from '../../scripts/shell.mjs';

// With --workspace, cargo reuses what it built for `cargo test`.
const messages = outputOf('cargo', ['build', '--workspace', '--bins', '--message-format', 'json']).split('\n');

/** The path of the command line program, freshly built. */
export const cli = messages.map((line) => JSON.parse(line)).find((message) => message.executable).executable;
