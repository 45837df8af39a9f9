<script setup>
import { computed, ref } from 'vue'
import Columns from '../parts/Columns.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const calls = Math.max(...data.runs.map(({ steps }) => steps.length))
const most = Math.max(...data.runs.map(({ steps }) => steps.at(-1).totalCost))
const call = ref(Math.ceil(calls / 2))
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.steps[call.value - 1] ?? run.steps.at(-1) })))
const columns = ({ steps }) =>
  Array.from({ length: calls }, (_, i) => [
    { value: (steps[i] ?? steps.at(-1)).totalCost, tone: steps[i] ? 'bad' : 'good' },
  ])
const hasEnded = (run) => run.lastWords !== '' && call.value >= run.steps.length
</script>

<template>
  <p class="title">
    {{
      t(
        `The bill of a scripted model that keeps retrying, at $${data.pricePerMillion} a million tokens`,
        `不停重试的脚本模型，账单如何增长（每百万 token ${data.pricePerMillion} 美元）`,
      )
    }}
  </p>
  <Slider v-model="call" :label="t('Model call', '模型调用')" :min="1" :max="calls" />
  <div class="panels">
    <Panel
      v-for="run in runs"
      :key="run.version"
      :name="run.version"
      :bad="!hasEnded(run)"
      :verdict="
        hasEnded(run)
          ? t(`ended at call ${run.now.call}`, `第 ${run.now.call} 次调用后结束`)
          : t('still calling', '仍在调用')
      "
    >
      <Columns
        :columns="columns(run)"
        :max="most"
        :current="call - 1"
        :label="t('The bill after each call', '每次调用后的累计费用')"
        @pick="call = $event + 1"
      />
      <p>
        <b>${{ number(run.now.totalCost, 3) }}</b>
        {{ t(`for ${number(run.now.totalTokens)} tokens so far`, `累计 ${number(run.now.totalTokens)} 个 token`) }}
      </p>
      <p v-if="hasEnded(run)" class="text">{{ run.lastWords }}</p>
    </Panel>
  </div>
</template>
