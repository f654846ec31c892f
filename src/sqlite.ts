/**
 * A ready store for generated tests, on a database of `node:sqlite`.
 *
 * @module
 */
import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import { camelCase, snakeCase } from "./codegen/names.ts";

/** A row. It has each column under its own name, and in camel case. */
export type StoredRow = Record<string, unknown>;

/** The result of {@linkcode sqliteStore}. */
export interface SqliteStore {
  /** The database. Give it to the app, so that its queries are counted. */
  db: DatabaseSync;
  /** Returns the new row. A duplicate is refused with `issues`. */
  insert(record: string, values: Record<string, unknown>): StoredRow;
  /** The row with this id, if there is one. */
  find(record: string, id: unknown): StoredRow | undefined;
  /** Every row. */
  list(record: string): StoredRow[];
  /** Throws if a foreign key forbids it. */
  delete(record: string, id: unknown): void;
  /** How many statements have run so far. */
  queryCount(): number;
  /** Closes the database. */
  close(): void;
}

const RUNNING_METHODS = ["run", "get", "all", "iterate"] as const;

/**
 * Makes a database that has its tables, and no rows, into a store. The table of `TaskList` is
 * `task_list` or its plural, unless `tables` names another, and the column of `dueOn` is that or `due_on`.
 * A boolean is stored as 0 or 1, a Date as ISO text, and an array as JSON.
 *
 * @example
 * ```ts
 * import { sqliteStore } from "@specproof/core/sqlite";
 * import assert from "node:assert/strict";
 * import { DatabaseSync } from "node:sqlite";
 *
 * const db = new DatabaseSync(":memory:");
 * db.exec("CREATE TABLE tasks (id INTEGER PRIMARY KEY, due_on TEXT)");
 * assert.equal(sqliteStore(db).insert("Task", { dueOn: "2027-01-31" }).id, 1);
 * ```
 */
export function sqliteStore(
  db: DatabaseSync,
  { tables = {} }: { tables?: Record<string, string> } = {},
): SqliteStore {
  const prepare = db.prepare.bind(db);
  const queryCount = countStatements(db);
  const tableNames = prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all().map((
    { name },
  ) => `${name}`);

  function tableOf(record: string): string {
    const stem = snakeCase(record);
    const spellings = [stem, `${stem}s`, `${stem}es`, stem.replace(/y$/, "ies")];
    const table = tables[record] ?? tableNames.find((name) => spellings.includes(snakeCase(name)));
    if (table === undefined) {
      throw new Error(`No table is named after ${record}. Name one in the option tables.`);
    }
    return table;
  }

  function columnsOf(record: string): string[] {
    return prepare("SELECT name FROM pragma_table_info(?)").all(tableOf(record)).map(({ name }) =>
      `${name}`
    );
  }

  /** A field may be named as its column is, or in camel case, so a row has both. */
  function rowOf(stored: StoredRow): StoredRow {
    return {
      ...stored,
      ...Object.fromEntries(
        Object.entries(stored).map(([column, value]) => [camelCase(column), value]),
      ),
    };
  }

  return {
    db,
    queryCount,
    insert(record, values) {
      const given = Object.entries(values).filter(([, value]) => value !== undefined);
      const known = columnsOf(record);
      const columns = given.map(([field]) =>
        known.find((column) => camelCase(column) === camelCase(field)) ?? field
      );
      const names = columns.map(quotedName).join(", ");
      const placeholders = columns.map(() => "?").join(", ");
      const filling = given.length === 0 ? "DEFAULT VALUES" : `(${names}) VALUES (${placeholders})`;
      try {
        return rowOf(
          prepare(`INSERT INTO ${quotedName(tableOf(record))} ${filling} RETURNING *`).get(
            ...given.map(([, value]) => sqlValueOf(value)),
          )!,
        );
      } catch (error) {
        throw withIssues(error as Error, Object.keys(values));
      }
    },
    find(record, id) {
      const stored = prepare(`SELECT * FROM ${quotedName(tableOf(record))} WHERE id = ?`).get(
        id as SQLInputValue,
      );
      return stored && rowOf(stored);
    },
    list: (record) =>
      prepare(`SELECT * FROM ${quotedName(tableOf(record))} ORDER BY id`).all().map(rowOf),
    delete(record, id): void {
      const statement = prepare(`DELETE FROM ${quotedName(tableOf(record))} WHERE id = ?`);
      statement.run(id as SQLInputValue);
    },
    close: () => db.close(),
  };
}

/** Counts each run of a statement that is prepared from now on. */
function countStatements(db: DatabaseSync): () => number {
  let count = 0;
  const prepare = db.prepare.bind(db);
  db.prepare = (...args) => {
    const statement = prepare(...args);
    for (const name of RUNNING_METHODS) {
      const method = statement[name] as (...values: unknown[]) => never;
      statement[name] = (...values: unknown[]) => {
        count++;
        return method.apply(statement, values);
      };
    }
    return statement;
  };
  return () => count;
}

function quotedName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function sqlValueOf(value: unknown): SQLInputValue {
  if (typeof value === "boolean") return Number(value);
  if (value instanceof Date) return value.toJSON();
  return Array.isArray(value) ? JSON.stringify(value) : value as SQLInputValue;
}

/** SQLite names the columns of a unique index, unless it is on an expression. */
function withIssues(error: Error, fields: string[]): Error {
  const [, list] = /UNIQUE constraint failed: (.*)/.exec(error.message) ?? [];
  if (list === undefined) return error;
  const named = fields.filter((field) =>
    list.split(", ").some((column) => camelCase(column.replace(/.*\./, "")) === camelCase(field))
  );
  const issues = named.length > 0
    ? named.map((field) => ({ field, code: "unique" }))
    : [{ code: "unique" }];
  return Object.assign(error, { issues });
}
