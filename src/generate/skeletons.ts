// A skeleton is a module whose functions and methods only throw that they are not written yet.

import { join } from "node:path";
import { Imports } from "../codegen/imports.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import type { ContractForm } from "../contract/form.ts";
import type { Target } from "../contract/target.ts";
import { quote } from "../diagnostics/text.ts";
import { createFile, linkStatOf } from "../host/files.ts";
import { formatFiles } from "../host/format.ts";
import type { UnwrittenTarget } from "./context.ts";
import { declaredParameters } from "./drivers/call_arguments.ts";
import { targetOf, unwrittenMessage } from "./inspect_targets.ts";
import { isTypeScriptModule } from "./typing.ts";

/** The ending of an ES module in JavaScript or TypeScript. */
const ES_MODULE_ENDING = /\.m?[jt]sx?$/;

/** Creates each module that does not exist, with targets that throw. Returns their paths. */
export async function createSkeletons(
  unwritten: UnwrittenTarget[],
  contracts: CompiledContract[],
  root: string,
): Promise<string[]> {
  const forms = contracts.map(({ form }) => form);
  const allTargets = unwritten.map(({ target }) => targetOf(target));
  const drafts = new Map<string, string>();
  for (const [module, targets] of Map.groupBy(allTargets, ({ module }) => module)) {
    if (!ES_MODULE_ENDING.test(module) || linkStatOf(join(root, module))) continue;
    drafts.set(module, skeletonCode(targets, forms));
  }
  const formatted = await formatFiles(drafts, root);
  for (const [module, text] of formatted) createFile(join(root, module), text);
  return [...formatted.keys()];
}

/** `targets` are the exports of one module, and their members. */
function skeletonCode(targets: Target[], forms: ContractForm[]): string {
  const exports = targets.filter(({ member }) => !member);
  return exports.map((exported) => {
    const members = targets.filter(({ owner, member }) => member && owner === exported.owner);
    return exportCode(exported, members, forms);
  }).join("\n\n");
}

function exportCode(exported: Target, members: Target[], forms: ContractForm[]): string {
  const declareAs = (name: string): string => declarationCode(name, exported, members, forms);
  const { owner } = exported;
  if (owner === "default") return `export default ${declareAs("")}`;
  // A name such as `delete` can be exported, but must be declared as another.
  const localName = new Imports().claim(owner);
  if (localName === owner) return `export ${declareAs(owner)}`;
  return `export { ${localName} as ${owner} };\n\n${declareAs(localName)}`;
}

/** A class if the export has members or a contract for its constructor, and otherwise a function. */
function declarationCode(
  name: string,
  exported: Target,
  members: Target[],
  forms: ContractForm[],
): string {
  const constructor = targetOf(`${exported.module}:${exported.owner}#constructor`);
  const isClass = members.length > 0 || formOf(constructor, forms) !== undefined;
  if (!isClass) return `function ${name}${signatureAndBody(exported, forms)}`;
  const methods = [constructor, ...members].map((method) => {
    const modifier = method.onInstance ? "" : "static ";
    return `${modifier}${method.member}${signatureAndBody(method, forms)}`;
  });
  return `class ${name} {\n${methods.join("\n\n")}\n}`;
}

/** What follows the name of a function or a method. */
function signatureAndBody(target: Target, forms: ContractForm[]): string {
  const annotation = (type: string): string => isTypeScriptModule(target.module) ? `: ${type}` : "";
  const form = formOf(target, forms);
  const parameters = form
    ? declaredParameters(form).map(({ name }) => `_${name}${annotation("unknown")}`)
    : [`..._args${annotation("unknown[]")}`];
  const returnType = target.member === "constructor" ? "" : annotation("never");
  const body = `throw new Error(${quote(unwrittenMessage(target))});`;
  return `(${parameters.join(", ")})${returnType} {\n${body}\n}`;
}

function formOf({ module, name }: Target, forms: ContractForm[]): ContractForm | undefined {
  return forms.find(({ target }) => target === `${module}:${name}`);
}
