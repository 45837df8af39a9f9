<script setup>
import { computed, ref } from 'vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const starts = data.runs[0].calls.map(({ start }) => start)
const isDown = (second) => second >= data.outage.start && second < data.outage.end
const at = ref(Math.max(0, starts.findIndex(isDown) + 1))
const runs = computed(() => data.runs.map((run) => ({ ...run, call: run.calls[at.value] })))

const short = (model) => model.split(':')[0]
const clock = (second) => `${Math.floor(second / 60)}:${String(Math.round(second % 60)).padStart(2, '0')}`
const waited = (call) => call.end - call.start
const longest = Math.max(1, ...data.runs.flatMap((run) => run.calls.map(waited)))
const toneOf = ({ answeredBy }) => (answeredBy === data.models[0] ? 'good' : answeredBy ? 'blue' : 'bad')
const stack = (call) => [
  { value: longest / 3, tone: toneOf(call) },
  { value: waited(call), tone: 'amber' },
]
const STATES = { HEALTHY: ['healthy', '健康'], COOLING: ['cooling', '冷却中'], OUT: ['out', '已停用'] }
const STATE_TONES = { HEALTHY: 'good', COOLING: 'amber', OUT: 'bad' }
const primary = short(data.models[0])
const moment = computed(() => {
  const second = starts[at.value]
  return `${clock(second)}, ${primary} ${isDown(second) ? t('is down', '故障中') : t('is up', '正常')}`
})

function verdict(call) {
  const [who, seconds] = [call.answeredBy ? short(call.answeredBy) : t('nobody', '无人'), number(waited(call), 1)]
  return t(`${who} answers after ${seconds} s`, `${seconds} 秒后由 ${who} 回答`)
}
</script>

<template>
  <p class="title">
    {{ t('Scrub through the outage of a scripted primary model', '拖动时间轴，经历一次（脚本模拟的）主模型故障') }}
  </p>
  <Slider v-model="at" :label="t('Time', '时间')" :max="starts.length - 1" :text="moment" />
  <Panel
    v-for="{ version, calls, call } in runs"
    :key="version"
    :name="version"
    :verdict="verdict(call)"
    :bad="waited(call) > 1 || (!isDown(call.start) && toneOf(call) !== 'good')"
  >
    <Columns
      class="low"
      :columns="calls.map(stack)"
      :max="(longest * 4) / 3"
      :current="at"
      :label="t('Who answered each call, and the wait', '每次调用由谁回答，以及等待时间')"
      @pick="at = $event"
    />
    <div class="strip" aria-hidden="true">
      <i v-for="start in starts" :key="start" :class="{ bad: isDown(start) }" />
    </div>
    <div class="chips">
      <span v-for="{ model, state } in call.health" :key="model" :class="['chip', STATE_TONES[state]]"
        >{{ short(model) }}: {{ t(...STATES[state]) }}</span
      >
    </div>
    <p class="note">
      {{ t('Tried:', '依次尝试：') }}
      {{ call.attempts.map((one) => `${short(one.model)} (${one.outcome})`).join(' → ') }}
    </p>
  </Panel>
  <Legend
    :tones="{
      good: t('the primary answers', '主模型回答'),
      blue: t('a fallback answers', '备用模型回答'),
      amber: t('the user waits', '用户等待'),
      bad: t('the outage', '故障时段'),
    }"
  />
</template>
