/** Adds an item to the list under its key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function valuesByName<Value>(entries: Iterable<readonly [string, Value]>): Map<string, Value[]> {
  const values = new Map<string, Value[]>();
  for (const [name, value] of entries) addTo(values, name, value);
  return values;
}

/** The items that pass the test, and those that do not. */
export function partition<Item>(items: readonly Item[], test: (item: Item) => boolean): [Item[], Item[]] {
  const halves: [Item[], Item[]] = [[], []];
  for (const item of items) halves[test(item) ? 0 : 1].push(item);
  return halves;
}

export function grouped<Key, Item>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyFor(item), item);
  return groups;
}

export function remembered<Key, Value>(
  memory: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = memory.get(key);
  if (value === undefined) {
    value = make();
    memory.set(key, value);
  }
  return value;
}

export const distinct = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The first item with each key. */
export const distinctBy = <Item>(items: Iterable<Item>, keyFor: (item: Item) => unknown): Item[] =>
  Array.from(grouped(items, keyFor).values(), ([first]) => first as Item);

/** The first of those with the highest score. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let [found, highest]: [Item | undefined, number] = [undefined, Number.NEGATIVE_INFINITY];
  for (const item of items) {
    const points = score(item);
    if (points > highest) [found, highest] = [item, points];
  }
  return found;
}

export const present = <Item>(items: readonly (Item | null | undefined)[]): Item[] =>
  items.filter((item): item is Item => item !== null && item !== undefined);
