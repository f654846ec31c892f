import { dirname, resolve } from "node:path";
import { fail, SpecProofError } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import { Configs } from "../../host/config.ts";
import { displayPath, nearestFile, realPath, statOf } from "../../host/files.ts";
import type { LoadedContracts, LoadOptions } from "../loaded.ts";
import { askTypes, slashed } from "./ask.ts";
import { completeContract, inferredContract } from "./contracts.ts";
import { modulesNamed } from "./modules.ts";

/** Completes the contracts that ask for types, and adds one for each export that has none. */
export async function readTypes(
  loaded: LoadedContracts,
  { infer = [], denoFlags = [] }: LoadOptions,
  cwd: string,
): Promise<void> {
  const configs = new Configs();
  const rootOf = (path: string): string => configs.rootOf(dirname(path), cwd);
  const typed = loaded.contracts.filter((form) => form.types === true);
  const pathOf = ({ target }: typeof typed[number]): string => loaded.modules.get(target)!;
  const modulesOf = Map.groupBy(modulesNamed(infer, cwd), rootOf);
  const typedOf = Map.groupBy(typed, (form) => rootOf(pathOf(form)));
  let inferredCount = 0;
  for (const root of new Set([...modulesOf.keys(), ...typedOf.keys()])) {
    const forms = typedOf.get(root) ?? [];
    const selections = forms.map((form) => {
      const { target, source, inputs } = form;
      if (!statOf(pathOf(form))?.isFile) {
        fail("module_not_found", `${target} has no module.${nearestFile(pathOf(form))}`, {
          source,
          target,
        });
      }
      return {
        path: slashed(pathOf(form)),
        name: target.slice(target.lastIndexOf(":") + 1),
        declared: Object.keys(isObject(inputs) ? inputs : {}),
      };
    });
    const answer = await askTypes({
      root,
      modules: (modulesOf.get(root) ?? []).map(slashed),
      selections,
    }, denoFlags);
    answer.selected.forEach((description, index) => {
      const form = forms[index];
      if ("error" in description) {
        throw new SpecProofError({
          ...description.error,
          source: form.source,
          target: form.target,
        });
      }
      loaded.contracts[loaded.contracts.indexOf(form)] = completeContract(form, description);
    });
    if (answer.syntaxError) {
      const { path, line, text } = answer.syntaxError;
      fail("types_unavailable", `The module has a syntax error: ${text}`, {
        source: { path: displayPath(root, path), line },
        remedy: "Correct it.",
      });
    }
    inferredCount += answer.inferred.length;
    for (const description of answer.inferred) {
      const path = realPath(resolve(description.path));
      const target = `${displayPath(root, path)}:${description.name}`;
      if (
        description.aliases!.some((name) =>
          loaded.modules.has(`${displayPath(root, path)}:${name}`)
        )
      ) continue;
      loaded.contracts.push(inferredContract(target, description));
      loaded.modules.set(target, path);
    }
  }
  if (infer.length > 0 && inferredCount === 0) {
    fail("nothing_to_infer", `${infer.join(", ")} exports no function that takes an input.`);
  }
}
