// The instrumenter's child process. It reads modules from standard input, and prints them probed.
// Its bundle is named after its code, so the command can tell when a cached result is out of date.

import { Buffer } from "node:buffer";
import { compileContract } from "../../contract/compile.ts";
import type { ContractForm } from "../../contract/form.ts";
import { readStandardInput, writeToParent } from "../../host/inside_child.ts";
import type { TargetMatch } from "../../instrument/match_targets.ts";
import { instrument } from "../../instrument/probes.ts";
import {
  lengthsOf,
  mapOfProbedText,
  mapWithoutProbes,
  type SourceMap,
} from "../../instrument/source_map.ts";
import { INLINE_MAP_START } from "./protocol.ts";

/** A module as JavaScript, the way that the runner will load it. */
export interface PlainModule {
  code: string;
  /** The text of its source map, if it has one. */
  map?: string;
  /** True when a transpiler made the map, which is then no part of `code`. */
  isTranspiled: boolean;
}

export interface InstrumentRequest extends PlainModule {
  url: string;
  contracts: ContractForm[];
  /** True when `code` is the module as it is written, which a runner will transform with its probes. */
  isAsWritten?: boolean;
}

export interface ProbedModule {
  plainCode: string;
  /** It ends with a source map, where one is needed. */
  probedCode: string;
  /** Where text went into the plain code, in ascending order. */
  splices: [offset: number, length: number][];
  /** One for each contract, in the same order. */
  matches: TargetMatch[];
  hasModuleSyntax: boolean;
  /** For a module as it is written, the text of the source map that leads back to it. */
  map?: string;
}

const requests = await readStandardInput<InstrumentRequest[]>();
writeToParent(
  JSON.stringify(
    requests.map((request) => request.isAsWritten ? probeAsWritten(request) : probeModule(request)),
  ),
);

function probeAsWritten({ url, code, contracts }: InstrumentRequest): ProbedModule {
  const { text, splices, matches, hasModuleSyntax } = instrument(
    url,
    code,
    contracts.map(compileContract),
    "before transform",
  );
  const map = JSON.stringify(mapWithoutProbes(code, splices, url));
  return {
    plainCode: code,
    probedCode: text,
    splices: lengthsOf(splices),
    matches,
    hasModuleSyntax,
    map,
  };
}

function probeModule(request: InstrumentRequest): ProbedModule {
  const { code, contracts } = request;
  const result = instrument("module.js", code, contracts.map(compileContract));
  // Deno drops the byte order mark of an ES module, and counts that of CommonJS as a column.
  if (result.hasModuleSyntax && code.startsWith("\uFEFF")) {
    return probeModule({ ...request, code: code.slice(1) });
  }
  // An empty source is the module's own URL, under whichever query or link it was imported. Deno
  // does not take one for CommonJS, which has only one URL anyway.
  const ownSource = result.hasModuleSyntax ? "" : request.url;
  const plainMap = readMap(request, ownSource);
  const map = mapOfProbedText(code, result.splices, plainMap ?? ownSource) ?? plainMap;
  const encodedMap = map && Buffer.from(JSON.stringify(map)).toString("base64");
  return {
    plainCode: code,
    probedCode: encodedMap ? `${result.text}\n${INLINE_MAP_START}${encodedMap}` : result.text,
    splices: lengthsOf(result.splices),
    matches: result.matches,
    hasModuleSyntax: result.hasModuleSyntax,
  };
}

function readMap({ map, isTranspiled }: PlainModule, ownSource: string): SourceMap | undefined {
  if (map === undefined) return undefined;
  let parsed: SourceMap;
  try {
    parsed = JSON.parse(map);
  } catch {
    // The runner ignores a broken map too.
    return undefined;
  }
  if (typeof parsed?.mappings !== "string") return undefined;
  return isTranspiled ? { ...parsed, sources: [ownSource], sourcesContent: undefined } : parsed;
}
