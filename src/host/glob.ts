/** Matches a path with forward slashes. `*` and `?` stay within one name; `**` spans folders. */
export function globToRegExp(glob: string): RegExp {
  const source = glob.replace(/^\.\//, "").replace(/\/$/, "").replace(
    /(?<=^|\/)\*\*\/|\*\*+|\*|\?|\[!?[\w.-]+\]|\{[\w,.-]+\}|\\?[^\w/]/gu,
    (token) => {
      if (token === "**/") return "(?:.*/)?";
      if (token.startsWith("**")) return ".*";
      if (token === "*") return "[^/]*";
      if (token === "?") return "[^/]";
      if (/^\[./.test(token)) return token.replace("[!", "[^");
      if (/^\{./.test(token)) {
        return `(?:${token.slice(1, -1).replaceAll(".", "\\.").replaceAll(",", "|")})`;
      }
      return token.replace(/^\\(?=.)/, "").replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
    },
  );
  try {
    return new RegExp(`^${source}$`, "s");
  } catch {
    // As in git, a pattern with a backwards range matches nothing.
    return /(?!)/;
  }
}
