import { onBeforeUnmount, shallowRef } from 'vue';

type Place<Row, Placeholder> = { row: Row; index: number; placeholder?: undefined } | { placeholder: Placeholder; row?: undefined; index?: undefined };

export interface Placeholders<Placeholder> {
  /** Keeps the place of the row that this click removes. A key press needs none. */
  keep(click: MouseEvent, place: number, placeholder: Placeholder): void;
  among<Row>(rows: Row[]): Place<Row, Placeholder>[];
}

/**
 * Keeps a list still under the pointer: a removed row leaves a placeholder, so a second click cannot hit the next row.
 * They go when the pointer leaves the form, on a key press, and after a click on something else.
 */
export function usePlaceholders<Placeholder>(): Placeholders<Placeholder> {
  const kept = shallowRef<[place: number, Placeholder][]>([]);
  let listening: AbortController | undefined;

  function clear(): void {
    kept.value = [];
    listening?.abort();
    listening = undefined;
  }

  function listen(list: Element): AbortController {
    const controller = new AbortController();
    const { signal } = controller;
    const area = list.closest('[data-still-area]') ?? list;

    area.addEventListener('pointerleave', clear, { signal });
    area.addEventListener('keydown', clear, { signal });
    area.addEventListener('click', (event) => event.composedPath().includes(list) || clear(), { signal });

    return controller;
  }

  onBeforeUnmount(clear);

  return {
    keep({ detail, currentTarget }, place, placeholder) {
      const list = (currentTarget as Element).closest('ul');

      if (detail > 0 && list) {
        listening ??= listen(list);
        kept.value = [...kept.value, [place, placeholder] as [number, Placeholder]].sort(([one], [other]) => one - other);
      }
    },
    among<Row>(rows: Row[]) {
      const all: Place<Row, Placeholder>[] = rows.map((row, index) => ({ row, index }));

      kept.value.forEach(([place, placeholder]) => all.splice(place, 0, { placeholder }));

      return all;
    },
  };
}

/** For a capturing click listener: the second click of a double click presses no button, wherever the first one left it. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && (event.target as Element).closest('button')) {
    event.preventDefault();
    event.stopPropagation();
  }
}
