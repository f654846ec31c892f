// Written by specproof generate. Checksum 7d3b250809a321e7

import assert from "node:assert/strict";
import { price } from "../../src/price.ts";
import { assertFails } from "./support.ts";

// Because: A suite is not let for one night
Deno.test('price throws "two nights" for nights=1, room="suite", options.member=false', async () => {
  await assertFails(() => price(1, "suite", { member: false }), "two nights");
});

// Because: From a week on, one night is free
Deno.test('price returns 1200 for nights=7, room="suite", options.member=false', async () => {
  assert.deepEqual(await price(7, "suite", { member: false }), 1200);
});

// Because: From a week on, one night is free
Deno.test('price returns 3120 for nights=27, room="double", options.member=false', async () => {
  assert.deepEqual(await price(27, "double", { member: false }), 3120);
});

// Because: From a week on, one night is free
Deno.test('price returns 1890 for nights=28, room="single", options.member=true', async () => {
  assert.deepEqual(await price(28, "single", { member: true }), 1890);
});

// Because: Each night is at the tariff, less 10 for members
Deno.test('price returns 80 for nights=1, room="single", options.member=false', async () => {
  assert.deepEqual(await price(1, "single", { member: false }), 80);
});

// Because: Each night is at the tariff, less 10 for members
Deno.test('price returns 110 for nights=1, room="double", options.member=true', async () => {
  assert.deepEqual(await price(1, "double", { member: true }), 110);
});

// Because: Each night is at the tariff, less 10 for members
Deno.test('price returns 160 for nights=2, room="single", options.member=false', async () => {
  assert.deepEqual(await price(2, "single", { member: false }), 160);
});

// Because: Each night is at the tariff, less 10 for members
Deno.test('price returns 380 for nights=2, room="suite", options.member=true', async () => {
  assert.deepEqual(await price(2, "suite", { member: true }), 380);
});

// Because: Each night is at the tariff, less 10 for members
Deno.test('price returns 720 for nights=6, room="double", options.member=false', async () => {
  assert.deepEqual(await price(6, "double", { member: false }), 720);
});

// Because: A stay is 1 to 28 nights
Deno.test('price throws RangeError for nights=0, room="single", options.member=false', async () => {
  await assertFails(() => price(0, "single", { member: false }), RangeError);
});

// Because: A stay is 1 to 28 nights
Deno.test('price throws RangeError for nights=29, room="single", options.member=false', async () => {
  await assertFails(() => price(29, "single", { member: false }), RangeError);
});
