import type { Progress } from "../covering/job.ts";
import { withSeparators } from "../diagnostics/text.ts";
import { interruptible } from "../host/signals.ts";
import { showStatusLine } from "../host/terminal.ts";
import type { JobOptions } from "../suggest/run_job.ts";

/** Runs a search that Ctrl-C can cut short, with one line of progress on a terminal. */
export async function withProgress<Result>(
  job: (options: JobOptions) => Promise<Result>,
): Promise<Result> {
  try {
    return await interruptible((signal) => job({ signal, onProgress: showProgress }));
  } finally {
    showStatusLine("");
  }
}

/** A search has no lower bound until its first suite is complete. */
function showProgress({ rows, lowerBound }: Progress): void {
  const size = `${withSeparators(rows)} rows`;
  if (lowerBound === undefined) {
    showStatusLine(`Building a first suite: ${size}`);
  } else {
    showStatusLine(`${size}, at least ${withSeparators(lowerBound)} needed. Ctrl-C takes these.`);
  }
}
