import { join } from "node:path";
import { Imports } from "../codegen/imports.ts";
import type { ContractForm } from "../contract/form.ts";
import type { Target } from "../contract/target.ts";
import { quote } from "../diagnostics/text.ts";
import { createFile, linkStatOf } from "../host/files.ts";
import { formatFiles } from "../host/format.ts";
import { declaredParameters } from "./drivers/call_arguments.ts";
import { targetOf, unwrittenMessage } from "./inspect_targets.ts";

/** Creates each module that does not exist, with targets that throw. Returns their paths. */
export async function createSkeletons(
  unwritten: string[],
  contracts: ContractForm[],
  root: string,
): Promise<string[]> {
  const modules = [...Map.groupBy(unwritten.map(targetOf), ({ module }) => module)]
    .filter(([module]) => /\.m?[jt]sx?$/.test(module) && !linkStatOf(join(root, module)));
  const drafts = modules.map(([module, targets]): [string, string] => {
    const typed = (code: string): string => /\.m?tsx?$/.test(module) ? code : "";
    const definition = (target: Target, name = target.name): string => {
      const form = contracts.find((form) => form.target === `${module}:${name}`);
      const parameters = form
        ? declaredParameters(form).map(({ name }) => `_${name}${typed(": unknown")}`)
        : [`..._args${typed(": unknown[]")}`];
      return `(${parameters.join(", ")})${
        name.endsWith("#constructor") ? "" : typed(": never")
      } {\nthrow new Error(${quote(unwrittenMessage(target))});\n}`;
    };
    const declarations = targets.filter(({ member }) => !member).map((owner) => {
      const local = owner.owner === "default" ? "" : new Imports().claim(owner.owner);
      const isReserved = local !== "" && local !== owner.owner;
      const head = [
        isReserved
          ? `export { ${local} as ${owner.owner} };\n\n`
          : local
          ? "export"
          : "export default",
        local,
      ];
      const members = targets.filter((target) => target.member && target.owner === owner.owner);
      const isClass = members.length > 0 ||
        contracts.some(({ target }) => target === `${module}:${owner.name}#constructor`);
      if (!isClass) return `${head[0]} function ${head[1]}${definition(owner)}`;
      const methods = members.map((target) =>
        `${target.onInstance ? "" : "static "}${target.member}${definition(target)}`
      );
      return `${head[0]} class ${head[1]} {\n${
        [`constructor${definition(owner, `${owner.name}#constructor`)}`, ...methods].join("\n\n")
      }\n}`;
    });
    return [module, declarations.join("\n\n")];
  });
  const formatted = await formatFiles(new Map(drafts), root);
  for (const [module, text] of formatted) createFile(join(root, module), text);
  return [...formatted.keys()];
}
