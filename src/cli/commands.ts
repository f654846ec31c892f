// What the command line offers: its commands, their flags and the exit statuses. Parsing, help and
// completions all read this. It imports nothing, so that `--help` starts quickly.

export const EXIT_SUCCESS = 0;
/** Findings, failed tests or a missed gate. */
export const EXIT_FINDINGS = 1;
/** Bad usage, configuration or I/O, or incomplete collection. */
export const EXIT_ERROR = 2;

export interface Flag {
  help: string;
  /** What help calls its value, such as `FILE`. A flag without one is a switch. */
  placeholder?: string;
  /** The only values that it takes. */
  choices?: readonly string[];
  /** It may be given several times, and every value counts. */
  repeats?: true;
  /** It takes no default from deno.json, where its name stands for another command's flag. */
  isCommandLineOnly?: true;
}

export interface CommandEntry {
  summary: string;
  /** The operands, as the usage line shows them. */
  operands: string;
  /** It hands what follows `--` to the test runner. */
  takesRunnerArgs?: true;
  flags: Record<string, Flag>;
  /** The `kind` of its JSON document, where that is not its name. */
  kind?: string;
}

/** Every command has `--format`. The first choice is its default. */
function formatFlag(...choices: string[]): Record<string, Flag> {
  return { format: { placeholder: "FORMAT", choices, help: `Defaults to ${choices[0]}` } };
}

const LOADING_FLAGS: Record<string, Flag> = {
  "load-timeout": {
    placeholder: "SECONDS",
    help: "How long contracts may take to load. Defaults to 10",
  },
};

const ROW_LIMIT_FLAGS: Record<string, Flag> = {
  "max-rows": { placeholder: "N", help: "The most rows for one target. Defaults to 10000" },
};

const PLANNING_FLAGS: Record<string, Flag> = {
  infer: {
    placeholder: "MODULE",
    repeats: true,
    help: "Files, folders or globs to infer contracts for, under full-v1",
  },
  exclude: { placeholder: "GLOB", repeats: true, help: "Files, folders or targets to leave out" },
  criterion: {
    placeholder: "NAME",
    help: "input-basics-v1 (the default), pairwise-finite-v1, pairwise-partitions-v1 or full-v1",
  },
  ...ROW_LIMIT_FLAGS,
  ...LOADING_FLAGS,
};

const SEARCH_FLAGS: Record<string, Flag> = {
  effort: {
    placeholder: "EFFORT",
    choices: ["fast", "default", "max"],
    help: "How hard to look for fewer rows",
  },
  seed: { placeholder: "N", help: "Another number gives other rows. Defaults to 1" },
  ...ROW_LIMIT_FLAGS,
  ...LOADING_FLAGS,
};

const SAVED_REPORT_FLAGS: Record<string, Flag> = {
  report: { placeholder: "FILE", help: "The saved report. Defaults to .specproof/coverage.json" },
};

const RUNNER_FLAGS: Record<string, Flag> = {
  runner: {
    placeholder: "RUNNER",
    choices: ["deno", "vitest", "jest", "node"],
    help: "Defaults to the project's own",
  },
};

const WRITTEN_REPORT_FLAGS: Record<string, Flag> = {
  report: {
    placeholder: "FILE",
    help: "Where the report goes. Defaults to .specproof/coverage.json",
  },
};

const REPORTING_FLAGS: Record<string, Flag> = {
  "fail-on-missing": { help: "Exit 1 when a planned input is missing" },
  "fail-under": { placeholder: "PERCENT", help: "Exit 1 when less than this is exercised" },
  baseline: { placeholder: "FILE", help: "Exit 1 on a gap that this file does not accept" },
  since: {
    placeholder: "REF",
    help: "Exit 1 on a gap in code that changed since this git revision",
  },
  all: { help: "List every missing input" },
};

export const COMMANDS: Record<string, CommandEntry> = {
  check: {
    summary: "Find gaps, overlaps and contradictions in contracts",
    operands: "[CONTRACT…]",
    flags: { ...LOADING_FLAGS, ...formatFlag("human", "json") },
  },
  plan: {
    summary: "List the values and combinations that tests should pass",
    operands: "[CONTRACT…]",
    flags: { ...PLANNING_FLAGS, ...formatFlag("human", "json") },
  },
  test: {
    summary: "Run the tests, and report the inputs that they never passed",
    operands: "[CONTRACT…] [-- RUNNER_ARGS]",
    takesRunnerArgs: true,
    kind: "coverage",
    flags: {
      ...PLANNING_FLAGS,
      ...RUNNER_FLAGS,
      ...WRITTEN_REPORT_FLAGS,
      ...REPORTING_FLAGS,
      watch: { help: "Run again whenever code changes" },
      ...formatFlag("human", "json"),
    },
  },
  try: {
    summary: "Run the tests, then make the calls that they lack, and show those that go wrong",
    operands: "[CONTRACT…] [-- RUNNER_ARGS]",
    takesRunnerArgs: true,
    kind: "trial",
    flags: {
      ...PLANNING_FLAGS,
      ...RUNNER_FLAGS,
      ...WRITTEN_REPORT_FLAGS,
      against: {
        placeholder: "REF",
        help: "Show the calls that end otherwise at this git revision",
      },
      since: { placeholder: "REF", help: "Try only the code that changed since this git revision" },
      to: {
        placeholder: "DIR",
        help: "Write the findings there, as tests that fail",
        isCommandLineOnly: true,
      },
      baseline: {
        placeholder: "FILE",
        help: "Its accepted findings are left out. Defaults to specproof-baseline.json",
      },
      seed: { placeholder: "N", help: "Another number gives other calls. Defaults to 1" },
      all: { help: "List all that was not tried. With --against, try unchanged targets too" },
      ...formatFlag("human", "json", "markdown"),
    },
  },
  suggest: {
    summary: "Propose calls that cover what a report lists as missing",
    operands: "[CONTRACT…]",
    kind: "suggestions",
    flags: {
      ...SAVED_REPORT_FLAGS,
      to: {
        placeholder: "DIR",
        help: "Write the calls there, as tests that still fail",
        isCommandLineOnly: true,
      },
      ...RUNNER_FLAGS,
      all: { help: "List every call of the inferred targets" },
      ...SEARCH_FLAGS,
      ...formatFlag("human", "json"),
    },
  },
  cases: {
    summary: "Print a complete suite for a contract or a PICT model",
    operands: "MODEL",
    flags: {
      strength: { placeholder: "N", help: "1 to 6, or all. Defaults to each group's own, else 2" },
      ...SEARCH_FLAGS,
      target: { placeholder: "NAME", help: "The contract to use, in a file that has several" },
      "seed-rows": { placeholder: "FILE", help: "Rows to keep, as TSV, CSV or JSON" },
      "new-only": { help: "Leave the kept rows out" },
      "coverage-only": { help: "Print only how much the kept rows cover" },
      "case-sensitive": { help: "PICT: tell upper from lower case" },
      separator: {
        placeholder: "CHAR",
        help: "PICT: between values. Defaults to a comma; also tab or space",
      },
      "alias-separator": {
        placeholder: "CHAR",
        help: "PICT: between a value's names. Defaults to |",
      },
      "negative-prefix": {
        placeholder: "CHAR",
        help: "PICT: before an invalid value. Defaults to ~",
      },
      ...formatFlag("tsv", "csv", "json"),
    },
  },
  init: {
    summary: "Write a module's inferred contracts to a file that you can edit",
    operands: "MODULE",
    flags: formatFlag("human", "json"),
  },
  report: {
    summary: "Render a saved report, or merge several",
    operands: "[REPORT…]",
    kind: "coverage",
    flags: {
      ...SAVED_REPORT_FLAGS,
      output: { placeholder: "FILE", help: "Write here instead of printing" },
      ...REPORTING_FLAGS,
      ...formatFlag("human", "json", "html", "markdown", "github"),
    },
  },
  baseline: {
    summary: "Accept a report's gaps, so that only new ones fail",
    operands: "[REPORT…]",
    flags: {
      ...SAVED_REPORT_FLAGS,
      baseline: { placeholder: "FILE", help: "Defaults to specproof-baseline.json" },
      accept: {
        placeholder: "TARGET_OR_ID",
        help: "Accept just this target, input, gap or finding, for good",
        isCommandLineOnly: true,
      },
      because: { placeholder: "TEXT", help: "Why. The baseline keeps it", isCommandLineOnly: true },
      ...formatFlag("human", "json"),
    },
  },
  trace: {
    summary: "Tie requirements to fixtures, code and contracts",
    operands: "init|gate|status|inspect|scaffold|generate|sync|test [SUBJECT…]",
    flags: {
      to: {
        placeholder: "FILE",
        help: "scaffold: create this file instead of printing",
        isCommandLineOnly: true,
      },
      editorial: {
        placeholder: "ID",
        repeats: true,
        help: "sync: accept new words that keep their revision",
      },
      "named-tests": {
        help: "init: let existing tests claim obligations by their names",
        isCommandLineOnly: true,
      },
      report: { placeholder: "FILE", help: "status: the saved report of specproof test" },
      ci: { help: "test: also run the suites that are reserved for CI" },
      ...formatFlag("human", "json"),
    },
  },
  generate: {
    summary: "Write tests from rules, records, state machines and policies",
    operands: "[CONTRACT…] [-- RUNNER_ARGS]",
    takesRunnerArgs: true,
    kind: "generation",
    flags: {
      to: { placeholder: "DIR", help: "Where the tests go. Defaults to tests/generated" },
      check: { help: "Write nothing, and exit 1 when a file is out of date" },
      verify: { help: "Check, then run the tests. Only those of unwritten targets may fail" },
      ...RUNNER_FLAGS,
      skeletons: { help: "Create the modules that do not exist, with functions that throw" },
      ...SEARCH_FLAGS,
      ...formatFlag("human", "json"),
    },
  },
  explain: {
    summary: "Say what a diagnostic code means",
    operands: "[CODE]",
    kind: "explanation",
    flags: formatFlag("human", "json"),
  },
  completions: {
    summary: "Print a shell's completion script",
    operands: "bash|zsh|fish",
    flags: formatFlag("human", "json"),
  },
  skills: {
    summary: "Copy the agent skills into a folder",
    operands: "export",
    kind: "skills_export",
    flags: {
      to: { placeholder: "DIR", help: "Such as .agents/skills", isCommandLineOnly: true },
      ...formatFlag("human", "json"),
    },
  },
};

export function commandNamed(name: string): CommandEntry | undefined {
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}
