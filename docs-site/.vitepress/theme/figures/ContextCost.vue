<script setup>
import { computed, ref } from 'vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const turn = ref(data.growth.length)
const most = Math.max(...data.runs.flatMap((run) => run.turns.map(({ prompt }) => prompt)))
const stack = ({ prompt, cached }) => [
  { value: cached, tone: 'good' },
  { value: prompt - cached, tone: 'amber' },
]
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.turns[turn.value - 1] })))
const cachedOf = ({ cached, prompt }) =>
  t(`${number(cached)} of ${number(prompt)} cached`, `${number(prompt)} 个中缓存命中 ${number(cached)} 个`)
</script>

<template>
  <p class="title">
    {{
      t(
        'Every turn resends the prompt. How many of its tokens are cached?',
        '每一轮都要重发提示词，其中多少 token 命中了缓存？',
      )
    }}
  </p>
  <Slider v-model="turn" :label="t('Turn', '轮次')" :min="1" :max="data.growth.length" />
  <div class="panels">
    <Panel
      v-for="{ version, turns, now } in runs"
      :key="version"
      :name="version"
      :verdict="cachedOf(now)"
      :bad="now.cached === 0"
    >
      <Columns
        :columns="turns.map(stack)"
        :max="most"
        :current="turn - 1"
        :label="t('Prompt tokens in each turn', '每轮提示词的 token 数')"
        @pick="turn = $event + 1"
      />
    </Panel>
  </div>
  <Legend
    :tones="{
      good: t('from the scripted provider’s cache', '来自脚本化服务商的缓存'),
      amber: t('computed anew', '重新计算'),
    }"
  />
</template>
