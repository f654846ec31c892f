// The step of a run that turns recorded calls into samples which a report may hold.

import type { CompiledContract } from "../../contract/compiled.ts";
import { startOf } from "../../contract/inferred/argument_paths.ts";
import {
  allPartsOf,
  type CallSample,
  type CallValue,
  hasKind,
  mapParts,
  ODDNESS_OF_FAILURE,
  OPAQUE,
  partAt,
  withPartAt,
} from "../../contract/inferred/call_value.ts";
import type { Parameter } from "../../contract/signature.ts";
import { readFirstHit } from "../../evidence/evidence.ts";
import { bestSamples } from "../../evidence/samples.ts";
import { displayPath, pathOf } from "../../host/paths.ts";
import { WholeCalls } from "../../plan/sampled/whole_calls.ts";
import type { RecordedCall } from "../../plan/tally.ts";
import { frameUrls } from "../gather_evidence.ts";
import type { TargetModules, TestFileResult } from "../runner.ts";
import { SourceFiles, type WrittenValues } from "../written_values.ts";
import { withoutUnwritten } from "./unwritten.ts";

/** The frames of the assertions, in every common library, that expect a call to fail. */
const EXPECTS_FAILURE =
  /^\s+at (async )?(\S+\.)?(assertThrows|assertRejects|throws|rejects|toThrow\w*|getActual|waitForActual) /m;

/** What each thing that makes a call less ordinary adds to its oddness. */
const ODDNESS = { expectsFailure: ODDNESS_OF_FAILURE, indirect: 3, repair: 2, edgeValue: 2 };
const SIZE_OF_PART = 8;
const SIZE_PER_ODDNESS = 70;
const MOST_ODDNESS_OF_SIZE = 3;

/** By target, its best samples. */
export function collectSamples(
  modules: TargetModules,
  testFiles: TestFileResult[],
  root: string,
  most: number,
): Map<string, CallSample[]> {
  const targets = new Map(
    [...modules].flatMap(([path, contracts]) =>
      contracts.map((contract) => [contract.id, { path, contract }] as const)
    ),
  );
  const sources = new SourceFiles(root);
  const samples = new Map<string, CallSample[]>();
  for (const file of testFiles) {
    const testPath = pathOf(file.url);
    if (!testPath) continue;
    const helpers = file.loaded.map((url) => pathOf(url)!).filter((path) => !modules.has(path));
    const urlOfFrame = frameUrls(file);
    const pathOfFrame = (url: string): string => pathOf(urlOfFrame(url)) ?? url;
    for (const [id, tally] of file.tallies) {
      const { path, contract } = targets.get(id)!;
      if (!tally.samples?.length) continue;
      sources.turnTo(testPath);
      const reader = new SampleReader(
        contract,
        { url: file.url, pathOfFrame },
        sources,
        sources.valuesIn([testPath, path, ...helpers]),
      );
      const read = tally.samples.flatMap((call) => reader.read(call) ?? []);
      samples.set(id, bestSamples([...samples.get(id) ?? [], ...read], most));
    }
  }
  return samples;
}

interface TestFile {
  url: string;
  pathOfFrame(url: string): string;
}

/** Reads the calls that one test file made of one target. */
class SampleReader {
  readonly #contract: CompiledContract;
  readonly #calls: WholeCalls;
  readonly #file: TestFile;
  readonly #sources: SourceFiles;
  readonly #written: WrittenValues;

  constructor(
    contract: CompiledContract,
    file: TestFile,
    sources: SourceFiles,
    written: WrittenValues,
  ) {
    this.#contract = contract;
    this.#calls = new WholeCalls(contract.form);
    this.#file = file;
    this.#sources = sources;
    this.#written = written;
  }

  /** Returns undefined for a call that its types do not allow. */
  read({ values, stack }: RecordedCall): CallSample | undefined {
    const { form, target } = this.#contract;
    const { test_file, test_line, call_site } = readFirstHit(
      stack,
      this.#file.url,
      this.#file.pathOfFrame,
    );
    const isDirect = call_site?.path === test_file;
    let list = argumentsOf(
      values.map((value) => withoutUnwritten(value, this.#written)),
      form.parameters!,
    );

    const needsReceiver = form.calling!.style === "method";
    const needsCode = needsReceiver ||
      allPartsOf(list).some(({ value }) => hasKind(value, "opaque"));
    const code = isDirect && needsCode ? this.#sources.codeOf(test_file) : undefined;
    const name = target.member && target.member !== "constructor" ? target.member : target.owner;
    const call = code?.callAt(call_site!.line, name);
    if (code && call) list = withCode(list, [], (path) => code.argumentOf(call, path));
    const receiver = needsReceiver && call ? code!.receiverOf(call) : undefined;

    const given = hasKind(list, "array") ? list.items : [];
    // A call that cannot be rebuilt still shows which line of a test to copy.
    const fit = this.#calls.fit(given);
    const isRebuilt = fit !== undefined;
    if (!isRebuilt && !allPartsOf(list).some(({ value }) => hasKind(value, "opaque"))) {
      return undefined;
    }
    const args = fit?.arguments ?? given.map(() => OPAQUE);
    const repairs = fit?.repairs ?? given.length;
    const oddness = (EXPECTS_FAILURE.test(stack) ? ODDNESS.expectsFailure : 0) +
      (isDirect ? 0 : ODDNESS.indirect) +
      Math.min(repairs, 2) * ODDNESS.repair + oddnessOfValues(values) + oddnessOfSize(args);
    return {
      arguments: args,
      receiver,
      test_file: displayPath(this.#sources.root, test_file),
      test_line,
      oddness,
      altered: repairs > 0 || !isDirect || undefined,
    };
  }
}

/** Puts the value of each bound name back into the argument that it came from. */
function argumentsOf(values: CallValue[], parameters: Parameter[]): CallValue {
  let list: CallValue = { kind: "array", items: [] };
  for (const [index, parameter] of parameters.entries()) {
    const value = values[index];
    const start = startOf(parameter);
    const isRest = parameter.rest && parameter.path.length === 0;
    // The rest of an object pattern has the same path as the object that the pattern takes apart.
    const isRestOfObject = hasKind(value, "object") && partAt(list, start) !== undefined;
    let parts = [{ path: start, value }];
    if (isRest && hasKind(value, "array")) {
      parts = value.items.map((item, offset) => ({
        path: [`${parameter.position + offset}`],
        value: item,
      }));
    } else if (isRestOfObject) {
      parts = value.entries.map((entry) => ({ path: [...start, entry.key], value: entry.value }));
    }
    for (const part of parts) list = withPartAt(list, part.path, part.value) ?? list;
  }
  return list;
}

function withCode(
  value: CallValue,
  path: string[],
  codeAt: (path: string[]) => CallValue | undefined,
): CallValue {
  if (hasKind(value, "opaque")) return codeAt(path) ?? value;
  const filled = mapParts(value, (part, key) => withCode(part, [...path, key], codeAt));
  // An object with a method, or one that a helper builds, can only be copied whole.
  const hasHoles = path.length > 0 &&
    allPartsOf(filled).some((part) => hasKind(part.value, "opaque"));
  return (hasHoles ? codeAt(path) : undefined) ?? filled;
}

/** A call with a blank, tiny or negative argument tends to end at the first guard. */
function oddnessOfValues(values: CallValue[]): number {
  const isEdge = (value: CallValue, position: number): boolean => {
    if (typeof value === "string") return value.trim() === "";
    if (typeof value === "number") return value <= 0;
    if (hasKind(value, "typed_array")) return value.numbers.length <= 1;
    if (hasKind(value, "array", "Set", "Map")) return value.items.length === 0;
    if (hasKind(value, "object")) return position === 0 && value.entries.length === 0;
    return value === null || hasKind(value, "number");
  };
  const blankProperties = values.flatMap((value) => hasKind(value, "object") ? value.entries : [])
    .filter(({ value }) => value === "");
  return (values.filter(isEdge).length + blankProperties.length) * ODDNESS.edgeValue;
}

/** A long call is hard to read, and code in it is often about one special case. */
function oddnessOfSize(args: CallValue[]): number {
  const parts = args.flatMap((argument) => allPartsOf(argument));
  const sizeOf = (value: CallValue): number =>
    typeof value === "string" ? value.length : hasKind(value, "code") ? value.text.length : 0;
  const size = parts.reduce((sum, { value }) => sum + SIZE_OF_PART + sizeOf(value), 0);
  const hasCode = parts.some(({ value }) => hasKind(value, "code"));
  return Math.min(Math.floor(size / SIZE_PER_ODDNESS), MOST_ODDNESS_OF_SIZE) + Number(hasCode);
}
