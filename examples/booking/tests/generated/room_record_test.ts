// Written by specproof generate. Checksum 23565bafa921c224

import assert from "node:assert/strict";
import { openHotel } from "../../src/store.ts";
import { validateRoom } from "../../src/validate.ts";
import { buildRoom, createRoom } from "./room_factory.ts";
import { invalidFields, openStore, refusedFields, rewindSequences } from "./support.ts";

Deno.test("Room accepts its factory's sample", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, buildRoom()), []);
});

// Because: kind is one of "single", "double", "suite"
// Because: beds is at least 1
// Because: beds is at most 1 when kind is "single"
Deno.test('Room accepts kind "single"; beds 1; beds 1 when kind is "single"', async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, buildRoom()), []);
});

// Because: kind is one of "single", "double", "suite"
Deno.test('Room accepts kind "double"', async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), kind: "double" }), []);
});

// Because: kind is one of "single", "double", "suite"
Deno.test('Room accepts kind "suite"', async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), kind: "suite" }), []);
});

// Because: beds is at most 1 when kind is "single"
Deno.test('Room accepts beds 2 when kind is "suite"', async () => {
  rewindSequences();
  assert.deepEqual(
    await invalidFields(validateRoom, { ...buildRoom(), kind: "suite", beds: 2 }),
    [],
  );
});

// Because: floor is at least 0
// Because: beds is at most 4
Deno.test("Room accepts floor 0; beds 4", async () => {
  rewindSequences();
  assert.deepEqual(
    await invalidFields(validateRoom, { ...buildRoom(), floor: 0, beds: 4, kind: "double" }),
    [],
  );
});

// Because: floor is at most 9
// Because: door matches /^[A-Z]\d{2}$/
// Because: beds is at most 1 when kind is "single"
Deno.test('Room accepts floor 9; door in its format; beds 2 when kind is "double"', async () => {
  rewindSequences();
  assert.deepEqual(
    await invalidFields(validateRoom, {
      ...buildRoom(),
      floor: 9,
      door: "A11",
      kind: "double",
      beds: 2,
    }),
    [],
  );
});

// Because: floor is required
Deno.test("Room rejects floor left out", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), floor: undefined }), [
    "floor",
  ]);
});

// Because: floor is required
Deno.test("Room rejects floor null", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), floor: null }), ["floor"]);
});

// Because: floor is a whole number
Deno.test("Room rejects floor with a fraction", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), floor: 1.5 }), ["floor"]);
});

// Because: floor is at least 0
Deno.test("Room rejects floor -1", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), floor: -1 }), ["floor"]);
});

// Because: floor is at most 9
Deno.test("Room rejects floor 10", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), floor: 10 }), ["floor"]);
});

// Because: door is required
Deno.test("Room rejects door left out", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: undefined }), [
    "door",
  ]);
});

// Because: door is required
Deno.test("Room rejects door null", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: null }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door not in its format", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "A11!" }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with a stray first character", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "!A11" }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with one character more", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "A111" }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with one character fewer", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "A1" }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with a digit for a letter", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "111" }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with a letter for a digit", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "Aa1" }), ["door"]);
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door in the other case", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), door: "a11" }), ["door"]);
});

// Because: kind is required
Deno.test("Room rejects kind left out", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), kind: undefined }), [
    "kind",
  ]);
});

// Because: kind is required
Deno.test("Room rejects kind null", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), kind: null }), ["kind"]);
});

// Because: kind is one of "single", "double", "suite"
Deno.test("Room rejects kind not in its list", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), kind: "other" }), ["kind"]);
});

// Because: beds is required
Deno.test("Room rejects beds left out", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), beds: undefined }), [
    "beds",
  ]);
});

// Because: beds is required
Deno.test("Room rejects beds null", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), beds: null }), ["beds"]);
});

// Because: beds is a whole number
Deno.test("Room rejects beds with a fraction", async () => {
  rewindSequences();
  assert.deepEqual(
    await invalidFields(validateRoom, { ...buildRoom(), beds: 1.5, kind: "double" }),
    ["beds"],
  );
});

// Because: beds is at least 1
Deno.test("Room rejects beds 0", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), beds: 0 }), ["beds"]);
});

// Because: beds is at most 4
Deno.test("Room rejects beds 5", async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), beds: 5, kind: "double" }), [
    "beds",
  ]);
});

// Because: beds is at most 1 when kind is "single"
Deno.test('Room rejects beds 2 when kind is "single"', async () => {
  rewindSequences();
  assert.deepEqual(await invalidFields(validateRoom, { ...buildRoom(), beds: 2 }), ["beds"]);
});

// Because: door is unique for each floor
Deno.test("Room refuses a second with the same door and floor", async () => {
  rewindSequences();
  await using store = await openStore(openHotel);
  await createRoom(store, { door: "A11", floor: 1 });
  assert.deepEqual(await refusedFields(() => createRoom(store, { door: "A11", floor: 1 })), [
    "door",
  ]);
});

// Because: door is unique for each floor
Deno.test("Room stores a second with another door and the same floor", async () => {
  rewindSequences();
  await using store = await openStore(openHotel);
  await createRoom(store, { door: "A11", floor: 1 });
  assert.deepEqual(await refusedFields(() => createRoom(store, { door: "B00", floor: 1 })), []);
});

// Because: door is unique for each floor
Deno.test("Room stores a second with another floor and the same door", async () => {
  rewindSequences();
  await using store = await openStore(openHotel);
  await createRoom(store, { door: "A11", floor: 1 });
  assert.deepEqual(await refusedFields(() => createRoom(store, { door: "A11", floor: 0 })), []);
});
