// Written by specproof generate. Checksum 576c24b06c2f3602

import assert from "node:assert/strict";
import { openHotel } from "../../src/store.ts";
import { validateBooking } from "../../src/validate.ts";
import { buildBooking, createBooking, NOW } from "./booking_factory.ts";
import { createGuest } from "./guest_factory.ts";
import { createRoom } from "./room_factory.ts";
import {
  assertAccepts,
  assertFails,
  assertRefuses,
  fixTime,
  openStore,
  rewindSequences,
} from "./support.ts";

// Because: payment is one of "card", "invoice"
// Because: company is required when payment is "invoice"
Deno.test('Booking accepts payment "invoice"; company present when payment is "invoice"', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertAccepts(validateBooking, {
    ...buildBooking(),
    payment: "invoice",
    company: "company",
  });
});

// Because: company has at least 1 character
Deno.test("Booking accepts company of 1 character", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertAccepts(validateBooking, { ...buildBooking(), company: "a" });
});

// Because: company has at most 60 characters
Deno.test("Booking accepts company of 60 characters", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertAccepts(validateBooking, { ...buildBooking(), company: "a".repeat(60) });
});

// Because: arrival is at least now
// Because: payment is one of "card", "invoice"
// Because: company is optional
// Because: company is required when payment is "invoice"
Deno.test('Booking accepts arrival equal to now; payment "card"; company left out; company left out when payment is "card"', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertAccepts(validateBooking, { ...buildBooking(), arrival: "2026-01-01" });
});

// Because: referrerId may be null
// Because: company is optional
Deno.test("Booking accepts referrerId null; company present", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertAccepts(validateBooking, { ...buildBooking(), company: "company" });
});

// Because: referrerId may be null
// Because: departure is above arrival
Deno.test("Booking accepts referrerId present; departure just above arrival", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertAccepts(validateBooking, { ...buildBooking(), referrerId: 1 });
});

// Because: guestId is required
Deno.test("Booking rejects guestId left out", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), guestId: undefined }, {
    field: "guestId",
  });
});

// Because: guestId is required
Deno.test("Booking rejects guestId null", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), guestId: null }, { field: "guestId" });
});

// Because: roomId is required
Deno.test("Booking rejects roomId left out", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), roomId: undefined }, {
    field: "roomId",
  });
});

// Because: roomId is required
Deno.test("Booking rejects roomId null", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), roomId: null }, { field: "roomId" });
});

// Because: referrerId may be null
Deno.test("Booking rejects referrerId left out", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), referrerId: undefined }, {
    field: "referrerId",
  });
});

// Because: arrival is required
Deno.test("Booking rejects arrival left out", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), arrival: undefined }, {
    field: "arrival",
  });
});

// Because: arrival is required
Deno.test("Booking rejects arrival null", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), arrival: null }, { field: "arrival" });
});

// Because: departure is required
Deno.test("Booking rejects departure left out", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), departure: undefined }, {
    field: "departure",
  });
});

// Because: departure is required
Deno.test("Booking rejects departure null", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), departure: null }, {
    field: "departure",
  });
});

// Because: arrival is at least now
Deno.test("Booking rejects arrival just below now", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), arrival: "2025-12-31" }, {
    field: "arrival",
  });
});

// Because: departure is above arrival
Deno.test("Booking rejects departure equal to arrival", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), departure: "2075-12-20" }, {
    field: "departure",
    orRecord: true,
  });
});

// Because: payment is required
Deno.test("Booking rejects payment left out", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), payment: undefined }, {
    field: "payment",
  });
});

// Because: payment is required
Deno.test("Booking rejects payment null", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), payment: null }, { field: "payment" });
});

// Because: payment is one of "card", "invoice"
Deno.test("Booking rejects payment not in its list", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), payment: "other" }, {
    field: "payment",
  });
});

// Because: company has at least 1 character
Deno.test("Booking rejects company of 0 characters", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), company: "" }, { field: "company" });
});

// Because: company has at most 60 characters
Deno.test("Booking rejects company of 61 characters", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), company: "a".repeat(61) }, {
    field: "company",
  });
});

// Because: company is required when payment is "invoice"
Deno.test('Booking rejects company left out when payment is "invoice"', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), payment: "invoice" }, {
    field: "company",
    orRecord: true,
  });
});

// Because: arrival is a day
Deno.test("Booking rejects arrival that is no day", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), arrival: "someday" }, {
    field: "arrival",
    amongOthers: true,
  });
});

// Because: departure is a day
Deno.test("Booking rejects departure that is no day", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await assertRefuses(validateBooking, { ...buildBooking(), departure: "someday" }, {
    field: "departure",
    amongOthers: true,
  });
});

// Because: guestId has onDelete cascade
Deno.test("Booking is deleted with the Guest of its guestId", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await using store = await openStore(openHotel);
  const guest = await createGuest(store);
  const otherGuest = await createGuest(store);
  const child = await createBooking(store, { guestId: guest.id });
  const bystander = await createBooking(store, { guestId: otherGuest.id });
  await store.delete("Guest", guest.id);
  assert.deepEqual(await store.has("Booking", child.id), false);
  assert.deepEqual(await store.has("Guest", guest.id), false);
  assert.deepEqual((await store.find("Booking", bystander.id))?.["guestId"] ?? null, otherGuest.id);
  assert.deepEqual(await store.has("Room", child["roomId"]), true);
});

// Because: roomId has onDelete restrict
Deno.test("Booking blocks the deletion of the Room of its roomId", async () => {
  rewindSequences();
  using _time = fixTime(NOW);
  await using store = await openStore(openHotel);
  const room = await createRoom(store);
  const otherRoom = await createRoom(store);
  const child = await createBooking(store, { roomId: room.id });
  const bystander = await createBooking(store, { roomId: otherRoom.id });
  await assertFails(() => store.delete("Room", room.id));
  assert.deepEqual(await store.has("Room", room.id), true);
  assert.deepEqual((await store.find("Booking", child.id))?.["roomId"] ?? null, room.id);
  await store.delete("Booking", child.id);
  await store.delete("Room", room.id);
  assert.deepEqual(await store.has("Room", room.id), false);
  assert.deepEqual((await store.find("Booking", bystander.id))?.["roomId"] ?? null, otherRoom.id);
  assert.deepEqual(await store.has("Guest", child["guestId"]), true);
});

// Because: referrerId has onDelete nullify
Deno.test("Booking outlives the Guest of its referrerId", async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  await using store = await openStore(openHotel);
  const referrer = await createGuest(store);
  const otherReferrer = await createGuest(store);
  const child = await createBooking(store, { referrerId: referrer.id });
  const bystander = await createBooking(store, { referrerId: otherReferrer.id });
  await store.delete("Guest", referrer.id);
  assert.deepEqual(await store.has("Booking", child.id), true);
  assert.deepEqual((await store.find("Booking", child.id))?.["referrerId"] ?? null, null);
  assert.deepEqual(await store.has("Guest", referrer.id), false);
  assert.deepEqual(
    (await store.find("Booking", bystander.id))?.["referrerId"] ?? null,
    otherReferrer.id,
  );
  assert.deepEqual(await store.has("Guest", child["guestId"]), true);
  assert.deepEqual(await store.has("Room", child["roomId"]), true);
});
