<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const at = ref(data.races.findIndex(({ first }) => first === data.first))
const race = computed(() => data.races[at.value])
const longest = computed(() => Math.max(...race.value.runs.map(({ millis }) => millis)))

const CITIES = ['Oslo', 'Cairo']
const parts = ({ index, start, end }) => [{ value: start }, { value: end - start, tone: index ? 'amber' : 'blue' }]

function verdict({ swapped, millis }) {
  const time = `${number(millis)} ms`
  return swapped
    ? t(`swapped after ${time}`, `${time} 后得到对调的答案`)
    : t(`right after ${time}`, `${time} 后得到正确的答案`)
}
</script>

<template>
  <p class="title">{{ t('Two calls of one tool, and a scripted vendor', '同一个工具的两次调用，厂商由脚本模拟') }}</p>
  <TryThis
    :en="`Make the call for Oslo quicker: below Cairo’s ${data.second} ms the naive version looks right, and the reference is right at every speed.`"
    :zh="`让 Oslo 的调用快一些：一旦快过 Cairo 的 ${data.second} ms，朴素版本看起来就是对的；参考实现在任何速度下都是对的。`"
  />
  <Slider
    v-model="at"
    :label="t('The call for Oslo takes', 'Oslo 的调用耗时')"
    :max="data.races.length - 1"
    :text="`${number(race.first)} ms`"
  />
  <Panel v-for="run in race.runs" :key="run.version" :name="run.version" :bad="run.swapped" :verdict="verdict(run)">
    <Bar
      v-for="span in run.spans"
      :key="span.index"
      :label="CITIES[span.index]"
      :parts="parts(span)"
      :max="longest"
      :text="`${number(span.end)} ms`"
    />
    <p class="note">{{ t('The model reads:', '模型读到：') }} Oslo: {{ run.oslo }}, Cairo: {{ run.cairo }}</p>
  </Panel>
</template>
