/** Splits items into pages of the given size. The last page may be shorter. */
export function paginate<Item>(items: Item[], size: number): Item[][] {
  const pages: Item[][] = [];
  for (let start = 0; start < items.length; start += size) {
    pages.push(items.slice(start, start + size));
  }
  return pages;
}

/** The initials for an avatar: "AL" for "Ada Lovelace". */
export function initials(name: string): string {
  return name.split(" ").map((word) => word[0].toUpperCase()).join("");
}
