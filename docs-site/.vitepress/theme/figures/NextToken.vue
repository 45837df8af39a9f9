<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { distinct, number, percent, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const tried = (setting) => distinct(data.sweeps[0].points.map((point) => point[setting]))
const [temperatures, topKs, topPs] = ['temperature', 'topK', 'topP'].map(tried)
const temperature = ref(temperatures.indexOf(data.shown.temperature))
const topK = ref(topKs.indexOf(data.shown.topK))
const topP = ref(topPs.indexOf(data.shown.topP))
const names = [...data.candidates, t('all others', '其余全部')]

const isChosen = (point) =>
  point.temperature === temperatures[temperature.value] &&
  point.topK === topKs[topK.value] &&
  point.topP === topPs[topP.value]
const runs = computed(() => data.sweeps.map(({ version, points }) => ({ version, ...points.find(isChosen) })))
</script>

<template>
  <p class="title">{{ t(`What follows “${data.prompt.trim()}”?`, `“${data.prompt.trim()}” 之后是什么？`) }}</p>
  <TryThis
    :en="`Slide the temperature down to ${temperatures[0]}: the reference gives everything to “${names[0].trim()}”, and every naive chance becomes NaN.`"
    :zh="`把温度一直调到 ${temperatures[0]}：参考实现把全部概率给了“${names[0].trim()}”，朴素版本的概率则全部变成 NaN。`"
  />
  <Slider
    v-model="temperature"
    :label="t('Temperature', '温度')"
    :max="temperatures.length - 1"
    :text="number(temperatures[temperature], 1)"
  />
  <Choice v-model="topK" label="top-k" :options="topKs.map((k) => k || t('off', '关'))" />
  <Choice v-model="topP" label="top-p" :options="topPs.map((p) => (p === 1 ? t('off', '关') : p))" />
  <div class="panels">
    <Panel
      v-for="{ version, chances } in runs"
      :key="version"
      :name="version"
      :verdict="chances.length ? '' : t('every chance is NaN', '所有概率都是 NaN')"
      bad
    >
      <Bar
        v-for="(name, i) in names"
        :key="name"
        :label="name"
        :parts="[{ value: chances[i] ?? 0, tone: 'blue' }]"
        :max="1"
        :text="chances.length ? percent(chances[i], 1) : 'NaN'"
      />
    </Panel>
  </div>
  <p class="note">{{ t('The naive sampler ignores top-k and top-p.', '朴素版本不理会 top-k 和 top-p。') }}</p>
</template>
