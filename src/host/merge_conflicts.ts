/** A conflict as git writes it. The part after `|||||||`, which is the common base, is optional. */
const CONFLICT =
  /^<{7}(?: .*)?\r?\n([^]*?)(?:^\|{7}(?: .*)?\r?\n[^]*?)?^={7}\r?\n([^]*?)^>{7}(?: .*)?(?:\r?\n|$)/gm;

/** The text as each side of a merge would have it. Returns undefined if it has no conflict. */
export function conflictSides(text: string): [ours: string, theirs: string] | undefined {
  if (!text.includes("<<<<<<<")) return undefined;
  const ours = text.replace(CONFLICT, "$1");
  return ours === text ? undefined : [ours, text.replace(CONFLICT, "$2")];
}
