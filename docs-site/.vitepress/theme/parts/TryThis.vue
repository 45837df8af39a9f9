<script setup>
import { useWords } from '../words.js'

// One sentence: what to try, and what the reader will then see. test/figure-cases.js tries it.
defineProps({ en: String, zh: String })
const { t } = useWords()
</script>

<template>
  <p class="try-this">{{ t(en, zh) }}</p>
</template>
