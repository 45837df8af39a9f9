<script setup>
import { share } from '../words.js'

// Parts are { value, tone } and marks are { value, strong }, both on a scale that ends at max.
defineProps({ label: String, parts: Array, max: Number, marks: Array, text: String })
</script>

<template>
  <div class="bar-row">
    <span v-if="label" class="bar-label">{{ label }}</span>
    <span class="bar" aria-hidden="true">
      <i v-for="(part, i) in parts" :key="i" :class="part.tone" :style="{ width: share(part.value, max) }" />
      <u
        v-for="mark in marks"
        :key="mark.value"
        :class="{ strong: mark.strong }"
        :style="{ left: share(mark.value, max) }"
      />
    </span>
    <span class="bar-text">{{ text }}</span>
  </div>
</template>
