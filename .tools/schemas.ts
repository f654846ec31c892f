// Derives the JSON Schemas from the types of the documents, so that the two cannot drift apart.
import ts from "npm:typescript@6.0.3";

/** For each schema, the type that it describes. */
const DOCUMENTS: Record<string, [modulePath: string, typeName: string]> = {
  contract: [".tools/input_forms.ts", "ContractFile"],
  check: ["mod.ts", "CheckResult"],
  plan: ["mod.ts", "PlanResult"],
  coverage: ["mod.ts", "CoverageReport"],
  suggestions: ["mod.ts", "Suggestions"],
  trial: ["src/project.ts", "TrialReport"],
  cases: ["src/project.ts", "CaseTable"],
  baseline: ["src/project.ts", "Baseline"],
  init: ["src/project.ts", "InitResult"],
  explanation: ["src/project.ts", "Explanation"],
  skills_export: ["src/project.ts", "SkillsExport"],
  completions: ["src/cli/commands/completions.ts", "Completions"],
  trace_gate: ["src/trace/mod.ts", "TraceGate"],
  trace_status: ["src/trace/mod.ts", "TraceStatus"],
  trace_files: ["src/trace/mod.ts", "TraceFiles"],
  trace_sync: ["src/trace/mod.ts", "TraceSync"],
  trace_scaffold: ["src/trace/mod.ts", "TraceScaffold"],
  trace_inspect: ["src/trace/mod.ts", "TraceInspection"],
  trace_test: ["src/trace/mod.ts", "TraceRun"],
  suite_evidence: ["src/trace/mod.ts", "SuiteRecord"],
  generation: ["src/generate/mod.ts", "Generation"],
  error: ["src/diagnostics/document.ts", "Failure"],
};

type Schema = Record<string, unknown>;

const REFERENCE_PREFIX = "#/$defs/";
const PRIMITIVE_TYPES = ["string", "number", "boolean", "null"];

const modulePaths = new Set(Object.values(DOCUMENTS).map(([modulePath]) => modulePath));
const program = ts.createProgram([...modulePaths], {
  strict: true,
  allowImportingTsExtensions: true,
  noEmit: true,
  types: [],
  lib: ["lib.esnext.d.ts"],
});
const checker = program.getTypeChecker();

function hasFlag({ flags }: ts.Symbol | ts.Type, flag: ts.SymbolFlags | ts.TypeFlags): boolean {
  return (flags & flag) !== 0;
}

function exportedType(modulePath: string, typeName: string): ts.Type {
  const module = checker.getSymbolAtLocation(program.getSourceFile(modulePath)!)!;
  const exported = checker.tryGetMemberInModuleExports(typeName, module)!;
  const isReExport = hasFlag(exported, ts.SymbolFlags.Alias);
  const declared = isReExport ? checker.getAliasedSymbol(exported) : exported;
  return checker.getDeclaredTypeOfSymbol(declared);
}

/** Builds the schema of one document. Each named type inside it becomes an entry of `$defs`. */
class SchemaBuilder {
  readonly definitions: Record<string, Schema> = {};
  readonly #refusesUnknownKeys: boolean;

  constructor({ refusesUnknownKeys }: { refusesUnknownKeys: boolean }) {
    this.#refusesUnknownKeys = refusesUnknownKeys;
  }

  /** The schema of a type, written out even if the type has a name. */
  inline(type: ts.Type): Schema {
    const text = checker.typeToString(type);
    if (PRIMITIVE_TYPES.includes(text)) return { type: text };
    if (text === "unknown" || text === "any") return {};
    if (type.isLiteral()) return { const: type.value };
    // To the compiler, `isLiteral` covers only strings and numbers.
    if (text === "true" || text === "false") return { const: text === "true" };
    if (type.isUnion()) return this.#union(type);
    if (checker.isArrayType(type)) {
      const [itemType] = checker.getTypeArguments(type as ts.TypeReference);
      return { type: "array", items: this.#referenceOrInline(itemType) };
    }
    const valueType = type.getStringIndexType();
    if (valueType) {
      return { type: "object", additionalProperties: this.#referenceOrInline(valueType) };
    }
    return this.#object(type);
  }

  #referenceOrInline(declared: ts.Type): Schema {
    const type = withExactInputs(declared);
    const name = definitionName(type);
    if (!name) return this.inline(type);
    if (!(name in this.definitions)) {
      // The name is taken first, so that a type which contains itself does not recurse for ever.
      this.definitions[name] = {};
      this.definitions[name] = this.inline(type);
    }
    return { $ref: REFERENCE_PREFIX + name };
  }

  #union(type: ts.UnionType): Schema {
    // JSON has no undefined. A field that may be undefined is absent instead.
    const members = type.types
      .filter((member) => !hasFlag(member, ts.TypeFlags.Undefined))
      .map((member) => this.#referenceOrInline(member));
    if (members.length === 1) return members[0];
    const isEnum = members.every((member) => "const" in member);
    return isEnum ? { enum: members.map((member) => member.const) } : { anyOf: members };
  }

  #object(type: ts.Type): Schema {
    const properties: Record<string, Schema> = {};
    const required: string[] = [];
    for (const field of checker.getPropertiesOfType(type)) {
      const comment = ts.displayPartsToString(field.getDocumentationComment(checker));
      properties[field.name] = {
        description: comment || undefined,
        ...this.#referenceOrInline(typeOfField(field)),
      };
      if (!hasFlag(field, ts.SymbolFlags.Optional)) required.push(field.name);
    }
    const schema: Schema = { type: "object", properties, required };
    if (this.#refusesUnknownKeys) schema.additionalProperties = false;
    return schema;
  }
}

/** The library types an input loosely, so a schema uses the union of the exact forms instead. */
function withExactInputs(type: ts.Type): ts.Type {
  if (type.symbol?.name !== "InputForm") return type;
  return exportedType(".tools/input_forms.ts", "AnyInput");
}

/** Returns undefined for an unnamed type, and for a generic alias, whose name fits many types. */
function definitionName(type: ts.Type): string | undefined {
  if (type.aliasTypeArguments) return undefined;
  if (type.aliasSymbol) return type.aliasSymbol.name;
  return type.isClassOrInterface() ? type.symbol.name : undefined;
}

/**
 * The compiler adds `undefined` to the type of an optional field, and that loses the type's name. So
 * the type is taken as written, unless the field is transient: derived from a generic or mapped type.
 */
function typeOfField(field: ts.Symbol): ts.Type {
  const [declaration] = field.declarations as ts.PropertySignature[];
  const isOptional = hasFlag(field, ts.SymbolFlags.Optional);
  const isDerived = hasFlag(field, ts.SymbolFlags.Transient);
  if (isOptional && !isDerived && declaration.type) {
    return checker.getTypeFromTypeNode(declaration.type);
  }
  return checker.getTypeOfSymbol(field);
}

function documentSchema(kind: string): Schema {
  const [modulePath, typeName] = DOCUMENTS[kind];
  // Contracts refuse unknown keys. Output may gain fields within one schema version.
  const builder = new SchemaBuilder({ refusesUnknownKeys: kind === "contract" });
  const root = builder.inline(exportedType(modulePath, typeName));
  return {
    title: `SpecProof ${kind}`,
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...root,
    $defs: builder.definitions,
  };
}

/** The schema of each kind of document. */
export const SCHEMAS: Record<string, Schema> = Object.fromEntries(
  Object.keys(DOCUMENTS).map((kind) => [kind, documentSchema(kind)]),
);

/**
 * The definitions that the reader of reports checks against, by name. They have no descriptions, and
 * each `$ref` is a bare name. Contracts are left to their own, exact reader.
 */
export function reportShape(): Record<string, unknown> {
  const { $defs, properties, required } = SCHEMAS.coverage;
  const definitions: Record<string, unknown> = {
    ...$defs as Schema,
    Report: { type: "object", properties, required },
    ContractForm: { type: "object", properties: {} },
  };
  const reached = new Set(["Report"]);
  function simplify(key: string, value: unknown): unknown {
    if (key === "description") return undefined;
    if (key !== "$ref") return value;
    const name = String(value).slice(REFERENCE_PREFIX.length);
    reached.add(name);
    return name;
  }
  const shape: Record<string, unknown> = {};
  // The loop also visits the names that are added to the set while it runs.
  for (const name of reached) shape[name] = JSON.parse(JSON.stringify(definitions[name]), simplify);
  return shape;
}
