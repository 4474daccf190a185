// embed.js. It stays small: everything that needs the engine is in mount.tsx, which loads when an embed is first seen.
import './element.ts';

export { upgradeCodeBlocks } from './fences.ts';
