<script setup>
import { computed, ref } from 'vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { clock, number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const timeline = data.runs[0].calls
const at = ref(data.shown)
const runs = computed(() => data.runs.map((run) => ({ ...run, call: run.calls[at.value] })))

const short = (model) => model.split(':')[0]
const longest = Math.max(1, ...data.runs.flatMap((run) => run.calls.map(({ secondsWaited }) => secondsWaited)))
const toneOf = ({ answeredBy }) => (answeredBy === data.models[0] ? 'good' : answeredBy ? 'blue' : 'bad')
const stack = (call) => [{ value: call.secondsWaited, tone: 'amber' }]
const STATES = { HEALTHY: ['healthy', '健康'], COOLING: ['cooling', '冷却中'], OUT: ['out', '已停用'] }
const STATE_TONES = { HEALTHY: 'good', COOLING: 'amber', OUT: 'bad' }
const primary = short(data.models[0])
const moment = computed(() => {
  const { start, duringOutage } = timeline[at.value]
  return `${clock(start)}, ${primary} ${duringOutage ? t('is down', '故障中') : t('is up', '正常')}`
})

function verdict(call) {
  const [who, seconds] = [call.answeredBy ? short(call.answeredBy) : t('nobody', '无人'), number(call.secondsWaited, 1)]
  return t(`${who} answers after ${seconds} s`, `${seconds} 秒后由 ${who} 回答`)
}
</script>

<template>
  <p class="title">{{ t('An outage of a scripted primary model', '一次（脚本模拟的）主模型故障') }}</p>
  <TryThis
    :en="`Move the time through the outage and on to the end: the naive chain waits at every call of the outage, and ${data.runs[1].version} never returns to ${primary}.`"
    :zh="`拖动时间，经过故障时段，一直到最后：朴素版本在故障期间每次调用都要等，而 ${data.runs[1].version} 再也没有回到 ${primary}。`"
  />
  <Slider v-model="at" :label="t('Time', '时间')" :max="timeline.length - 1" :text="moment" />
  <Panel
    v-for="{ version, calls, call, secondsWaited, failedRequests } in runs"
    :key="version"
    :name="version"
    :verdict="verdict(call)"
    :bad="call.secondsWaited > 0"
    :neutral="call.secondsWaited === 0 && !call.duringOutage && toneOf(call) !== 'good'"
  >
    <Columns
      class="low"
      :columns="calls.map(stack)"
      :max="longest"
      :current="at"
      :label="t('The wait for each call', '每次调用的等待时间')"
      @pick="at = $event"
    />
    <div class="strip tall" aria-hidden="true">
      <i v-for="(each, i) in calls" :key="i" :class="[toneOf(each), { current: i === at }]" />
    </div>
    <div class="strip" aria-hidden="true">
      <i v-for="(each, i) in calls" :key="i" :class="{ bad: each.duringOutage }" />
    </div>
    <div class="chips">
      <span class="note">{{ t('The chain then believes:', '此后链上记录的状态：') }}</span>
      <span v-for="{ model, state } in call.health" :key="model" :class="['chip', STATE_TONES[state]]"
        >{{ short(model) }}: {{ t(...STATES[state]) }}</span
      >
    </div>
    <p class="note">
      {{ t('Tried:', '依次尝试：') }}
      {{ call.attempts.map((one) => `${short(one.model)} (${one.outcome})`).join(' → ') }}
    </p>
    <p class="note">
      {{
        t(
          `All calls: ${number(secondsWaited, 1)} s waited, ${failedRequests} failed requests.`,
          `所有调用合计：等待 ${number(secondsWaited, 1)} 秒，失败的请求 ${failedRequests} 个。`,
        )
      }}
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
