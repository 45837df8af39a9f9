<script setup>
import { useId } from 'vue'
import { useWords } from '../words.js'

const props = defineProps({ label: String, min: { type: Number, default: 0 }, max: Number, text: String })
const value = defineModel({ type: Number })
const { t } = useWords()
const id = useId()

function move(by) {
  value.value = Math.min(props.max, Math.max(props.min, value.value + by))
}
</script>

<template>
  <div class="slider">
    <label :for="id">
      {{ label }} <b>{{ text ?? `${value} / ${max}` }}</b>
    </label>
    <button type="button" :aria-label="t('Back', '后退')" :aria-disabled="value <= min" @click="move(-1)">‹</button>
    <input :id="id" :min="min" :max="max" v-model.number="value" type="range" :aria-valuetext="text" />
    <button type="button" :aria-label="t('Forward', '前进')" :aria-disabled="value >= max" @click="move(1)">›</button>
  </div>
</template>
