<template>
  <div class="field-row">
    <slot />
  </div>
</template>

<style lang="scss" scoped>
.field-row {
  display: flex;
  flex-wrap: wrap;
  gap: 10px;
  margin: 10px 0;

  > :deep(*) {
    flex: 1 1 170px;
    min-width: 0;
  }

  > :deep(.wide) {
    flex: 2 1 300px;
  }
}
</style>
