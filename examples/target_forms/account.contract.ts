import { boolean, define } from "@specproof/core";
import { Account, fee } from "./account.ts";

export const byName = [
  define("./account.ts:label", { inputs: { short: boolean() } }),
  define("./account.ts:default", { inputs: { pending: boolean() } }),
  define("./account.ts:Account#constructor", { inputs: { joint: boolean() } }),
  define("./account.ts:Account.open", { inputs: { joint: boolean() } }),
];

export const byFunction = [
  define(fee, { inputs: { express: boolean() } }),
  define(Account.prototype.close, { inputs: { force: boolean() } }),
];
