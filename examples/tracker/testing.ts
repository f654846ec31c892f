import { sqliteStore } from "@specproof/core/sqlite";
import { openDatabase } from "./db.ts";

export const openStore = () => sqliteStore(openDatabase(":memory:"));
