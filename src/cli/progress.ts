import { grouped } from "../diagnostics/text.ts";
import { writeAll } from "../host/files.ts";
import type { DriveOptions } from "../suggest/drive.ts";
import { interruptible } from "./signals.ts";

/** Runs a search that Ctrl-C can cut short, with one line of progress on a terminal. */
export async function withProgress<Result>(
  job: (options: DriveOptions) => Promise<Result>,
): Promise<Result> {
  const show = (text: string): void =>
    void (Deno.stderr.isTerminal() && writeAll(Deno.stderr, `\r\x1b[K${text}`));
  try {
    return await interruptible((signal) =>
      job({
        signal,
        onProgress: ({ rows, lowerBound }) =>
          show(
            lowerBound === undefined
              ? `Building a first suite: ${grouped(rows)} rows`
              : `${grouped(rows)} rows, at least ${
                grouped(lowerBound)
              } needed. Ctrl-C takes these.`,
          ),
      })
    );
  } finally {
    show("");
  }
}
