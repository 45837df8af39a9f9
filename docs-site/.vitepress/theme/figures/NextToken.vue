<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { distinct, number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const tried = (setting) => distinct(data.sweeps[0].points.map((point) => point[setting]))
const [temperatures, topKs, topPs] = ['temperature', 'topK', 'topP'].map(tried)
const temperature = ref(temperatures.indexOf(1))
const topK = ref(topKs.indexOf(0))
const topP = ref(topPs.indexOf(1))
const names = [...data.candidates, t('others', '其他')]

const isChosen = (point) =>
  point.temperature === temperatures[temperature.value] &&
  point.topK === topKs[topK.value] &&
  point.topP === topPs[topP.value]
const runs = computed(() => data.sweeps.map(({ version, points }) => ({ version, ...points.find(isChosen) })))
</script>

<template>
  <p class="title">
    {{
      t(
        `Slide the temperature. What follows “${data.prompt.trim()}”?`,
        `拖动温度：“${data.prompt.trim()}” 之后是什么？`,
      )
    }}
  </p>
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
        :text="chances.length ? `${number(100 * chances[i], 1)} %` : 'NaN'"
      />
    </Panel>
  </div>
</template>
