/**
 * Prints to standard output. A reader that has gone, as after `| head`, is no error. Any other
 * failure ends the command here, since no document could carry it.
 */
export function print(text: string): void {
  const bytes = new TextEncoder().encode(text);
  try {
    for (let done = 0; done < bytes.length;) done += Deno.stdout.writeSync(bytes.subarray(done));
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return;
    console.error(`error[io_error] Cannot write to standard output: ${(error as Error).message}.`);
    console.error("  Free some space, or send it elsewhere.");
    Deno.exit(2);
  }
}

export function printLines(lines: string[]): void {
  print(`${lines.join("\n")}\n`);
}
