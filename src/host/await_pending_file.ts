/** In a child, waits for the text of a `PendingFile`. */
export function awaitPendingFile(path: string): string {
  const file = Deno.openSync(path);
  file.lockSync(false);
  file.close();
  const text = Deno.readTextFileSync(path);
  // An empty file means that the parent gave up or was killed, so nobody is waiting for this child.
  if (text === "") Deno.exit(1);
  return text;
}
