<script setup>
import { computed, ref } from 'vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { dollars, number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const calls = Math.max(...data.runs.map(({ steps }) => steps.length))
const most = Math.max(...data.runs.map(({ steps }) => steps.at(-1).totalCost))
const call = ref(calls)
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.steps[call.value - 1] ?? run.steps.at(-1) })))
// The call after the cap is allowed too, as it asks for the report.
const allowed = data.maxSteps + 1
const toneOf = (step) => (step ? (step.call > allowed ? 'bad' : 'blue') : 'good')
const columns = ({ steps }) =>
  Array.from({ length: calls }, (_, i) => [{ value: (steps[i] ?? steps.at(-1)).totalCost, tone: toneOf(steps[i]) }])
const hasEnded = (run) => run.lastWords !== '' && call.value >= run.steps.length
</script>

<template>
  <p class="title">
    {{
      t(
        `The bill of a scripted model that keeps retrying, at $${data.pricePerMillion} a million input tokens`,
        `脚本化的模型不停重试时的账单（每百万输入 token ${data.pricePerMillion} 美元）`,
      )
    }}
  </p>
  <TryThis
    :en="`Move the slider back to the middle: half the calls cost the naive loop about a quarter of its bill, and the reference has long ended, at call ${data.runs.at(-1).steps.length}.`"
    :zh="`把滑块拉回正中间：调用次数减半，朴素版本的账单只剩大约四分之一，而参考实现早在第 ${data.runs.at(-1).steps.length} 次调用就结束了。`"
  />
  <Slider v-model="call" :label="t('Model call', '模型调用')" :min="1" :max="calls" />
  <div class="panels">
    <Panel
      v-for="run in runs"
      :key="run.version"
      :name="run.version"
      :bad="!hasEnded(run)"
      :neutral="!hasEnded(run) && call <= allowed"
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
        <b>{{ dollars(run.now.totalCost) }}</b>
        {{ t(`for ${number(run.now.totalTokens)} tokens so far`, `累计 ${number(run.now.totalTokens)} 个 token`) }}
      </p>
      <p v-if="hasEnded(run)" class="text">{{ run.lastWords }}</p>
    </Panel>
  </div>
  <Legend
    :tones="{
      blue: t('within the cap', '未超过上限'),
      bad: t('past the cap', '已超过上限'),
      good: t('ended, so the bill stays', '已结束，账单不再增长'),
    }"
  />
</template>
