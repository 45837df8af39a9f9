<script setup>
import { useWords } from '../words.js'

defineProps({ name: String, command: String, data: Object })
const { t } = useWords()
const figures = import.meta.glob('../figures/*.vue', { eager: true, import: 'default' })
</script>

<template>
  <figure class="lab-figure" :data-figure="name">
    <component :is="figures[`../figures/${name}.vue`]" :data="data" />
    <figcaption>
      {{ t('Data:', '数据来自') }} <code>./lab run {{ command }} --json</code>
    </figcaption>
  </figure>
</template>
