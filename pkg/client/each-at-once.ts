/** Calls `work` for each item in order, `width` at a time. */
export async function eachAtOnce<T>(items: T[], width: number, work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();

  await Promise.all(Array.from({ length: width }, async () => {
    for (const item of queue) {
      await work(item);
    }
  }));
}
