import { type CommandEntry, COMMANDS, type Flag } from "./commands.ts";

export function mainHelp(): string[] {
  return [
    "SpecProof finds the inputs that your tests never tried.",
    "",
    "Usage: specproof COMMAND [OPTIONS]",
    "",
    "Commands:",
    ...twoColumns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
    "",
    "specproof COMMAND --help lists a command's options, and --version prints the release.",
    "Exit status: 0 success; 1 findings, failed tests or a missed gate; 2 bad usage, configuration",
    "or I/O, or incomplete collection.",
  ];
}

export function commandHelp(name: string, { summary, operands, flags }: CommandEntry): string[] {
  return [
    `${summary}.`,
    "",
    `Usage: specproof ${name} [OPTIONS] ${operands}`,
    "",
    "Options:",
    ...twoColumns(Object.entries(flags).map(flagRow)),
  ];
}

type Row = [term: string, description: string];

function flagRow([name, { placeholder, choices, help }]: [string, Flag]): Row {
  const value = choices ? choices.join("|") : placeholder;
  return [value ? `--${name} ${value}` : `--${name}`, help];
}

function twoColumns(rows: Row[]): string[] {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, description]) => `  ${term.padEnd(width)}  ${description}`);
}
