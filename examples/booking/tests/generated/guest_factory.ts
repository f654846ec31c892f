// Written by specproof generate. Checksum 968cfd69f92f44ff

import { sequence, type Store } from "./support.ts";

export interface Guest {
  name: string;
  email: string;
  age?: number;
}

const nextEmail = sequence("Guest.email", (n) => "ada" + n + "@example.com");

export function buildGuest(overrides: Partial<Guest> = {}): Guest {
  return {
    name: "name",
    email: overrides.email ?? nextEmail(),
    ...overrides,
  };
}

export async function createGuest(
  store: Store,
  overrides: Partial<Guest> = {},
): Promise<Guest & { id: number }> {
  return await store.insert("Guest", buildGuest(overrides));
}
