// Written by specproof generate. Checksum a1ab8141bc8f55b2

import { createGuest } from "./guest_factory.ts";
import { createRoom } from "./room_factory.ts";
import type { Store } from "./support.ts";

export interface Booking {
  guestId: number;
  roomId: number;
  referrerId: number | null;
  arrival: string;
  departure: string;
  payment: "card" | "invoice";
  company?: string;
}

/** The samples are valid at this time, at which the tests fix the clock. */
export const NOW = new Date("2026-01-01T12:00:00.000Z");

export function buildBooking(overrides: Partial<Booking> = {}): Booking {
  return {
    guestId: 1,
    roomId: 1,
    referrerId: null,
    arrival: "2075-12-20",
    departure: "2075-12-21",
    payment: "card",
    ...overrides,
  };
}

export async function createBooking(
  store: Store,
  overrides: Partial<Booking> = {},
): Promise<Booking & { id: number }> {
  return await store.insert(
    "Booking",
    buildBooking({
      ...overrides,
      guestId: overrides.guestId ?? (await createGuest(store)).id,
      roomId: overrides.roomId ?? (await createRoom(store)).id,
    }),
  );
}
