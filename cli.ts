/**
 * The `specproof` command. Run it with `deno run -A jsr:@specproof/core/cli --help`.
 *
 * @module
 */
import { main } from "./src/cli/main.ts";

export { main };

if (import.meta.main) Deno.exit(await main(Deno.args));
