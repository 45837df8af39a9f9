<script setup>
import { useId } from 'vue'

// The model is the index of the chosen option.
defineProps({ label: String, options: Array })
const chosen = defineModel({ type: Number })
const name = useId()
</script>

<template>
  <div class="choice" role="radiogroup" :aria-label="label">
    <span>{{ label }}</span>
    <label v-for="(option, i) in options" :key="i" :class="{ chosen: i === chosen }">
      <input v-model="chosen" type="radio" :name="name" :value="i" />{{ option }}
    </label>
  </div>
</template>
