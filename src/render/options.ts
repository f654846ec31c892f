import type { Source } from "../diagnostics/error.ts";
import type { GateResult } from "../evidence/gate.ts";
import type { TrialFinding } from "../evidence/trial_report.ts";

/** Options of {@linkcode renderReport}. */
export interface RenderOptions {
  /** Lists every row, where the format would cut long lists. */
  all?: boolean;
  /** Colours the `human` format. */
  colour?: boolean;
  /** The files that have changed since the run, from `changedSources`. */
  changed?: string[];
  /** What `gate` made of the report. It comes first, and the gaps that are not new become a count. */
  verdict?: GateResult;
  /** Gaps to show as accepted, where there is no `verdict`. */
  accepted?: ReadonlySet<string>;
  /** Findings of `tryCalls`, which come before the gaps. */
  findings?: TrialFinding[];
  /** For `html`, gives the text of the line behind a gap. */
  sourceLine?(source: Source): string | undefined;
  /** For `github`, the path from the top of the repository to the project root. */
  projectPath?: string;
  /** More HTML for the end of the page, such as the requirements of `traceHtml`. It is not escaped. */
  appendix?: string;
}
