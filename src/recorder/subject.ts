// Finds the function that `observe()` is to watch, in the function or class that it was given.

import type { CompiledContract } from "../contract/compiled.ts";
import { TARGET_FUNCTION } from "../contract/target.ts";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { type FunctionFacts, readFunctionText } from "../instrument/function_text.ts";

type Holder = Record<string, unknown>;

/** Where a method lives, so that it can be patched. */
interface MethodPlace {
  holder: Holder;
  key: string;
}

export interface WatchedFunction extends FunctionFacts {
  /** What the test passed: the target itself, or the class or object that has it. */
  given: object;
  callable: CallableFunction;
  /** Absent when the target is what was given. */
  method?: MethodPlace;
}

/** The function behind each watching Proxy, for observed tests inside observed tests. */
const watchedFunctions = new WeakMap<object, CallableFunction>();

export function rememberWatcher(watcher: object, watched: CallableFunction): void {
  watchedFunctions.set(watcher, watched);
}

function withoutWatchers(value: unknown): unknown {
  const watched = watchedFunctions.get(value as object);
  return watched ? withoutWatchers(watched) : value;
}

export function findSubject(contract: CompiledContract, given: object): WatchedFunction {
  const method = isTargetItself(contract, given) ? undefined : findMethod(contract, given);
  const callable = method ? method.holder[method.key] : given;
  if (typeof callable === "function") {
    const facts = readFunctionText(Function.prototype.toString.call(withoutWatchers(callable)));
    if (facts) return { ...facts, given, callable, method };
  }
  fail(
    "unsupported_target",
    `The parameters of ${contract.id} cannot be read from what was passed.`,
    {
      source: contract.source,
      remedy:
        "Under deno test, pass the function itself (not a bound, native or wrapped one), or the class that declares the method or constructor.",
    },
  );
}

/** The function that `define` was given. A contract with a string target has none. */
function declaredFunction({ form }: CompiledContract): unknown {
  return Reflect.get(form, TARGET_FUNCTION);
}

function isTargetItself(contract: CompiledContract, given: object): boolean {
  const declared = declaredFunction(contract);
  if (declared) return declared === withoutWatchers(given);
  const { member } = contract.target;
  return member === undefined || member === "constructor";
}

function findMethod(contract: CompiledContract, given: object): MethodPlace {
  const { target, id, source } = contract;
  const declared = declaredFunction(contract);
  const onInstances = methodsOf(ownValue(given, "prototype"));
  const onItself = methodsOf(given);
  const named = target.onInstance ? onInstances : onItself;
  // A contract that holds the function does not say which of the two has it.
  const methods = declared ? [...onInstances, ...onItself] : named;
  const method = methods.find(({ holder, key }) =>
    declared ? withoutWatchers(holder[key]) === declared : key === target.member
  );
  if (method) return method;

  const name = target.member ?? target.name;
  const hint = didYouMean(name, methods.map(({ key }) => key));
  const shownId = id.replace(/^:/, "");
  const wanted = quote(name);
  const message =
    `What was passed for ${shownId} is not ${wanted}, and does not itself declare it.${hint}`;
  fail("target_not_found", message, {
    source,
    remedy:
      "Pass the contract's function, or the class that declares the method. Only `specproof test` sees methods that are fields or private.",
  });
}

function methodsOf(holder: unknown): MethodPlace[] {
  return Object.getOwnPropertyNames(holder ?? {})
    .filter((key) => key !== "constructor" && typeof ownValue(holder, key) === "function")
    .map((key) => ({ holder: holder as Holder, key }));
}

/** Reads through the descriptor, so that no getter runs. */
function ownValue(holder: unknown, key: string): unknown {
  return Object.getOwnPropertyDescriptor(holder ?? {}, key)?.value;
}
