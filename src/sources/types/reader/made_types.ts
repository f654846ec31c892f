// Code that makes an ordinary value of a type which is no plain data: a function, an instance of the
// project's classes, or one of the platform's.
import { importName } from "../../../codegen/names.ts";
import { codeOfImport, ValuePrinter } from "../../../codegen/whole_call_code.ts";
import {
  type CallValue,
  type CodeImport,
  type CodeValue,
  codeValue,
  hasKind,
} from "../../../contract/inferred/call_value.ts";
import type { ValueType } from "../../../contract/inferred/value_type.ts";
import { displayPath, isInNodeModules, isInside } from "../../../host/paths.ts";
import { ordinaryValue } from "../../../plan/sampled/fit.ts";
import { exportNamesOf } from "./exports.ts";
import { isCallable, membersOf } from "./shapes.ts";
import { ts } from "./typescript.ts";
import type { TypeDescriber } from "./value_types.ts";

/** In these, `ITEM` stands for an ordinary value of the first type argument. */
const PLATFORM_EXAMPLES = new Map(Object.entries({
  AbortSignal: "new AbortController().signal",
  AbortController: "new AbortController()",
  ArrayBuffer: "new ArrayBuffer(4)",
  AsyncGenerator: "(async function* () { yield ITEM; })()",
  AsyncIterable: "ReadableStream.from([ITEM])",
  AsyncIterableIterator: "(async function* () { yield ITEM; })()",
  Blob: 'new Blob(["a"])',
  DataView: "new DataView(new ArrayBuffer(4))",
  Error: 'new Error("a")',
  Event: 'new Event("a")',
  EventTarget: "new EventTarget()",
  File: 'new File(["a"], "a.txt")',
  FormData: "new FormData()",
  Function: "() => {}",
  Generator: "(function* () { yield ITEM; })()",
  Headers: 'new Headers({ accept: "text/plain" })',
  IterableIterator: "[ITEM].values()",
  Iterator: "[ITEM].values()",
  Promise: "Promise.resolve(ITEM)",
  PromiseLike: "Promise.resolve(ITEM)",
  ReadableStream: "ReadableStream.from([ITEM])",
  RegExp: "/a/",
  Request: 'new Request("https://example.com/a")',
  Response: 'new Response("a")',
  TextDecoder: "new TextDecoder()",
  TextEncoder: "new TextEncoder()",
  TransformStream: "new TransformStream()",
  URL: 'new URL("https://example.com/a")',
  URLPattern: 'new URLPattern({ pathname: "/a" })',
  URLSearchParams: 'new URLSearchParams("a=1")',
  WeakMap: "new WeakMap()",
  WeakSet: "new WeakSet()",
  WritableStream: "new WritableStream()",
}));

/** `platformName` is present if the platform declares the type. */
export function madeType(
  describer: TypeDescriber,
  type: ts.Type,
  platformName?: string,
): ValueType {
  const isFunction = platformName === "Function" || isCallable(type);
  const name = isFunction ? "function" : type.symbol?.name ?? "object";
  if (platformName && PLATFORM_EXAMPLES.has(platformName)) {
    return {
      kind: "made",
      name,
      example: platformExample(describer, type, PLATFORM_EXAMPLES.get(platformName)!),
    };
  }
  return {
    kind: "made",
    name,
    example: isFunction ? functionExample(describer, type) : instanceExample(describer, type),
  };
}

/** Returns undefined if there is no value to put in the code. */
function codeAround(
  value: CallValue | undefined,
  wrap: (text: string) => string,
): CodeValue | undefined {
  if (value === undefined) return undefined;
  const printer = new ValuePrinter();
  return codeValue(wrap(printer.print(value)), printer.imports);
}

function platformExample(
  describer: TypeDescriber,
  type: ts.Type,
  code: string,
): CodeValue | undefined {
  if (!code.includes("ITEM")) return codeValue(code);
  const [item] = describer.project.checker.getTypeArguments(type as ts.TypeReference);
  return codeAround(
    item ? ordinaryValue(describer.describe(item)) : 1,
    (text) => code.replace("ITEM", () => text),
  );
}

function functionExample(describer: TypeDescriber, type: ts.Type): CodeValue | undefined {
  const [signature] = type.getCallSignatures();
  if (!signature) return undefined;
  const { project } = describer;
  const result = signature.getReturnType();
  const [first] = signature.parameters.map((parameter) =>
    project.checker.getTypeOfSymbol(parameter)
  );
  if (first === result) return codeValue("(value) => value");
  if (membersOf(project, result).some(({ flags }) => flags & ts.TypeFlags.Void)) {
    return codeValue("() => {}");
  }
  const value = ordinaryValue(describer.describe(result));
  return codeAround(value, (text) => `() => ${hasKind(value, "object") ? `(${text})` : text}`);
}

function instanceExample(describer: TypeDescriber, { symbol }: ts.Type): CodeValue | undefined {
  const declaration = symbol?.valueDeclaration;
  if (!declaration || !ts.isClassLike(declaration)) return undefined;
  const from = importOf(describer, symbol);
  if (!from || ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Abstract) {
    return undefined;
  }
  const classType = describer.project.checker.getTypeOfSymbol(symbol);
  for (const signature of classType.getConstructSignatures()) {
    const modifiers = signature.declaration
      ? ts.getCombinedModifierFlags(signature.declaration)
      : 0;
    if (modifiers & ts.ModifierFlags.NonPublicAccessibilityModifier) continue;
    const list = ordinaryValue(describer.signature(signature));
    if (!hasKind(list, "array")) continue;
    const printer = new ValuePrinter();
    const text = printer.call({ style: "constructor", from, members: [], signatures: [] }, {
      arguments: list.items,
    });
    return codeValue(text!, printer.imports);
  }
  return undefined;
}

/** Returns undefined unless the type is a member of a string enum, which takes no plain literal. */
export function enumMemberCode(describer: TypeDescriber, type: ts.Type): CodeValue | undefined {
  const member = stringEnumMemberOf(type);
  const symbol = member && describer.project.checker.getSymbolAtLocation(member.parent.name);
  const from = symbol && importOf(describer, symbol);
  return from && { ...codeOfImport(from), text: `${from.local}.${member.name.getText()}` };
}

export function stringEnumMemberOf(type: ts.Type): ts.EnumMember | undefined {
  if (!type.isStringLiteral()) return undefined;
  const member = type.symbol?.declarations
    // An enum with a single member has the same type as that member.
    ?.map((node) => ts.isEnumDeclaration(node) ? node.members[0] : node)
    .find(ts.isEnumMember);
  return member && ts.isIdentifier(member.name) ? member : undefined;
}

/** Returns undefined unless a module of the project defines and exports the symbol. */
function importOf({ project, root }: TypeDescriber, symbol: ts.Symbol): CodeImport | undefined {
  const file = symbol.valueDeclaration!.getSourceFile();
  const isOwn = !file.isDeclarationFile && isInside(root, file.fileName) &&
    !isInNodeModules(file.fileName);
  const [name] = isOwn ? exportNamesOf(project.checker, symbol) : [];
  return name === undefined ? undefined : codeImport(root, file, name);
}

/** A default export goes by `ownName`, which its module calls it, or else by the name of its file. */
export function codeImport(
  root: string,
  file: ts.SourceFile,
  name: string,
  ownName = name,
): CodeImport {
  const path = displayPath(root, file.fileName);
  return {
    path,
    name,
    local: importName({ module: path, owner: name === "default" ? ownName : name }),
  };
}
