// Written by specproof generate. Checksum 5e9a7b423e53cfe8

import assert from "node:assert/strict";
import { canView, visibleBookings } from "../../src/access.ts";
import { buildBooking, NOW } from "./booking_factory.ts";
import { fixTime, placesIn, rewindSequences } from "./support.ts";

// Because: Clerks see every booking
// Because: Guests see their own
Deno.test('canView returns true for user.role="clerk", user.id=1, booking.guestId=1', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  const result = await canView({ role: "clerk", id: 1 }, { ...buildBooking(), guestId: 1 });
  assert.deepEqual(result, true);
});

// Because: Clerks see every booking
Deno.test('canView returns true for user.role="clerk", user.id=1, booking.guestId=2', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  assert.deepEqual(
    await canView({ role: "clerk", id: 1 }, { ...buildBooking(), guestId: 2 }),
    true,
  );
});

// Because: Clerks see every booking
Deno.test('canView returns true for user.role="clerk", user.id=2, booking.guestId=1', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  assert.deepEqual(
    await canView({ role: "clerk", id: 2 }, { ...buildBooking(), guestId: 1 }),
    true,
  );
});

// Because: Clerks see every booking
// Because: Guests see their own
Deno.test('canView returns true for user.role="clerk", user.id=2, booking.guestId=2', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  const result = await canView({ role: "clerk", id: 2 }, { ...buildBooking(), guestId: 2 });
  assert.deepEqual(result, true);
});

// Because: Guests see their own
Deno.test('canView returns true for user.role="guest", user.id=1, booking.guestId=1', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  assert.deepEqual(
    await canView({ role: "guest", id: 1 }, { ...buildBooking(), guestId: 1 }),
    true,
  );
});

// Because: Guests see their own
Deno.test('canView returns true for user.role="guest", user.id=2, booking.guestId=2', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  assert.deepEqual(
    await canView({ role: "guest", id: 2 }, { ...buildBooking(), guestId: 2 }),
    true,
  );
});

// Because: Other bookings are private
Deno.test('canView returns false for user.role="guest", user.id=1, booking.guestId=2', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  assert.deepEqual(
    await canView({ role: "guest", id: 1 }, { ...buildBooking(), guestId: 2 }),
    false,
  );
});

// Because: Other bookings are private
Deno.test('canView returns false for user.role="guest", user.id=2, booking.guestId=1', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  assert.deepEqual(
    await canView({ role: "guest", id: 2 }, { ...buildBooking(), guestId: 1 }),
    false,
  );
});

// Because: Guests see their own
// Because: Other bookings are private
Deno.test('visibleBookings keeps 1 of 2 for user.role="guest", user.id=1', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  const bookingList = [{ ...buildBooking(), guestId: 1 }, {
    ...buildBooking(),
    guestId: 2,
  }] satisfies Parameters<typeof visibleBookings>[1];
  assert.deepEqual(
    placesIn(bookingList, await visibleBookings({ role: "guest", id: 1 }, [...bookingList])),
    [0],
  );
});

// Because: Other bookings are private
// Because: Guests see their own
Deno.test('visibleBookings keeps 1 of 2 for user.role="guest", user.id=2', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  const bookingList = [{ ...buildBooking(), guestId: 1 }, {
    ...buildBooking(),
    guestId: 2,
  }] satisfies Parameters<typeof visibleBookings>[1];
  assert.deepEqual(
    placesIn(bookingList, await visibleBookings({ role: "guest", id: 2 }, [...bookingList])),
    [1],
  );
});

// Because: Clerks see every booking
// Because: Guests see their own
Deno.test('visibleBookings keeps 2 of 2 for user.role="clerk", user.id=1', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  const bookingList = [{ ...buildBooking(), guestId: 1 }, {
    ...buildBooking(),
    guestId: 2,
  }] satisfies Parameters<typeof visibleBookings>[1];
  assert.deepEqual(
    placesIn(bookingList, await visibleBookings({ role: "clerk", id: 1 }, [...bookingList])),
    [0, 1],
  );
});

// Because: Clerks see every booking
// Because: Guests see their own
Deno.test('visibleBookings keeps 2 of 2 for user.role="clerk", user.id=2', async () => {
  using _time = fixTime(NOW);
  rewindSequences();
  const bookingList = [{ ...buildBooking(), guestId: 1 }, {
    ...buildBooking(),
    guestId: 2,
  }] satisfies Parameters<typeof visibleBookings>[1];
  assert.deepEqual(
    placesIn(bookingList, await visibleBookings({ role: "clerk", id: 2 }, [...bookingList])),
    [0, 1],
  );
});
