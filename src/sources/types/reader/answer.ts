import { diagnostic, toDiagnostic } from "../../../diagnostics/error.ts";
import { didYouMean } from "../../../diagnostics/nearest.ts";
import { quote } from "../../../diagnostics/text.ts";
import { isInNodeModules, isInside } from "../../../host/paths.ts";
import type { FunctionDescription, TypedTarget, TypesAnswer, TypesRequest } from "../protocol.ts";
import { definedCallables, exportedCallables } from "./callables.ts";
import { describeFunction } from "./describe.ts";
import { withoutRepeatedLines } from "./distinctions/shared_lines.ts";
import { boundDeclarations } from "./expressions.ts";
import { withoutMassForwarders } from "./forwarders.ts";
import { Inferrer } from "./inference.ts";
import { openTypedProgram, type TypedProgram } from "./program.ts";
import type { ts } from "./typescript.ts";

/** Describes the functions that a request asks about. It runs none of the project's code. */
export function answerRequest(request: TypesRequest): TypesAnswer {
  const project = openTypedProgram(request);
  const inferred = describeExports(project, request);
  const selected = request.selections.map((selection) =>
    describeSelection(project, request.root, selection)
  );
  return {
    inferred,
    selected,
    syntaxError: inferred.length === 0 ? firstSyntaxError(project, request.modules) : undefined,
    files: [...new Set([...filesRead(project, request), ...project.lookups])],
  };
}

/** Describes the public functions of the modules that take at least one parameter. */
function describeExports(project: TypedProgram, request: TypesRequest): FunctionDescription[] {
  const callables = request.modules
    .flatMap((path) => exportedCallables(project, project.program.getSourceFile(path)!))
    .filter(({ node, isPublic }) => isPublic && !isDependency(node.getSourceFile(), request));
  // Several modules may export the same function, which is described once.
  const byNode = new Map(callables.map((callable) => [callable.node, callable]));
  const targets = withoutMassForwarders(
    [...byNode.values()].filter(({ node }) => boundDeclarations(node).length > 0),
  );
  const inferrer = new Inferrer(project, request.root, targets);
  const descriptions = targets.map((callable) => {
    const description = describeFunction(project, request.root, callable);
    return { ...description, inference: inferrer.infer(callable, description) };
  });
  return withoutRepeatedLines(descriptions);
}

/** True for a file in Deno's cache or in `node_modules`, and for a linked one outside the project. */
function isDependency(
  { fileName }: ts.SourceFile,
  { aliases, root, modules }: TypesRequest,
): boolean {
  if (fileName in aliases || isInNodeModules(fileName)) return true;
  return !isInside(root, fileName) && !modules.includes(fileName);
}

/** An error is returned and not thrown, so that the command can add the place of the contract. */
function describeSelection(
  project: TypedProgram,
  root: string,
  { path, name, declared }: TypedTarget,
): TypesAnswer["selected"][number] {
  const callables = definedCallables(project, project.program.getSourceFile(path)!);
  const callable = callables.find((candidate) => candidate.name === name);
  if (!callable) {
    const hint = didYouMean(name, callables.map((candidate) => candidate.name));
    const message = `The module does not define ${quote(name)}.${hint}`;
    return { error: diagnostic("target_not_found", message) };
  }
  try {
    return describeFunction(project, root, callable, declared);
  } catch (error) {
    return { error: toDiagnostic(error) };
  }
}

function firstSyntaxError(
  { program }: TypedProgram,
  modules: string[],
): TypesAnswer["syntaxError"] {
  const [error] = modules.flatMap((path) =>
    program.getSyntacticDiagnostics(program.getSourceFile(path))
  );
  if (!error) return undefined;
  return {
    path: error.file.fileName,
    line: error.file.getLineAndCharacterOfPosition(error.start).line + 1,
    text: `${error.messageText}`,
  };
}

/** The real paths of the files that the compiler read, other than the built-in types. */
function filesRead(project: TypedProgram, { aliases }: TypesRequest): string[] {
  return project.program.getSourceFiles()
    .filter((file) => !project.isBuiltIn(file))
    .map(({ fileName }) => aliases[fileName] ?? fileName);
}
