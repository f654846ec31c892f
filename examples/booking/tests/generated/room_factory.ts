// Written by specproof generate. Checksum 022c0def9d13a45b

import { sequence, type Store } from "./support.ts";

export interface Room {
  floor: number;
  door: string;
  kind: "single" | "double" | "suite";
  beds: number;
}

const nextDoor = sequence("Room.door", (n) => "A" + String(n).padStart(2, "0"), 99);

export function buildRoom(overrides: Partial<Room> = {}): Room {
  return {
    floor: 1,
    door: overrides.door ?? nextDoor(),
    kind: "single",
    beds: 1,
    ...overrides,
  };
}

export async function createRoom(
  store: Store,
  overrides: Partial<Room> = {},
): Promise<Room & { id: number }> {
  return await store.insert("Room", buildRoom(overrides));
}
