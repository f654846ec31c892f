// How observe() gets between a test and its target, where no module hook is at hand.
import type { CompiledContract } from "../contract/compiled.ts";
import { TARGET_FUNCTION } from "../contract/target.ts";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { definitionOf, targetsOf } from "../instrument/locate.ts";
import { type BoundName, boundNames } from "../instrument/parameters.ts";
import { isClass, isFunction, type Node, withSyntax } from "../instrument/parse.ts";

type Holder = Record<string, unknown>;

export interface Subject {
  given: object;
  callable: CallableFunction;
  /** Where a method lives, so that it can be patched. */
  member?: { holder: Holder; key: string };
  parameters: BoundName[];
}

/** The function behind each watching Proxy, for observed tests inside observed tests. */
const originals = new WeakMap<object, CallableFunction>();
const original = (value: unknown): unknown =>
  originals.has(value as object) ? original(originals.get(value as object)) : value;
const ownValue = (holder: unknown, key: string): unknown =>
  Object.getOwnPropertyDescriptor(holder ?? {}, key)?.value;

export function findSubject(contract: CompiledContract, given: object): Subject {
  const member = findMember(contract, given);
  const callable = member ? member.holder[member.key] : given;
  const parameters = typeof callable === "function" && parametersOf(original(callable));
  if (!parameters) {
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
  return { given, callable: callable as CallableFunction, member, parameters };
}

function findMember(
  { form, target, id, source }: CompiledContract,
  given: object,
): Subject["member"] {
  const declared = (form as unknown as Record<symbol, unknown>)[TARGET_FUNCTION];
  const prototype = ownValue(given, "prototype");
  const isDirect = declared
    ? declared === original(given)
    : (target.member ?? "constructor") === "constructor";
  if (isDirect) return undefined;
  const holders =
    (declared ? [prototype, given] : [target.onInstance ? prototype : given]) as Holder[];
  const methods = holders.flatMap((holder) =>
    Object.getOwnPropertyNames(holder ?? {}).map((key) => ({ holder, key }))
  ).filter(({ holder, key }) =>
    key !== "constructor" && typeof ownValue(holder, key) === "function"
  );
  const member = methods.find(({ holder, key }) =>
    declared ? original(holder[key]) === declared : key === target.member
  );
  if (member) return member;
  const name = target.member ?? target.name;
  const hint = didYouMean(name, methods.map(({ key }) => key));
  fail(
    "target_not_found",
    `What was passed for ${id.replace(/^:/, "")} is not ${
      quote(name)
    }, and does not itself declare it.${hint}`,
    {
      source,
      remedy:
        "Pass the contract's function, or the class that declares the method. Only `specproof test` sees methods that are fields or private.",
    },
  );
}

function parametersOf(callable: unknown): BoundName[] | undefined {
  const text = Function.prototype.toString.call(callable);
  // A method's text is no expression, so it gets a class around it.
  for (const source of [`(${text})`, `(class extends Object { ${text} })`]) {
    try {
      return withSyntax("subject.js", source, ({ program }) => {
        const { expression } = program.body[0] as Deno.lint.ExpressionStatement;
        let node: Node | null | undefined = expression;
        if (isClass(expression)) {
          const [first] = expression.body.body as Deno.lint.MethodDefinition[];
          node = source === `(${text})`
            ? definitionOf("#constructor", targetsOf("", expression))
            : first.value;
        }
        return isFunction(node) ? boundNames(node) : undefined;
      });
    } catch {
      continue;
    }
  }
}

const PRIVATE_STATIC = /\bstatic\s+(\w+\s+)?\*?\s*#/;

/** Private statics work only when `this` is the class itself, and not its Proxy. */
function staticTraps(watcher: () => unknown): ProxyHandler<CallableFunction> {
  const bound = new Map<unknown, unknown>();
  return {
    set: (target, key, value) => Reflect.set(target, key, value),
    get(target, key): unknown {
      const value = Reflect.get(target, key);
      const isMethod = typeof value === "function" && !value.prototype &&
        !(key in Function.prototype) &&
        Object.getOwnPropertyDescriptor(target, key)?.writable !== false;
      if (isMethod && !bound.has(value)) {
        bound.set(
          value,
          new Proxy(value, {
            apply: (method, self, args) =>
              Reflect.apply(method, self === watcher() ? target : self, args),
          }),
        );
      }
      return isMethod ? bound.get(value) : value;
    },
  };
}

/** Calls `onCall` before each call of the subject, until `stop`. */
export function watchCalls(
  { given, callable, member }: Subject,
  onCall: (args: unknown[]) => void,
): { subject: object; stop(): void } {
  let active = true;
  const watcher: CallableFunction = new Proxy(callable, {
    apply(target, self, args): unknown {
      if (active) onCall(args);
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget): object {
      if (active) onCall(args);
      return Reflect.construct(target, args, newTarget === watcher ? target : newTarget);
    },
    ...PRIVATE_STATIC.test(Function.prototype.toString.call(original(callable))) &&
      staticTraps(() => watcher),
  });
  originals.set(watcher, callable);
  if (member && !Reflect.defineProperty(member.holder, member.key, { value: watcher })) {
    fail("unsupported_target", `${quote(member.key)} is frozen, so observe() cannot patch it.`, {
      remedy: "Use specproof test, which patches nothing.",
    });
  }
  return {
    subject: member ? given : watcher,
    stop(): void {
      active = false;
      if (member?.holder[member.key] !== watcher) return;
      Object.defineProperty(member.holder, member.key, { value: callable });
    },
  };
}
