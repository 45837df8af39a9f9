<script setup>
import { computed, ref } from 'vue'
import Panel from '../parts/Panel.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const bytes = data.cuts[0].hex.split(' ').filter((byte) => byte !== '/')
const after = ref(data.shown)
const cut = computed(() => data.cuts[after.value - 1])
const position = computed(() => t(`Cut after byte ${after.value}`, `在第 ${after.value} 个字节之后切开`))
</script>

<template>
  <p class="title">{{ t('A cut through the bytes of a reply', '在一条回复的字节之间切开') }}</p>
  <TryThis
    :en="`Drag the cut, or use the arrow keys: ${data.cutsInsideCharacters} of the ${data.cuts.length} cuts fall inside a character and damage the naive text, and none harms the reference.`"
    :zh="`拖动切口，或使用方向键：${data.cuts.length} 个位置里有 ${data.cutsInsideCharacters} 个落在字符中间，会损坏朴素版本的文本，参考实现则始终完好。`"
  />
  <div class="bytes" :style="{ '--count': bytes.length }">
    <b v-for="(each, i) in data.characters" :key="i" :style="{ gridColumn: `span ${each.bytes}` }">{{ each.text }}</b>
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
