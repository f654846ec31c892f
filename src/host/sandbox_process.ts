// Starts the sandbox. It has no permission, whatever the tests were given, and ends with this process.

import { findDeno } from "./deno.ts";

const MOST_HEAP_MIB = 384;
/** Output that is no answer is dropped past this length, so that a flood fills no memory here. */
const LONGEST_LINE = 1 << 20;
const KEPT_ERROR_OUTPUT = 4000;
/** With these, Deno would ask another program for permissions, or write files for the child. */
const UNSET_VARIABLES =
  /^(DENO_(PERMISSION_BROKER|AUDIT|COVERAGE|V8_FLAGS|TRACE)|OTEL_|NODE_OPTIONS)/;

export class SandboxProcess {
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: ReadableStreamDefaultReader<string>;
  readonly #errorOutput: Promise<string>;
  #lines: string[] = [];
  #unfinished = "";

  /** `flags` say how imports resolve, and must grant nothing. */
  constructor(entry: string, flags: string[], cwd: string) {
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
      !UNSET_VARIABLES.test(name)
    );
    const limits = [
      "--no-prompt",
      "--cached-only",
      `--v8-flags=--max-old-space-size=${MOST_HEAP_MIB}`,
    ];
    this.#child = new Deno.Command(findDeno().path, {
      args: ["run", "--quiet", "--no-check", ...limits, ...flags, entry],
      cwd,
      clearEnv: true,
      env: {
        ...Object.fromEntries(inherited),
        NO_COLOR: "1",
        FORCE_COLOR: "",
        RUST_BACKTRACE: "0",
        DENO_NO_UPDATE_CHECK: "1",
      },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#output = this.#child.stdout.pipeThrough(new TextDecoderStream()).getReader();
    this.#errorOutput = lastTextOf(this.#child.stderr);
  }

  /** It does not wait, since the child answers while it reads. One that has ended takes no input. */
  send(line: string): void {
    this.#input.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
  }

  /** Returns undefined once the process has ended. */
  async nextLine(): Promise<string | undefined> {
    while (this.#lines.length === 0) {
      const { value, done } = await this.#output.read();
      if (done) return undefined;
      const lines = (this.#unfinished + value).split("\n");
      this.#unfinished = lines.pop()!.slice(0, LONGEST_LINE);
      this.#lines = lines.reverse();
    }
    return this.#lines.pop();
  }

  /** Ends it, and returns the last of what it wrote to standard error. */
  async stop(): Promise<string> {
    try {
      this.#child.kill("SIGKILL");
    } catch {
      // It has already ended.
    }
    await Promise.allSettled([this.#child.status, this.#input.close(), this.#output.cancel()]);
    return await this.#errorOutput;
  }
}

async function lastTextOf(stream: ReadableStream<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of stream) {
    text = (text + decoder.decode(chunk)).replace(/ {2,}/g, " ").slice(-KEPT_ERROR_OUTPUT);
  }
  return text;
}

export function processorCount(): number {
  return navigator.hardwareConcurrency;
}
