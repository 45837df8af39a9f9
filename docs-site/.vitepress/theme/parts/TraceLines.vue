<script setup>
import { useWords } from '../words.js'

// The first `shown` lines of an agent's turn.
defineProps({ lines: Array, shown: Number })
const { t } = useWords()
const KINDS = {
  user: '用户',
  thought: '思考',
  action: '行动',
  observation: '观察',
  answer: '回答',
  'model writes': '模型写道',
}
</script>

<template>
  <div class="steps" role="list">
    <div
      v-for="(line, i) in lines.slice(0, shown)"
      :key="i"
      :class="['step', line.kind, { current: i === shown - 1 }]"
      role="listitem"
    >
      <small>{{ t(line.kind, KINDS[line.kind]) }}</small>
      <span class="text">{{ line.text }}</span>
    </div>
  </div>
</template>
