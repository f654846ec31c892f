/** The release of SpecProof that is running. A test keeps it equal to deno.json. */
export const VERSION = "0.1.0";
