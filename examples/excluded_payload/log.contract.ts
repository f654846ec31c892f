import { boolean, define, exclude } from "@specproof/core";

export default define("./log.ts:logLine", {
  inputs: { payload: exclude("Any JSON value is passed through"), pretty: boolean() },
});
