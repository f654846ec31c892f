// Notices when a call has changed a built-in, and puts the built-in back.

const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty } = Reflect;

/** Input can lead code to these through `__proto__`, `constructor` and `prototype`. */
const WATCHED: Record<string, object> = {
  "Object.prototype": Object.prototype,
  "Array.prototype": Array.prototype,
  "String.prototype": String.prototype,
  "Function.prototype": Function.prototype,
  "Object": Object,
};

type Snapshot = {
  name: string;
  holder: object;
  properties: Map<PropertyKey, PropertyDescriptor>;
}[];

/** Modules may add to a built-in as they load, so this is taken after they have. */
export function snapshotBuiltIns(): Snapshot {
  return Object.entries(WATCHED).map(([name, holder]) => ({
    name,
    holder,
    properties: new Map(
      ownKeys(holder).map((key) => [key, getOwnPropertyDescriptor(holder, key)!]),
    ),
  }));
}

/** Returns the first property that had been added or replaced, if any had. */
export function restoreBuiltIns(snapshot: Snapshot): string | undefined {
  let changed: string | undefined;
  for (const { name, holder, properties } of snapshot) {
    const keys = ownKeys(holder);
    // Comparing each value is slow, and only those of Object.prototype are in every object's way.
    if (keys.length === properties.size && holder !== Object.prototype) continue;
    for (const key of keys) {
      const before = properties.get(key);
      if (before && before.value === getOwnPropertyDescriptor(holder, key)!.value) continue;
      changed ??= `${name}.${String(key)}`;
      if (before) defineProperty(holder, key, before);
      else deleteProperty(holder, key);
    }
  }
  return changed;
}
