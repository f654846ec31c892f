// Checks the targets of modules that no test loaded. It runs under `deno test`, for the parser.
import { compileContract } from "../../contract/compile.ts";
import type { ContractForm } from "../../contract/form.ts";
import { type Binding, bindModule } from "../syntax/bind.ts";

const [path] = Deno.args;
const modules: [path: string, forms: ContractForm[]][] = JSON.parse(Deno.readTextFileSync(path));
const bindings = modules.flatMap(([path, forms]) => {
  const source = new TextDecoder().decode(Deno.readFileSync(path));
  const fileName = `module.${path.split(".").pop()}`;
  const { bindings } = bindModule(fileName, source, forms.map(compileContract), () => "");
  return forms.map(({ target }, index): [string, Binding] => [target, bindings[index]]);
});
Deno.writeTextFileSync(path, JSON.stringify(bindings));
