<template>
  <div class="action-row">
    <slot />
  </div>
</template>

<style lang="scss" scoped>
.action-row {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 12px;
  margin: 10px 0;
}
</style>
