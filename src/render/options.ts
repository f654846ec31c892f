/** Options of {@linkcode renderReport}. */
export interface RenderOptions {
  /** Lists every row, where the format would cut long lists. */
  all?: boolean;
  /** Colours the `human` format. */
  colour?: boolean;
  /** The files that have changed since the run, from `changedSources`. */
  changed?: string[];
  /** The gaps that a baseline accepts. */
  accepted?: ReadonlySet<string>;
  /** More HTML for the end of the page, such as the requirements of `traceHtml`. It is not escaped. */
  appendix?: string;
}
