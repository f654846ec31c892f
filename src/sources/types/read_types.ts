import { dirname } from "node:path";
import type { ContractForm } from "../../contract/form.ts";
import { nameOfTarget } from "../../contract/target.ts";
import { fail, SpecProofError } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import { Configs } from "../../host/config.ts";
import { absolutePath, isFile, nearestFile, realPath, workingFolder } from "../../host/files.ts";
import { displayPath, withForwardSlashes } from "../../host/paths.ts";
import { compileExclusions } from "../exclusions.ts";
import type { LoadOptions, PlacedContract } from "../loaded.ts";
import { askTypes } from "./ask.ts";
import { completeContract, inferredContract } from "./contracts.ts";
import { modulesNamed } from "./modules.ts";
import type { TypedTarget, TypesAnswer } from "./protocol.ts";

/** Completes the contracts that ask for types, and adds one for each inferred export that has none. */
export async function withTypes(
  contracts: PlacedContract[],
  { infer = [], exclude = [], cwd: givenCwd }: LoadOptions,
  resolutionFlags: string[],
  contractOf = inferredContract,
): Promise<PlacedContract[]> {
  const cwd = workingFolder(givenCwd);
  const typed = contracts.filter(({ form }) => form.types === true);
  const isExcluded = await compileExclusions(exclude, cwd);
  const named = (await modulesNamed(infer, cwd)).filter((path) => !isExcluded(path));
  const projects = await groupByProject(named, typed, cwd);

  const completed = new Map<PlacedContract, ContractForm>();
  const targets = new Set(contracts.map(({ form }) => form.target));
  const inferred: PlacedContract[] = [];
  let hasExports = false;
  for (const [root, work] of projects) {
    const modules = work.modules.map(withForwardSlashes);
    const answer = await askTypes(
      { root, modules, selections: work.typed.map(selectionOf) },
      resolutionFlags,
    );
    for (const [index, contract] of work.typed.entries()) {
      completed.set(contract, completeOrThrow(contract.form, answer.selected[index]));
    }
    requireNoSyntaxError(answer, root);
    hasExports ||= answer.inferred.length > 0;
    for (const description of answer.inferred) {
      const modulePath = realPath(absolutePath(description.path));
      const targetOf = (name: string): string => `${displayPath(root, modulePath)}:${name}`;
      // A written contract wins, under whichever name it has the function.
      if (description.aliases!.some((name) => targets.has(targetOf(name)))) continue;
      targets.add(targetOf(description.name));
      inferred.push({
        form: contractOf(targetOf(description.name), description),
        modulePath,
      });
    }
  }
  if (infer.length > 0 && !hasExports) {
    fail("nothing_to_infer", `${infer.join(", ")} exports no function that takes an input.`);
  }
  const written = contracts.map((one) => ({ ...one, form: completed.get(one) ?? one.form }));
  return [...written, ...inferred];
}

/** What is asked of one project's types. */
interface ProjectWork {
  modules: string[];
  typed: PlacedContract[];
}

/** Each project has its own imports, and so gets a question of its own. The keys are the roots. */
async function groupByProject(
  modules: string[],
  typed: PlacedContract[],
  cwd: string,
): Promise<Map<string, ProjectWork>> {
  const configs = new Configs();
  const projects = new Map<string, ProjectWork>();
  const workFor = async (path: string): Promise<ProjectWork> => {
    const root = await configs.rootOf(dirname(path), cwd);
    if (!projects.has(root)) projects.set(root, { modules: [], typed: [] });
    return projects.get(root)!;
  };
  for (const path of modules) (await workFor(path)).modules.push(path);
  for (const contract of typed) (await workFor(contract.modulePath)).typed.push(contract);
  return projects;
}

function selectionOf(
  { form: { target, source, inputs }, modulePath }: PlacedContract,
): TypedTarget {
  if (!isFile(modulePath)) {
    fail("module_not_found", `${target} has no module.${nearestFile(modulePath)}`, {
      source,
      target,
    });
  }
  return {
    path: withForwardSlashes(modulePath),
    name: nameOfTarget(target),
    declared: isObject(inputs) ? Object.keys(inputs) : [],
  };
}

function completeOrThrow(
  form: ContractForm,
  description: TypesAnswer["selected"][number],
): ContractForm {
  if (!("error" in description)) return completeContract(form, description);
  throw new SpecProofError({ ...description.error, source: form.source, target: form.target });
}

function requireNoSyntaxError({ syntaxError }: TypesAnswer, root: string): void {
  if (!syntaxError) return;
  const { path, line, text } = syntaxError;
  fail("types_unavailable", `The module has a syntax error: ${text}`, {
    source: { path: displayPath(root, path), line },
    remedy: "Correct it.",
  });
}
