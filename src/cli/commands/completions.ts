import { type DocumentHeader, documentHeader } from "../../diagnostics/document.ts";
import { COMMANDS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";

export interface Completions extends DocumentHeader<"completions"> {
  script: string;
}

const entries = Object.entries(COMMANDS);
const names = Object.keys(COMMANDS).join(" ");
const wordsOf = (
  { flags, operands }: typeof COMMANDS[string],
): string[] => [
  ...operands.match(/^[a-z|]+/)?.[0].split("|") ?? [],
  ...Object.keys(flags).map((flag) => `--${flag}`),
  "--help",
];
const choices = entries.flatMap(([name, { flags }]) =>
  Object.entries(flags).flatMap(([flag, { choices }]) =>
    choices ? [{ name, flag, words: choices.join(" ") }] : []
  )
);

const bash = (): string[] => [
  "_specproof() {",
  "  local words",
  '  case "$COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD-1]}" in',
  `    1:*) words="${names}" ;;`,
  ...choices.map(({ name, flag, words }) => `    *:${name}:--${flag}) words="${words}" ;;`),
  ...entries.map(([name, entry]) => `    *:${name}:*) words="${wordsOf(entry).join(" ")}" ;;`),
  "  esac",
  '  COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))',
  "}",
  "complete -o default -F _specproof specproof",
];

const SHELLS: Record<string, () => string[]> = {
  bash,
  zsh: () => ["autoload -U +X bashcompinit && bashcompinit", ...bash()],
  fish: () =>
    entries.flatMap(([name, entry]) => {
      const within = `complete -c specproof -n "__fish_seen_subcommand_from ${name}"`;
      return [
        `complete -c specproof -f -n __fish_use_subcommand -a ${name} -d "${entry.summary}"`,
        ...wordsOf(entry).filter((word) => !word.startsWith("-")).map((word) =>
          `${within} -a ${word}`
        ),
        ...Object.entries(entry.flags).map(([flag, { value, choices, help }]) =>
          `${within} -l ${flag}${
            choices ? ` -x -a "${choices.join(" ")}"` : value ? " -r" : ""
          } -d "${help}"`
        ),
      ];
    }),
};

export function run(invocation: Invocation): number {
  const shell = invocation.operands.join(" ");
  if (!Object.hasOwn(SHELLS, shell)) invocation.misuse("completions takes bash, zsh or fish.");
  const lines = SHELLS[shell]();
  invocation.show(
    { ...documentHeader("completions"), script: lines.join("\n") } satisfies Completions,
    () => lines,
  );
  return 0;
}
