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
