// Reads and prints the lock, which holds what `sync` last saved as reviewed.

import { join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { compareText } from "../diagnostics/text.ts";
import { readText, statOf } from "../host/files.ts";
import { parseLocatedJson } from "../host/jsonc.ts";
import { conflictSides } from "../host/merge_conflicts.ts";
import { emptyLock, type Lock, type Reviewed, type TraceGraph } from "./graph.ts";
import { problem } from "./problems.ts";

const SECTIONS = ["fingerprints", "texts", "links", "retired"] as const;
const JSON_STRING = /"(?:[^"\\\n]|\\.)*"/.source;
/** The braces that close the last section and the file. A text that was cut off lacks them. */
const END_OF_LOCK = /\}\s*\}\s*$/;
/** An entry, or the start of a section. */
const LOCK_LINE = new RegExp(`(${JSON_STRING})\\s*:\\s*(${JSON_STRING}|\\{)`, "g");

type Section = typeof SECTIONS[number];
type LockEntry = [section: Section, key: string, value: string];

/** Before the first `sync` there is no lock. From a damaged one, every entry that is whole is kept. */
export function readLock(graph: TraceGraph): void {
  const path = graph.profile.lock;
  if (!statOf(join(graph.root, path))) return;
  const text = readText(join(graph.root, path));
  const version = Number(/"schema_version"\s*:\s*(\d+)/.exec(text)?.[1]);
  // The commands that repair would overwrite what they cannot read.
  if (version > 1) fail("unsupported_version", `${path} is of schema ${version}.`, { path });
  const sides = conflictSides(text);
  const soundEntries = sides ? undefined : entriesOfSoundLock(text, path);
  if (soundEntries) {
    graph.lock = lockOf(soundEntries);
    graph.lock.hasLinks = /"links"\s*:\s*\{/.test(text);
    return;
  }
  graph.lock = lockOf((sides ?? [text]).flatMap(salvageEntries));
  graph.lock.damage = sides?.every((side) => END_OF_LOCK.test(side)) ? "conflict" : "loss";
  const message = sides ? `${path} has a merge conflict.` : `${path} is damaged.`;
  graph.problems.push(problem("invalid_registry", message, { path, line: 1 }));
}

function entriesOfSoundLock(text: string, path: string): LockEntry[] | undefined {
  let value: unknown;
  try {
    // The slower parser is needed only where somebody has added a comment.
    value = /^\s*\/[/*]/m.test(text) ? parseLocatedJson(text, path).value : JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!isObject(value) || !isObject(value.fingerprints) || !isObject(value.texts)) return undefined;
  return SECTIONS.flatMap((section) =>
    Object.entries(Object(value[section]))
      .map(([key, entry]): LockEntry => [section, key, `${entry}`])
  );
}

function salvageEntries(text: string): LockEntry[] {
  const entries: LockEntry[] = [];
  let section: Section | undefined;
  for (const [, key, value] of text.matchAll(LOCK_LINE)) {
    if (value === "{") section = SECTIONS.find((name) => key === `"${name}"`);
    else if (section) {
      try {
        entries.push([section, JSON.parse(key), JSON.parse(value)]);
      } catch {
        // An entry with a broken escape is lost, as one that was cut off is.
      }
    }
  }
  return entries;
}

/** Where the two sides of a conflict differ, the higher revision counts. At one revision, either text does. */
function lockOf(entries: LockEntry[]): Lock {
  const lock = emptyLock();
  for (const [section, key, text] of entries) {
    if (section === "fingerprints") {
      lock.fingerprints.set(key, text);
      continue;
    }
    const [, id = key, revisionText = 1] = /^(.*)@(\d+)$/.exec(key) ?? [];
    const revision = Number(revisionText);
    const known = lock[section].get(id);
    if (known?.revision === revision) known.rivalText = text;
    else if (!known || known.revision < revision) lock[section].set(id, { revision, text });
  }
  return lock;
}

/** The entries of each section, by the keys that the file has. */
export function entriesOfLock(lock: Lock): Record<Section, Map<string, string>> {
  const byName = (reviewed: Map<string, Reviewed>): Map<string, string> =>
    new Map([...reviewed].map(([id, { revision, text }]) => [`${id}@${revision}`, text]));
  return {
    fingerprints: lock.fingerprints,
    texts: byName(lock.texts),
    links: byName(lock.links),
    retired: byName(lock.retired),
  };
}

/** git merges changes to two entries only if a line lies between them, so each has a blank one. */
export function lockText(lock: Lock): string {
  const sections = Object.entries(entriesOfLock(lock)).map(([section, entries]) => {
    const lines = [...entries].sort(([a], [b]) => compareText(a, b))
      .map(([key, value]) => `    ${JSON.stringify(key)}: ${JSON.stringify(value)}`);
    return `  "${section}": ${lines.length > 0 ? `{\n${lines.join(",\n\n")}\n  }` : "{}"}`;
  });
  return `{\n  "schema_version": 1,\n${sections.join(",\n")}\n}\n`;
}
