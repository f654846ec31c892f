/** The words that differ, as `[-old-]{+new+}`, with a little around them. */
export function changedWords(before: string, after: string): string {
  const [old, now] = [before.split(" "), after.split(" ")];
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const middle = (list: string[]): string => list.slice(head, list.length - tail).join(" ");
  const change = (middle(old) && `[-${middle(old)}-]`) + (middle(now) && `{+${middle(now)}+}`);
  return [
    ...now.slice(Math.max(0, head - 3), head),
    change,
    ...now.slice(now.length - tail).slice(0, 3),
  ].join(" ");
}
