<script setup>
import { useWords } from '../words.js'

// A verdict is always given in words, so that colour is never the only sign.
defineProps({ name: String, verdict: String, bad: Boolean, neutral: Boolean })
const { version } = useWords()
</script>

<template>
  <div class="panel" :data-version="name">
    <div class="panel-head" aria-live="polite" aria-atomic="true">
      <b>{{ version(name) }}</b>
      <span v-if="verdict" :class="['verdict', neutral ? 'grey' : bad ? 'bad' : 'good']">{{ verdict }}</span>
    </div>
    <slot />
  </div>
</template>
