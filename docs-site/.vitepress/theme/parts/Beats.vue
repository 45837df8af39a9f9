<script setup>
import { useWords } from '../words.js'

// The first `shown` beats of an agent's turn.
defineProps({ beats: Array, shown: Number })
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
      v-for="(beat, i) in beats.slice(0, shown)"
      :key="i"
      :class="['step', beat.kind, { current: i === shown - 1 }]"
      role="listitem"
    >
      <small>{{ t(beat.kind, KINDS[beat.kind]) }}</small>
      <span class="text">{{ beat.text }}</span>
    </div>
  </div>
</template>
