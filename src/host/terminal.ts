// The standard streams of this process. `--help` and `observe()` load this, so it imports nothing.

/** Writes everything, since one write may take only a part. */
export function writeAll(
  file: { writeSync(bytes: Uint8Array): number },
  content: string | Uint8Array,
): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let written = 0;
  while (written < bytes.length) written += file.writeSync(bytes.subarray(written));
}

/**
 * Prints to standard output. A reader that has gone, as after `| head`, is no error. Any other
 * failure ends the command here, since no document could carry it.
 */
export function print(text: string): void {
  try {
    writeAll(Deno.stdout, text);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return;
    printError(`error[io_error] Cannot write to standard output: ${(error as Error).message}.`);
    printError("  Free some space, or send it elsewhere.");
    Deno.exit(2);
  }
}

export function printLines(lines: string[]): void {
  print(`${lines.join("\n")}\n`);
}

/** Prints a line to standard error. A percent sign in it stays a percent sign. */
export function printError(text: string): void {
  console.error("%s", text);
}

/** Prints anything thrown to standard error, with its stack and its causes. */
export function printStack(error: unknown): void {
  console.error(error);
}

/** Prints through the console, so that a test runner shows the text beside the running test. */
export function printInTest(text: string): void {
  console.log(text);
}

/** Replaces the last line of standard error, if that is a terminal. Empty text clears the line. */
export function showStatusLine(text: string): void {
  if (Deno.stderr.isTerminal()) writeAll(Deno.stderr, `\r\x1b[K${text}`);
}

/** False when the user has set NO_COLOR. */
export function isColourAllowed(): boolean {
  return !Deno.noColor;
}

export function usesColour(stream: "stdout" | "stderr"): boolean {
  return isColourAllowed() && Deno[stream].isTerminal();
}
