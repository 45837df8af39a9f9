<script setup>
import { share } from '../words.js'

// Each column is a stack of { value, tone }. A slider beside the chart gives the keyboard what a pointer has here.
const props = defineProps({ columns: Array, max: Number, current: Number, label: String, marks: Array })
const emit = defineEmits(['pick'])

function scrub(event) {
  if (event.buttons !== 1) return
  const box = event.currentTarget.getBoundingClientRect()
  const index = Math.floor(((event.clientX - box.left) / box.width) * props.columns.length)
  if (props.columns[index]) emit('pick', index)
}
</script>

<template>
  <div
    :class="['columns', { dense: columns.length > 60 }]"
    role="img"
    :aria-label="label"
    @pointerdown="scrub"
    @pointermove="scrub"
  >
    <span v-for="(column, i) in columns" :key="i" :class="{ current: i === current, later: i > current }">
      <i v-for="(part, j) in column" :key="j" :class="part.tone" :style="{ height: share(part.value, max) }" />
    </span>
    <u
      v-for="mark in marks"
      :key="mark.value"
      :class="{ strong: mark.strong }"
      :style="{ bottom: share(mark.value, max) }"
    />
  </div>
</template>
