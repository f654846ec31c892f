import { type CommandEntry, COMMANDS } from "./commands.ts";

function table(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`);
}

export function mainHelp(): string[] {
  return [
    "SpecProof finds the inputs that your tests never tried.",
    "",
    "Usage: specproof COMMAND [OPTIONS]",
    "",
    "Commands:",
    ...table(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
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
    ...table(
      Object.entries(flags).map((
        [flag, { value, choices, help }],
      ) => [`--${flag} ${choices?.join("|") ?? value ?? ""}`.trim(), help]),
    ),
  ];
}
