export interface Measurement {
  name: string;
  value: number;
  /** Such as `ms`, `MiB` or `×`. */
  unit: string;
  /** The most that the value should be. Absent for a figure that only informs. */
  target?: number;
  /** What a ratio was made of. */
  detail?: string;
}

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;

  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
