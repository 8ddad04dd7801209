/** The partitions that a store has been asked to change since the caller last emptied this. The rest hold what they did. */
export function changedRooms({ storage }) {
  const changed = new Set();
  const commit = storage.commit.bind(storage);
  storage.commit = (partition, change) => {
    changed.add(partition);
    return commit(partition, change).finally(() => changed.add(partition));
  };
  return changed;
}
