// Written by specproof generate. Checksum a2b03e6b66599a0b

import assert from "node:assert/strict";
import { openHotel } from "../../src/store.ts";
import { validateRoom } from "../../src/validate.ts";
import { buildRoom, createRoom } from "./room_factory.ts";
import {
  assertAccepts,
  assertDuplicate,
  assertRefuses,
  openStore,
  rewindSequences,
} from "./support.ts";

Deno.test("Room accepts its factory's sample", async () => {
  rewindSequences();
  await assertAccepts(validateRoom, buildRoom());
});

// Because: kind is one of "single", "double", "suite"
Deno.test('Room accepts kind "suite"', async () => {
  rewindSequences();
  await assertAccepts(validateRoom, { ...buildRoom(), kind: "suite" });
});

// Because: beds is at most 1 when kind is "single"
Deno.test('Room accepts beds 2 when kind is "suite"', async () => {
  rewindSequences();
  await assertAccepts(validateRoom, { ...buildRoom(), kind: "suite", beds: 2 });
});

// Because: door matches /^[A-Z]\d{2}$/
// Because: kind is one of "single", "double", "suite"
Deno.test('Room accepts door in its format; kind "double"', async () => {
  rewindSequences();
  await assertAccepts(validateRoom, { ...buildRoom(), door: "A11", kind: "double" });
});

// Because: door matches /^[A-Z]\d{2}$/
// Because: beds is at most 4
Deno.test('Room accepts door "B00"; beds 4', async () => {
  rewindSequences();
  await assertAccepts(validateRoom, { ...buildRoom(), door: "B00", beds: 4, kind: "double" });
});

// Because: floor is at least 0
// Because: door matches /^[A-Z]\d{2}$/
// Because: beds is at most 1 when kind is "single"
Deno.test('Room accepts floor 0; door "X22"; beds 2 when kind is "double"', async () => {
  rewindSequences();
  await assertAccepts(validateRoom, {
    ...buildRoom(),
    floor: 0,
    door: "X22",
    kind: "double",
    beds: 2,
  });
});

// Because: floor is at most 9
// Because: kind is one of "single", "double", "suite"
// Because: beds is at least 1
// Because: beds is at most 1 when kind is "single"
Deno.test('Room accepts floor 9; kind "single"; beds 1; beds 1 when kind is "single"', async () => {
  rewindSequences();
  await assertAccepts(validateRoom, { ...buildRoom(), floor: 9 });
});

// Because: floor is required
Deno.test("Room rejects floor left out", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), floor: undefined }, { field: "floor" });
});

// Because: floor is required
Deno.test("Room rejects floor null", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), floor: null }, { field: "floor" });
});

// Because: floor is a whole number
Deno.test("Room rejects floor with a fraction", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), floor: 1.5 }, { field: "floor" });
});

// Because: floor is at least 0
Deno.test("Room rejects floor -1", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), floor: -1 }, { field: "floor" });
});

// Because: floor is at most 9
Deno.test("Room rejects floor 10", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), floor: 10 }, { field: "floor" });
});

// Because: door is required
Deno.test("Room rejects door left out", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: undefined }, { field: "door" });
});

// Because: door is required
Deno.test("Room rejects door null", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: null }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door not in its format", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "A11!" }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with a stray first character", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "!A11" }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with one character more", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "A111" }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with one character fewer", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "A1" }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with a digit for a letter", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "111" }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door with a letter for a digit", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "Aa1" }, { field: "door" });
});

// Because: door matches /^[A-Z]\d{2}$/
Deno.test("Room rejects door in the other case", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), door: "a11" }, { field: "door" });
});

// Because: kind is required
Deno.test("Room rejects kind left out", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), kind: undefined }, { field: "kind" });
});

// Because: kind is required
Deno.test("Room rejects kind null", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), kind: null }, { field: "kind" });
});

// Because: kind is one of "single", "double", "suite"
Deno.test("Room rejects kind not in its list", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), kind: "other" }, { field: "kind" });
});

// Because: beds is required
Deno.test("Room rejects beds left out", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), beds: undefined }, { field: "beds" });
});

// Because: beds is required
Deno.test("Room rejects beds null", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), beds: null }, { field: "beds" });
});

// Because: beds is a whole number
Deno.test("Room rejects beds with a fraction", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), beds: 1.5, kind: "double" }, {
    field: "beds",
  });
});

// Because: beds is at least 1
Deno.test("Room rejects beds 0", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), beds: 0 }, { field: "beds" });
});

// Because: beds is at most 4
Deno.test("Room rejects beds 5", async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), beds: 5, kind: "double" }, { field: "beds" });
});

// Because: beds is at most 1 when kind is "single"
Deno.test('Room rejects beds 2 when kind is "single"', async () => {
  rewindSequences();
  await assertRefuses(validateRoom, { ...buildRoom(), beds: 2 }, { field: "beds", orRecord: true });
});

// Because: door is unique for each floor
Deno.test("Room refuses a second with the same door and floor", async () => {
  rewindSequences();
  await using store = await openStore(openHotel);
  await createRoom(store, { door: "A11", floor: 1 });
  await assertDuplicate(() => createRoom(store, { door: "A11", floor: 1 }), {
    field: "door",
    scope: ["floor"],
  });
});

// Because: door is unique for each floor
Deno.test("Room stores a second with another door and the same floor", async () => {
  rewindSequences();
  await using store = await openStore(openHotel);
  await createRoom(store, { door: "A11", floor: 1 });
  assert.deepEqual(
    await store.has("Room", (await createRoom(store, { door: "B00", floor: 1 })).id),
    true,
  );
});

// Because: door is unique for each floor
Deno.test("Room stores a second with another floor and the same door", async () => {
  rewindSequences();
  await using store = await openStore(openHotel);
  await createRoom(store, { door: "A11", floor: 1 });
  assert.deepEqual(
    await store.has("Room", (await createRoom(store, { door: "A11", floor: 0 })).id),
    true,
  );
});
