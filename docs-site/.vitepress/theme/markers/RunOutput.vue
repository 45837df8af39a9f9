<script setup>
import { computed } from 'vue'
import { useWords } from '../words.js'

const props = defineProps({ command: String, text: String })
const { t } = useWords()

// A terminal gives a wide character exactly two columns, and the output's tables count on that. Odd pieces are wide.
const WIDE = /([\p{Script=Han}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60])/u
const pieces = computed(() => props.text.replace(/^\n+/, '').trimEnd().split(WIDE))
</script>

<template>
  <details class="run-output" open>
    <summary>
      {{ t('Output when this site was built:', '构建本站时的真实输出：') }} <code>./lab run {{ command }}</code>
    </summary>
    <pre
      tabindex="0"
      lang="en"
    ><span v-for="(piece, i) in pieces" :key="i" :class="{ wide: i % 2 }" v-text="piece" /></pre>
  </details>
</template>
