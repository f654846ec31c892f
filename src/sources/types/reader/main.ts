// Answers one request from standard input. It reads types, and runs none of the project's code.
import { diagnostic, toDiagnostic } from "../../../diagnostics/error.ts";
import { didYouMean } from "../../../diagnostics/nearest.ts";
import { quote } from "../../../diagnostics/text.ts";
import type { Answer, Request } from "../protocol.ts";
import { definedCallables, exportedCallables } from "./callables.ts";
import { describe } from "./describe.ts";
import { openTypedProgram } from "./program.ts";

const request: Request = await new Response(Deno.stdin.readable).json();
const project = openTypedProgram(request);
const { program } = project;
const isOwn = (path: string): boolean =>
  !(path in request.aliases) && !path.includes("/node_modules/");

const exported = request.modules.flatMap((path) =>
  exportedCallables(project, program.getSourceFile(path)!)
)
  .filter(({ node, isPublic }) => isPublic && isOwn(node.getSourceFile().fileName));
const inferred = [...new Map(exported.map((callable) => [callable.node, callable])).values()]
  .map((callable) => describe(project, request.root, callable)).filter(({ parameters }) =>
    parameters.length > 0
  );

const selected = request.selections.map(({ path, name, declared }): Answer["selected"][number] => {
  const callables = definedCallables(project, program.getSourceFile(path)!);
  const callable = callables.find((candidate) => candidate.name === name);
  const hint = callable ? "" : didYouMean(name, callables.map((candidate) => candidate.name));
  try {
    if (callable) return describe(project, request.root, callable, declared);
    return {
      error: diagnostic("target_not_found", `The module does not define ${quote(name)}.${hint}`),
    };
  } catch (error) {
    return { error: toDiagnostic(error) };
  }
});

const files = program.getSourceFiles().filter((file) => !project.isBuiltIn(file)).map((
  { fileName },
) => request.aliases[fileName] ?? fileName);
const [flaw] = inferred.length > 0
  ? []
  : request.modules.flatMap((path) => program.getSyntacticDiagnostics(program.getSourceFile(path)));
const syntaxError = flaw && {
  path: flaw.file.fileName,
  line: flaw.file.getLineAndCharacterOfPosition(flaw.start).line + 1,
  text: `${flaw.messageText}`,
};
const answer: Answer = {
  inferred,
  selected,
  syntaxError,
  files: project.hasMissingImport ? null : files,
};
console.log("%s", JSON.stringify(answer));
