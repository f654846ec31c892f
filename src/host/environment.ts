/** A variable's value. Returns undefined if it is unset or empty, or may not be read. */
export function environment(name: string): string | undefined {
  const { state } = Deno.permissions.querySync({ name: "env", variable: name });
  if (state !== "granted") return undefined;
  return Deno.env.get(name) || undefined;
}

/** True in a binary that `deno compile` made. Deno 1 lacks the flag, and runs us only as one. */
export function isCompiledBinary(): boolean {
  return Deno.build.standalone !== false;
}

export const EVERY_PERMISSION = ["read", "write", "net", "env", "sys", "run", "ffi", "import"];

/** True under -A, unless a deny flag takes something back. */
export function hasEveryPermission(): boolean {
  return EVERY_PERMISSION.every((name) => {
    const { state, partial } = Deno.permissions.querySync({ name } as Deno.PermissionDescriptor);
    return state === "granted" && !partial;
  });
}
