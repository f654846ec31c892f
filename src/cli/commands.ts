// The one table that parsing, help and completions share.

export interface Flag {
  help: string;
  /** The placeholder of its value. A flag without one is a switch. */
  value?: string;
  choices?: readonly string[];
  repeats?: true;
  /** It takes no default from deno.json, where its name stands for another command's flag. */
  isExplicit?: true;
}

export interface CommandEntry {
  summary: string;
  operands: string;
  flags: Record<string, Flag>;
  /** The `kind` of its JSON document, where that is not its name. */
  kind?: string;
}

const format = (...choices: string[]): Record<string, Flag> => ({
  format: { value: "FORMAT", choices, help: `Defaults to ${choices[0]}` },
});
const LOADING: Record<string, Flag> = {
  "load-timeout": { value: "SECONDS", help: "How long contracts may take to load. Defaults to 10" },
};
const LIMIT: Record<string, Flag> = {
  "max-rows": { value: "N", help: "The most rows for one target. Defaults to 10000" },
};
const PLANNING: Record<string, Flag> = {
  infer: {
    value: "MODULE",
    repeats: true,
    help: "Files, folders or globs to infer contracts for, under full-v1",
  },
  criterion: {
    value: "NAME",
    help: "input-basics-v1 (the default), pairwise-finite-v1, pairwise-partitions-v1 or full-v1",
  },
  ...LIMIT,
  ...LOADING,
};

const ENGINE: Record<string, Flag> = {
  effort: {
    value: "EFFORT",
    choices: ["fast", "default", "max"],
    help: "How hard to look for fewer rows",
  },
  seed: { value: "N", help: "Another number gives other rows. Defaults to 1" },
  ...LIMIT,
  ...LOADING,
};

const SAVED: Record<string, Flag> = {
  report: { value: "FILE", help: "The saved report. Defaults to .specproof/coverage.json" },
};

const REPORTING: Record<string, Flag> = {
  "fail-on-missing": { help: "Exit 1 when a planned input is missing" },
  "fail-under": { value: "PERCENT", help: "Exit 1 when less than this is exercised" },
  baseline: { value: "FILE", help: "Exit 1 on a gap that this file does not accept" },
  all: { help: "List every missing input" },
};

export const COMMANDS: Record<string, CommandEntry> = {
  check: {
    summary: "Find gaps, overlaps and contradictions in contracts",
    operands: "[CONTRACT…]",
    flags: { ...LOADING, ...format("human", "json") },
  },
  plan: {
    summary: "List the values and combinations that tests should pass",
    operands: "[CONTRACT…]",
    flags: { ...PLANNING, ...format("human", "json") },
  },
  test: {
    summary: "Run deno test, and report the inputs that it never passed",
    operands: "[CONTRACT…] [-- DENO_TEST_ARGS]",
    kind: "coverage",
    flags: {
      ...PLANNING,
      report: {
        value: "FILE",
        help: "Where the report goes. Defaults to .specproof/coverage.json",
      },
      ...REPORTING,
      watch: { help: "Run again whenever code changes" },
      ...format("human", "json"),
    },
  },
  suggest: {
    summary: "Propose the fewest calls that cover what a report lists as missing",
    operands: "[CONTRACT…]",
    kind: "suggestions",
    flags: {
      ...SAVED,
      ...ENGINE,
      ...format("human", "json"),
    },
  },
  cases: {
    summary: "Print a complete suite for a contract or a PICT model",
    operands: "MODEL",
    flags: {
      strength: { value: "N", help: "1 to 6, or all. Defaults to each group's own, else 2" },
      ...ENGINE,
      target: { value: "NAME", help: "The contract to use, in a file that has several" },
      "seed-rows": { value: "FILE", help: "Rows to keep, as TSV, CSV or JSON" },
      "new-only": { help: "Leave the kept rows out" },
      "coverage-only": { help: "Print only how much the kept rows cover" },
      "case-sensitive": { help: "PICT: tell upper from lower case" },
      separator: {
        value: "CHAR",
        help: "PICT: between values. Defaults to a comma; also tab or space",
      },
      "alias-separator": { value: "CHAR", help: "PICT: between a value's names. Defaults to |" },
      "negative-prefix": { value: "CHAR", help: "PICT: before an invalid value. Defaults to ~" },
      ...format("tsv", "csv", "json"),
    },
  },
  init: {
    summary: "Write a module's inferred contracts to a file that you can edit",
    operands: "MODULE",
    flags: format("human", "json"),
  },
  report: {
    summary: "Render a saved report, or merge several",
    operands: "[REPORT…]",
    kind: "coverage",
    flags: {
      ...SAVED,
      output: { value: "FILE", help: "Write here instead of printing" },
      ...REPORTING,
      ...format("human", "json", "html", "markdown", "github"),
    },
  },
  baseline: {
    summary: "Accept a report's gaps, so that only new ones fail",
    operands: "[REPORT…]",
    flags: {
      ...SAVED,
      baseline: { value: "FILE", help: "Defaults to specproof-baseline.json" },
      ...format("human", "json"),
    },
  },
  trace: {
    summary: "Tie requirements to fixtures, code and contracts",
    operands: "init|gate|status|inspect|scaffold|generate|sync|test [SUBJECT…]",
    flags: {
      to: {
        value: "FILE",
        help: "scaffold: create this file instead of printing",
        isExplicit: true,
      },
      editorial: {
        value: "ID",
        repeats: true,
        help: "sync: accept new words that keep their revision",
      },
      ci: { help: "test: also run the suites that are reserved for CI" },
      ...format("human", "json"),
    },
  },
  generate: {
    summary: "Write tests from rules, records, state machines and policies",
    operands: "[CONTRACT…] [-- DENO_TEST_ARGS]",
    kind: "generation",
    flags: {
      to: { value: "DIR", help: "Where the tests go. Defaults to tests/generated" },
      check: { help: "Write nothing, and exit 1 when a file is out of date" },
      verify: { help: "Check, then run the tests. Only those of unwritten targets may fail" },
      skeletons: { help: "Create the modules that do not exist, with functions that throw" },
      ...ENGINE,
      ...format("human", "json"),
    },
  },
  explain: {
    summary: "Say what a diagnostic code means",
    operands: "[CODE]",
    kind: "explanation",
    flags: format("human", "json"),
  },
  completions: {
    summary: "Print a shell's completion script",
    operands: "bash|zsh|fish",
    flags: format("human", "json"),
  },
  skills: {
    summary: "Copy the agent skills into a folder",
    operands: "export",
    kind: "skills_export",
    flags: {
      to: { value: "DIR", help: "Such as .agents/skills", isExplicit: true },
      ...format("human", "json"),
    },
  },
};

export function commandNamed(name: string): CommandEntry | undefined {
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}
