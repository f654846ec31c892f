import { z } from "zod";

export const userInput = z.object({
  email: z.email(),
  password: z.string().min(8),
});

export const projectInput = z.object({
  name: z.string().min(1).max(40),
});

export const taskInput = z.object({
  title: z.string().min(1).max(80),
  priority: z.int().min(1).max(5).default(3),
  status: z.enum(["open", "done"]).default("open"),
  due: z.iso.date().optional(),
});
