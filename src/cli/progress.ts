import { grouped } from "../diagnostics/text.ts";
import { interruptible } from "../host/signals.ts";
import { showStatusLine } from "../host/terminal.ts";
import type { DriveOptions } from "../suggest/drive.ts";

/** Runs a search that Ctrl-C can cut short, with one line of progress on a terminal. */
export async function withProgress<Result>(
  job: (options: DriveOptions) => Promise<Result>,
): Promise<Result> {
  try {
    return await interruptible((signal) =>
      job({
        signal,
        onProgress: ({ rows, lowerBound }) =>
          showStatusLine(
            lowerBound === undefined
              ? `Building a first suite: ${grouped(rows)} rows`
              : `${grouped(rows)} rows, at least ${
                grouped(lowerBound)
              } needed. Ctrl-C takes these.`,
          ),
      })
    );
  } finally {
    showStatusLine("");
  }
}
