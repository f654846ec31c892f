import { type DocumentHeader, documentHeader } from "../../diagnostics/document.ts";
import { type CommandEntry, COMMANDS, EXIT_SUCCESS, type Flag } from "../commands.ts";
import type { Invocation } from "../invocation.ts";

export interface Completions extends DocumentHeader<"completions"> {
  script: string;
}

/** For each shell, what builds the lines of its script. */
const SCRIPTS: Record<string, () => string[]> = {
  bash: bashScript,
  zsh: zshScript,
  fish: fishScript,
};

/** Lower-case words at the start of a usage line, such as `bash|zsh|fish`, are typed as they are. */
const LEADING_KEYWORDS = /^[a-z|]+/;

export function run(invocation: Invocation): number {
  const [shell] = invocation.operands;
  if (invocation.operands.length !== 1 || !Object.hasOwn(SCRIPTS, shell)) {
    invocation.failUsage("completions takes bash, zsh or fish.");
  }
  const lines = SCRIPTS[shell]();
  const result: Completions = { ...documentHeader("completions"), script: lines.join("\n") };
  invocation.show(result, () => lines);
  return EXIT_SUCCESS;
}

/** The fixed words that a command's first operand may be. */
function keywordsOf({ operands }: CommandEntry): string[] {
  const match = LEADING_KEYWORDS.exec(operands);
  return match ? match[0].split("|") : [];
}

/** The script matches `POSITION:COMMAND:PREVIOUS_WORD`, and offers the words of the first case. */
function bashScript(): string[] {
  const commands = Object.entries(COMMANDS);
  return [
    "_specproof() {",
    "  local words",
    '  case "$COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD-1]}" in',
    bashCase("1:*", Object.keys(COMMANDS)),
    ...commands.flatMap(([command, entry]) => bashCasesOfChoices(command, entry)),
    ...commands.map(([command, entry]) => bashCaseOfCommand(command, entry)),
    "  esac",
    '  COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))',
    "}",
    "complete -o default -F _specproof specproof",
  ];
}

function bashCasesOfChoices(command: string, { flags }: CommandEntry): string[] {
  return Object.entries(flags).flatMap(([name, { choices }]) =>
    choices ? [bashCase(`*:${command}:--${name}`, choices)] : []
  );
}

function bashCaseOfCommand(command: string, entry: CommandEntry): string {
  const flags = Object.keys(entry.flags).map((name) => `--${name}`);
  return bashCase(`*:${command}:*`, [...keywordsOf(entry), ...flags, "--help"]);
}

function bashCase(pattern: string, words: readonly string[]): string {
  return `    ${pattern}) words="${words.join(" ")}" ;;`;
}

function zshScript(): string[] {
  return ["autoload -U +X bashcompinit && bashcompinit", ...bashScript()];
}

function fishScript(): string[] {
  return Object.entries(COMMANDS).flatMap(([command, entry]) => {
    const afterCommand = `complete -c specproof -n "__fish_seen_subcommand_from ${command}"`;
    const flags = Object.entries(entry.flags).map(([name, flag]) => fishFlag(name, flag));
    return [
      `complete -c specproof -f -n __fish_use_subcommand -a ${command} -d "${entry.summary}"`,
      ...keywordsOf(entry).map((keyword) => `${afterCommand} -a ${keyword}`),
      ...flags.map((flag) => `${afterCommand} ${flag}`),
    ];
  });
}

/** To fish, `-r` means that a flag needs a value, and `-x` that the value is not a file either. */
function fishFlag(name: string, { placeholder, choices, help }: Flag): string {
  if (choices) return `-l ${name} -x -a "${choices.join(" ")}" -d "${help}"`;
  if (placeholder) return `-l ${name} -r -d "${help}"`;
  return `-l ${name} -d "${help}"`;
}
