<template>
  <div class="field-grid">
    <slot />
  </div>
</template>

<style lang="scss" scoped>
// Unlike in a FieldRow, a field keeps its width when its neighbours come and go.
.field-grid {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  align-items: center;
  gap: 10px;

  > :deep(.wide) {
    grid-column: span 2;
  }

  @container (width < 600px) {
    grid-template-columns: repeat(2, minmax(0, 1fr));

    > :deep(.wide), > :deep(.wide-when-narrow) {
      grid-column: 1 / -1;
    }
  }
}
</style>
