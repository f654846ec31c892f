// Derives the JSON Schemas from the types of the documents, so that the two cannot drift apart.
import ts from "npm:typescript@6.0.3";

/** For each schema, the module and the type. */
const DOCUMENTS: Record<string, [string, string]> = {
  contract: [".tools/input_forms.ts", "ContractFile"],
  check: ["mod.ts", "CheckResult"],
  plan: ["mod.ts", "PlanResult"],
  coverage: ["mod.ts", "CoverageReport"],
  suggestions: ["mod.ts", "Suggestions"],
  cases: ["src/project.ts", "CaseTable"],
  baseline: ["src/project.ts", "Baseline"],
  init: ["src/project.ts", "InitResult"],
  explanation: ["src/project.ts", "Explanation"],
  skills_export: ["src/project.ts", "SkillsExport"],
  completions: ["src/cli/commands/completions.ts", "Completions"],
  ...Object.fromEntries(
    ["Gate", "Status", "Files", "Sync", "Scaffold"].map((
      name,
    ) => [`trace_${name.toLowerCase()}`, ["src/trace/mod.ts", `Trace${name}`]]),
  ),
  trace_inspect: ["src/trace/mod.ts", "TraceInspection"],
  trace_test: ["src/trace/mod.ts", "TraceRun"],
  suite_evidence: ["src/trace/mod.ts", "SuiteRecord"],
  generation: ["src/generate/mod.ts", "Generation"],
  error: ["src/diagnostics/document.ts", "Failure"],
};

type Schema = Record<string, unknown>;

const options = {
  strict: true,
  allowImportingTsExtensions: true,
  noEmit: true,
  types: [],
  lib: ["lib.esnext.d.ts"],
};
const program = ts.createProgram(
  [...new Set(Object.values(DOCUMENTS).map(([path]) => path))],
  options,
);
const checker = program.getTypeChecker();

function typeNamed(path: string, name: string): ts.Type {
  const symbol = checker.tryGetMemberInModuleExports(
    name,
    checker.getSymbolAtLocation(program.getSourceFile(path)!)!,
  )!;
  return checker.getDeclaredTypeOfSymbol(
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
  );
}

function schemaOf(root: ts.Type, isClosed: boolean): Schema {
  const definitions: Record<string, Schema> = {};
  const refer = (given: ts.Type): Schema => {
    const type = given.symbol?.name === "InputForm"
      ? typeNamed(".tools/input_forms.ts", "AnyInput")
      : given;
    const name = type.aliasSymbol?.name ??
      (type.isClassOrInterface() ? type.symbol.name : undefined);
    if (!name || type.aliasTypeArguments) return spell(type);
    if (!(name in definitions)) definitions[name] = {}, definitions[name] = spell(type);
    return { $ref: `#/$defs/${name}` };
  };
  const spell = (type: ts.Type): Schema => {
    const text = checker.typeToString(type);
    if (/^(string|number|boolean|null)$/.test(text)) return { type: text };
    if (/^(unknown|any)$/.test(text)) return {};
    if (type.isLiteral() || /^(true|false)$/.test(text)) {
      return { const: type.isLiteral() ? type.value : text === "true" };
    }
    if (type.isUnion()) {
      const members = type.types.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)).map(
        refer,
      );
      if (members.length === 1) return members[0];
      return members.every((member) => "const" in member)
        ? { enum: members.map((member) => member.const) }
        : { anyOf: members };
    }
    if (checker.isArrayType(type)) {
      return { type: "array", items: refer(checker.getTypeArguments(type as ts.TypeReference)[0]) };
    }
    const index = type.getStringIndexType();
    if (index) return { type: "object", additionalProperties: refer(index) };
    const fields = checker.getPropertiesOfType(type);
    const properties = fields.map((field) => {
      const [declaration] = field.declarations as ts.PropertySignature[];
      const isPlain = field.flags & ts.SymbolFlags.Optional && declaration.type &&
        !(field.flags & ts.SymbolFlags.Transient);
      const description = ts.displayPartsToString(field.getDocumentationComment(checker)) ||
        undefined;
      return [field.name, {
        description,
        ...refer(
          isPlain ? checker.getTypeFromTypeNode(declaration.type!) : checker.getTypeOfSymbol(field),
        ),
      }];
    });
    const required = fields.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map((
      { name },
    ) => name);
    return {
      type: "object",
      properties: Object.fromEntries(properties),
      required,
      ...isClosed && { additionalProperties: false },
    };
  };
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...spell(root),
    $defs: definitions,
  };
}

/** Contracts refuse unknown keys. Output may gain fields within one schema version. */
export const SCHEMAS: Record<string, Schema> = Object.fromEntries(
  Object.entries(DOCUMENTS).map((
    [kind, [path, name]],
  ) => [kind, {
    title: `SpecProof ${kind}`,
    ...schemaOf(typeNamed(path, name), kind === "contract"),
  }]),
);

/** The report's schema as the reader uses it. Contracts are left to their own, exact reader. */
export function reportShape(): Record<string, unknown> {
  const { $defs, properties, required } = SCHEMAS.coverage;
  const all: Record<string, unknown> = {
    ...$defs as Schema,
    Report: { type: "object", properties, required },
    ContractForm: { type: "object", properties: {} },
  };
  const used = new Set(["Report"]);
  const shape: Record<string, unknown> = {};
  for (const name of used) {
    shape[name] = JSON.parse(JSON.stringify(all[name]), (key, value) => {
      if (key !== "$ref") return key === "description" ? undefined : value;
      const other = value.slice("#/$defs/".length);
      return used.add(other), other;
    });
  }
  return shape;
}
