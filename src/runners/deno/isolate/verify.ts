// Reads modules without running them. It runs under `deno test`, for the parser.
import { compileContract } from "../../../contract/compile.ts";
import { bindModule } from "../../../instrument/bind.ts";
import type { Inspected, Inspection } from "./protocol.ts";

const [exchange] = Deno.args;
const modules: Inspection[] = JSON.parse(Deno.readTextFileSync(exchange));
const answers = modules.map(({ path, forms }): Inspected => {
  const source = new TextDecoder().decode(Deno.readFileSync(path));
  const fileName = `module.${path.split(".").pop()}`;
  const { bindings, exportNames } = bindModule(
    fileName,
    source,
    forms.map(compileContract),
    () => "",
  );
  return { bindings: forms.map(({ target }, index) => [target, bindings[index]]), exportNames };
});
Deno.writeTextFileSync(exchange, JSON.stringify(answers));
