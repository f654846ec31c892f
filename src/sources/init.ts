import { basename, dirname, resolve } from "node:path";
import { contractCode } from "../codegen/contract_code.ts";
import { type DocumentHeader, header } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { VERSION } from "../diagnostics/version.ts";
import { Configs } from "../host/config.ts";
import { createFile, displayPath, realPath, statOf } from "../host/files.ts";
import { formatFiles } from "../host/format.ts";
import { throughImportMap } from "./discover.ts";
import type { LoadedContracts } from "./loaded.ts";
import { SOURCE_FILE } from "./types/modules.ts";
import { readTypes } from "./types/read_types.ts";

/** The result of {@linkcode initContract}. */
export interface InitResult extends DocumentHeader<"init"> {
  /** The file that was written. */
  path: string;
  /** The targets that it declares. */
  targets: string[];
}

/**
 * Writes the inferred contracts of a module to NAME.contract.ts beside it. It never overwrites.
 *
 * @example
 * ```ts
 * import { initContract } from "@specproof/core/project";
 *
 * const folder = Deno.makeTempDirSync();
 * Deno.writeTextFileSync(`${folder}/fee.ts`, "export const fee = (express: boolean) => +express;");
 * console.log((await initContract(`${folder}/fee.ts`)).targets);
 * Deno.removeSync(folder, { recursive: true });
 * ```
 */
export async function initContract(module: string): Promise<InitResult> {
  if (statOf(module)?.isDirectory || !SOURCE_FILE.test(module)) {
    fail("usage", `${module} is not a source file.`, { remedy: "Name one module." });
  }
  const path = module.replace(SOURCE_FILE, ".contract.ts");
  if (statOf(path, Deno.lstatSync)) fail("file_exists", `${path} exists already.`, { path });
  const loaded: LoadedContracts = { contracts: [], records: [], files: [], modules: new Map() };
  await readTypes(loaded, { infer: [module] }, realPath(Deno.cwd()));
  const forms = loaded.contracts.filter(({ inputs }) =>
    Object.values(inputs).some(({ kind }) => kind !== "excluded")
  );
  if (forms.length === 0) {
    fail("nothing_to_infer", `No input of ${basename(module)} has a type that can be described.`, {
      remedy: "Write its contract by hand.",
    });
  }

  const folder = realPath(dirname(resolve(module)));
  const name = "@specproof/core";
  const configs = new Configs();
  const isMapped = throughImportMap(name, folder, configs)[0] !== name ||
    configs.for(folder).some(({ fields }) => fields.name === name);
  const code = contractCode(
    forms,
    ({ target }) =>
      displayPath(folder, loaded.modules.get(target)!).replace(/^(?!\.\.\/)/, "./") +
      target.slice(target.lastIndexOf(":")),
    isMapped ? name : `jsr:${name}@^${VERSION}`,
  );
  createFile(path, (await formatFiles(new Map([[path, code]]), folder)).get(path)!);
  return { ...header("init"), path, targets: forms.map(({ target }) => target) };
}
