<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const bytes = data.cuts[0].hex.split(' ').filter((byte) => byte !== '/')
const characters = [...data.sample].map((text) => ({ text, width: new TextEncoder().encode(text).length }))
const after = ref(Math.min(2, data.cuts.length))
const cut = computed(() => data.cuts[after.value - 1])
const position = computed(() => t(`Cut after byte ${after.value}`, `在第 ${after.value} 个字节之后切开`))
</script>

<template>
  <p class="title">
    {{ t('Drag the cut through the bytes, or use the arrow keys', '拖动切口穿过这些字节，也可以用方向键') }}
  </p>
  <div class="bytes" :style="{ '--count': bytes.length }">
    <b v-for="({ text, width }, i) in characters" :key="i" :style="{ gridColumn: `span ${width}` }">{{ text }}</b>
    <span v-for="(byte, i) in bytes" :key="`byte ${i}`" :class="['chip', i < after ? 'blue' : 'amber']">{{
      byte
    }}</span>
    <input
      min="1"
      :max="data.cuts.length"
      v-model.number="after"
      type="range"
      :aria-label="t('The cut', '切口')"
      :aria-valuetext="position"
    />
  </div>
  <p class="note">{{ position }}</p>
  <div class="panels">
    <Panel
      v-for="(text, i) in cut.texts"
      :key="i"
      :name="data.versions[i]"
      :bad="text !== data.sample"
      :verdict="text === data.sample ? t('intact', '完好') : t('damaged', '损坏')"
    >
      <p class="large">{{ text }}</p>
    </Panel>
  </div>
</template>

<style scoped>
.bytes {
  --grip: 24px;
  position: relative;
  display: grid;
  grid-template-columns: repeat(var(--count), minmax(0, 1fr));
  margin: 12px 0 20px;
  text-align: center;
}
b {
  margin: 0 3px 12px;
  border-bottom: 2px solid var(--vp-c-text-3);
  font-size: 24px;
  line-height: 40px;
}
.bytes .chip {
  min-width: 0;
  padding: 0;
  border-radius: 0;
  font-size: clamp(10px, 2.8vw, 14px);
  line-height: 40px;
}
/* A real range input lies over the bytes, so that its thumb stops on their borders. */
input {
  position: absolute;
  bottom: -8px;
  left: calc(100% / var(--count) - var(--grip) / 2);
  width: calc(100% - 200% / var(--count) + var(--grip));
  height: 56px;
  margin: 0;
  appearance: none;
  background: none;
  cursor: ew-resize;
  --thumb:
    radial-gradient(circle at 50% 6px, var(--vp-c-text-1) 5.5px, transparent 6px),
    radial-gradient(circle at 50% 50px, var(--vp-c-text-1) 5.5px, transparent 6px),
    linear-gradient(var(--vp-c-text-1) 0 0) center / 2px 100% no-repeat;
}
input::-webkit-slider-thumb {
  appearance: none;
  width: var(--grip);
  height: 56px;
  background: var(--thumb);
  box-shadow: none;
}
input::-moz-range-thumb {
  width: var(--grip);
  height: 56px;
  border: 0;
  background: var(--thumb);
}
</style>
