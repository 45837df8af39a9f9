<script setup>
import { computed, ref } from 'vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { number, percent, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const turn = ref(data.growth.length)
const most = Math.max(...data.runs.flatMap((run) => run.turns.map(({ prompt }) => prompt)))
const mostCached = data.runs.at(-1).turns.at(-1).cached
const stack = ({ prompt, cached }) => [
  { value: cached, tone: 'good' },
  { value: prompt - cached, tone: 'amber' },
]
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.turns[turn.value - 1] })))
const cachedOf = ({ cached, prompt }) =>
  t(`${number(cached)} of ${number(prompt)} cached`, `${number(prompt)} 个中缓存命中 ${number(cached)} 个`)
const inAll = ({ total, cachedShare }) =>
  t(
    `All turns: ${number(total.prompt)} tokens, ${percent(cachedShare)} cached.`,
    `各轮合计 ${number(total.prompt)} 个 token，命中 ${percent(cachedShare)}。`,
  )
const madeOf = ({ messages, system, framing }) =>
  t(
    `Messages ${number(messages)}, system prompt ${number(system)}, clock and framing ${number(framing)}.`,
    `其中消息 ${number(messages)}，系统提示词 ${number(system)}，时间与分隔符 ${number(framing)}。`,
  )
</script>

<template>
  <p class="title">{{ t('How much of each turn’s prompt is cached', '每一轮的提示词有多少命中了缓存') }}</p>
  <TryThis
    :en="`Go back to the first turn, and step forward: the naive layout never hits the cache, while the reference’s cached part grows to ${number(mostCached)} tokens.`"
    :zh="`回到第一轮，再一轮一轮往后走：朴素版本从不命中缓存，参考实现命中的部分则一直增长到 ${number(mostCached)} 个 token。`"
  />
  <Slider v-model="turn" :label="t('Turn', '轮次')" :min="1" :max="data.growth.length" />
  <div class="panels">
    <Panel
      v-for="{ version, turns, now, ...run } in runs"
      :key="version"
      :name="version"
      :verdict="cachedOf(now)"
      :bad="now.cached === 0"
      :neutral="turn === 1"
    >
      <Columns
        :columns="turns.map(stack)"
        :max="most"
        :current="turn - 1"
        :label="t('Prompt tokens in each turn', '每轮提示词的 token 数')"
        @pick="turn = $event + 1"
      />
      <p class="note">{{ inAll(run) }} {{ madeOf(run.contents) }}</p>
    </Panel>
  </div>
  <Legend
    :tones="{
      good: t('from the scripted provider’s cache', '来自脚本化服务商的缓存'),
      amber: t('computed anew', '重新计算'),
    }"
  />
</template>
