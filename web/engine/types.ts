export type * from '../package/wasm/datewright.js';
