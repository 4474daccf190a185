import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'datewright';

test('init needs no argument in Node, and may be called again', async () => {
  await assert.doesNotReject(init());
  await assert.doesNotReject(init());
});
