import { createHash } from "node:crypto";
import { DatabaseSync } from "node:sqlite";

export interface User {
  id: number;
  email: string;
  passwordHash: string;
  role: "viewer" | "member" | "admin";
}

export interface Project {
  id: number;
  name: string;
  ownerId: number;
}

export interface Task {
  id: number;
  projectId: number;
  authorId: number;
  title: string;
  priority: number;
  status: string;
  due: string | null;
}

export function openDatabase(path: string): DatabaseSync {
  const db = new DatabaseSync(path);
  db.exec(`
    CREATE TABLE IF NOT EXISTS users (
      id INTEGER PRIMARY KEY,
      email TEXT NOT NULL UNIQUE COLLATE NOCASE,
      passwordHash TEXT NOT NULL,
      role TEXT NOT NULL DEFAULT 'member'
    );
    CREATE TABLE IF NOT EXISTS projects (
      id INTEGER PRIMARY KEY,
      name TEXT NOT NULL,
      ownerId INTEGER NOT NULL REFERENCES users,
      UNIQUE (name, ownerId)
    );
    CREATE TABLE IF NOT EXISTS tasks (
      id INTEGER PRIMARY KEY,
      projectId INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
      authorId INTEGER NOT NULL REFERENCES users,
      title TEXT NOT NULL,
      priority INTEGER NOT NULL,
      status TEXT NOT NULL,
      due TEXT
    );
  `);
  return db;
}

/** A real app needs a salted, slow hash such as scrypt. This one keeps the example quick. */
export function hashPassword(password: string): string {
  return createHash("sha256").update(password).digest("hex");
}
