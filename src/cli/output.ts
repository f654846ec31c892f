/** Prints to standard output. A reader that has gone, as after `| head`, is no error. */
export function print(text: string): void {
  const bytes = new TextEncoder().encode(text);
  try {
    for (let done = 0; done < bytes.length;) done += Deno.stdout.writeSync(bytes.subarray(done));
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function printLines(lines: string[]): void {
  print(`${lines.join("\n")}\n`);
}
