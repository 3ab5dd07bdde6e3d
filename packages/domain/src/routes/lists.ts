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
