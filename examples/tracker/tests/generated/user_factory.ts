// Written by specproof generate. Checksum 1756409e45bee207

import { hashPassword } from "../../db.ts";
import { sequence, type Store } from "./support.ts";

export interface User {
  email: string;
  password: string;
  role?: "member" | "viewer" | "admin";
}

const nextEmail = sequence("User.email", (n) => "ada" + n + "@example.com");

export function buildUser(overrides: Partial<User> = {}): User {
  return {
    email: overrides.email ?? nextEmail(),
    password: "password",
    ...overrides,
  };
}

export async function createUser(
  store: Store,
  overrides: Partial<User> = {},
): Promise<User & { id: number }> {
  const given = { role: "member" as User["role"], ...buildUser(overrides) };
  const stored = {
    ...given,
    password: undefined,
    passwordHash: await hashPassword(given["password"]!),
  };
  return { ...given, ...await store.insert<{ id: number }>("User", stored) };
}
