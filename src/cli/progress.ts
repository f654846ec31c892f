import { withSeparators } from "../diagnostics/text.ts";
import { interruptible } from "../host/signals.ts";
import { showStatusLine } from "../host/terminal.ts";
import type { JobOptions } from "../suggest/run_job.ts";

/** Runs a search that Ctrl-C can cut short, with one line of progress on a terminal. */
export async function withProgress<Result>(
  job: (options: JobOptions) => Promise<Result>,
): Promise<Result> {
  try {
    return await interruptible((signal) =>
      job({
        signal,
        onProgress: ({ rows, lowerBound }) =>
          showStatusLine(
            lowerBound === undefined
              ? `Building a first suite: ${withSeparators(rows)} rows`
              : `${withSeparators(rows)} rows, at least ${
                withSeparators(lowerBound)
              } needed. Ctrl-C takes these.`,
          ),
      })
    );
  } finally {
    showStatusLine("");
  }
}
