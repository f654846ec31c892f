// Which of the project's code a child process can run, judged by its command line. It is asked only
// about a child that could not be observed.

import { basename, resolve } from "node:path";
import { isReadableFile, readSource, statOf } from "../../host/files.ts";
import { CODE_FILE, pathOf, urlOf } from "../../host/paths.ts";
import type { ChildCommand } from "./protocol.ts";

/** The URLs of the scripts that it runs, or "any" where the command line does not say. */
export type ChildScripts = string[] | "any";

const RUNTIMES = ["deno", "node", "nodejs", "bun", "tsx", "ts-node"];
const SHELLS = ["sh", "bash", "zsh", "dash", "fish", "ksh", "cmd", "powershell", "pwsh"];
/** Programs that run the command which follows their own options. */
const WRAPPERS = ["env", "timeout", "nice", "nohup", "setsid", "stdbuf", "sudo", "time", "xargs"];
/** Programs that run commands from a file of the project, or from a package. */
const TASK_RUNNERS = ["npm", "npx", "pnpm", "pnpx", "yarn", "bunx", "make", "just"];

/** With one of these as its first argument, a runtime or a task runner runs nothing of the project. */
const RUNS_NOTHING =
  /^(-v|-V|--version|-h|--help|help|fmt|lint|check|info|doc|cache|types|compile|bundle|coverage|completions|view|ls|config)$/;
const INLINE_CODE_FLAGS = ["eval", "-e", "--eval", "-p", "--print"];
/** Inline code that has none of these words can load no module, and start no program. */
const LOADING_WORD = /import|require|Worker|Command|spawn|eval|Function/;
const SHELL_WORD = /[^\s"'`;&|()<>]+/g;
const LARGEST_SHELL_SCRIPT = 1 << 20;

export function scriptsOfChild({ program, args, folders }: ChildCommand): ChildScripts {
  const cwd = resolve(...folders.map((folder) => pathOf(folder) ?? folder));
  return scriptsOfCommand([pathOf(program) ?? program, ...args], cwd, new Set());
}

/** `opened` has the shell scripts that have been read, so that one which names itself ends. */
function scriptsOfCommand(words: string[], cwd: string, opened: Set<string>): ChildScripts {
  const [program, ...args] = words;
  const name = programName(program);
  if (RUNTIMES.includes(name)) return scriptsOfRuntime(args, cwd);
  if (TASK_RUNNERS.includes(name)) return RUNS_NOTHING.test(args[0] ?? "") ? [] : "any";
  if (SHELLS.includes(name) || WRAPPERS.includes(name)) {
    // A shell without arguments takes its commands from standard input.
    if (args.length === 0) return SHELLS.includes(name) ? "any" : [];
    return scriptsOfShellText(args.join(" "), cwd, opened);
  }
  return scriptsOfFile(resolve(cwd, program), cwd, opened);
}

function programName(program: string): string {
  return basename(program).toLowerCase().replace(/\.(exe|cmd|bat)$/, "");
}

function scriptsOfRuntime(args: string[], cwd: string): ChildScripts {
  const firstWord = args.find((arg) => !["-q", "--quiet"].includes(arg)) ?? "";
  if (RUNS_NOTHING.test(firstWord)) return [];
  if (args.some((arg) => INLINE_CODE_FLAGS.includes(arg)) && !args.some(namesCodeFile)) {
    return LOADING_WORD.test(args.join(" ")) ? "any" : [];
  }
  const paths = args.filter(namesCodeFile).map((arg) => {
    const withoutFlag = arg.replace(/^--[\w-]+=/, "");
    return pathOf(withoutFlag) ?? resolve(cwd, withoutFlag);
  });
  const areKnown = firstWord !== "task" && paths.length > 0 && paths.every(isReadableFile);
  return areKnown ? paths.map(urlOf) : "any";
}

function namesCodeFile(arg: string): boolean {
  return CODE_FILE.test(arg);
}

/** Any word of a shell's text may be a program, with the rest of its command as the arguments. */
function scriptsOfShellText(text: string, cwd: string, opened: Set<string>): ChildScripts {
  const scripts: string[] = [];
  for (const command of text.replace(/^\s*#.*/gm, "").replaceAll("\\\n", " ").split(/[\n;&|]/)) {
    const words = command.match(SHELL_WORD) ?? [];
    // A program that a variable names could be any program.
    if (words.find((word) => !/^(-.*|exec)$/.test(word))?.startsWith("$")) return "any";
    for (const [position, word] of words.entries()) {
      const name = programName(word);
      const isRunner = RUNTIMES.includes(name) || TASK_RUNNERS.includes(name);
      const found = isRunner
        ? scriptsOfCommand(words.slice(position), cwd, opened)
        : scriptsOfFile(resolve(cwd, word), cwd, opened);
      if (found === "any") return "any";
      scripts.push(...found);
    }
  }
  return scripts;
}

/** A file can be run as a program if it is a shell script, or has a `#!` line. */
function scriptsOfFile(path: string, cwd: string, opened: Set<string>): ChildScripts {
  if (opened.has(path) || !isReadableFile(path)) return [];
  if (statOf(path)!.size > LARGEST_SHELL_SCRIPT) return [];
  opened.add(path);
  const text = readSource(path);
  const interpreters = (/^#!.*/.exec(text)?.[0].match(SHELL_WORD) ?? []).map(programName);
  if (interpreters.some((name) => RUNTIMES.includes(name))) return [urlOf(path)];
  const isShellScript = interpreters.some((name) => SHELLS.includes(name)) ||
    /\.(sh|bash|cmd|bat|ps1)$/.test(path);
  return isShellScript ? scriptsOfShellText(text, cwd, opened) : [];
}
